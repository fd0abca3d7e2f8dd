// One job in a worker of its own, where ending the worker cancels it at any point. The first request carries the
// input, and the page asks again for as long as the reply is progress.

import { Channel, serve, WorkerStopped } from '../../../wasm/src/worker/channel.js';
import { browserThread } from '../../../wasm/src/worker/platform.js';
import { messageOf } from './dom.js';

type Report<Result> = { progress: number } | { result: Result } | { problem: string };

/** The page's side. The worker is ended however the job ends. */
export async function runJob<Result>(
  worker: Worker,
  input: unknown,
  signal: AbortSignal,
  onProgress?: (fraction: number) => void,
): Promise<Result> {
  const channel = new Channel((listeners) => browserThread(worker, listeners));
  signal.addEventListener('abort', () => channel.close());
  try {
    signal.throwIfAborted();
    let report = await channel.request<Report<Result>>(input);
    for (; 'progress' in report; report = await channel.request<Report<Result>>(null))
      onProgress?.(report.progress);
    if ('problem' in report) throw new Error(report.problem);
    return report.result;
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof WorkerStopped
      ? new Error('The worker did not load, or ran out of memory.')
      : error;
  } finally {
    channel.close();
  }
}

/** The worker's side. Work that can tell its progress yields the fraction that is done. */
export function serveJob<Input, Result>(
  work: (input: Input) => Promise<Result> | AsyncGenerator<number, Result>,
): void {
  let job: ReturnType<typeof work> | undefined;
  serve(async (input: Input): Promise<Report<Result>> => {
    try {
      job ??= work(input);
      if (job instanceof Promise) return { result: await job };
      const step = await job.next();
      return step.done ? { result: step.value } : { progress: step.value };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  });
}
