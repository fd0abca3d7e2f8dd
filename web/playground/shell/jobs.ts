// One job in a worker of its own, where ending the worker cancels it at any point.

import { messageOf } from './dom.js';

type Report<Result> = { progress: number } | { result: Result } | { problem: string };
type OnProgress = (fraction: number) => void;

/** The page's side. The worker is ended however the job ends. */
export async function runJob<Result>(
  worker: Worker,
  input: unknown,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<Result> {
  try {
    signal.throwIfAborted();
    return await new Promise<Result>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = () => reject(new Error('The worker did not load, or ran out of memory.'));
      worker.onmessage = ({ data }: MessageEvent<Report<Result>>) => {
        if ('progress' in data) onProgress?.(data.progress);
        else if ('result' in data) resolve(data.result);
        else reject(new Error(data.problem));
      };
      worker.postMessage(input);
    });
  } finally {
    worker.terminate();
  }
}

/** The worker's side. */
export function serveJob<Input, Result>(
  work: (input: Input, onProgress: OnProgress) => Promise<Result>,
): void {
  const send = (report: Report<Result>) => self.postMessage(report);
  self.onmessage = async ({ data }: MessageEvent<Input>) => {
    try {
      send({ result: await work(data, (progress) => send({ progress })) });
    } catch (error) {
      send({ problem: messageOf(error) });
    }
  };
}
