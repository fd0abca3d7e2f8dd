// The one protocol for talking to a worker: each request gets exactly one reply, in the order of the requests.
// `Channel` is the caller's end and `serve` is the worker's.

import { RaystrokeError, type RaystrokeErrorCode } from '../runtime/errors.js';
import { nodeThreads, type Thread, type ThreadListeners } from './platform.js';

type Reply = { result: unknown } | { code: RaystrokeErrorCode; message: string };

/** Rejects the requests that a worker had not answered when it died or was stopped. */
export class WorkerStopped extends Error {}

/** The buffers under the typed arrays that `value` is or directly holds. */
export function buffersOf(value: unknown): ArrayBuffer[] {
  const plain =
    typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
  const views = (plain ? Object.values(value) : [value]).filter((item) => ArrayBuffer.isView(item));
  return [...new Set(views.map((view) => view.buffer))].filter((buffer) => buffer instanceof ArrayBuffer);
}

export class Channel<Request> {
  isOpen = true;
  private readonly thread: Thread;
  private readonly pending: { resolve(result: never): void; reject(error: Error): void }[] = [];

  constructor(start: (listeners: ThreadListeners) => Thread) {
    this.thread = start({
      onMessage: (reply) => this.receive(reply as Reply),
      onDeath: (reason) => this.close(reason),
    });
    this.thread.setBusy(false);
  }

  /** Throws at once where the request cannot be copied. Otherwise the promise always settles. */
  request<Result>(request: Request, transfer: ArrayBuffer[] = []): Promise<Result> {
    if (!this.isOpen) return Promise.reject(new WorkerStopped('it was stopped'));
    this.thread.post(request, transfer);
    this.thread.setBusy(true);
    return new Promise((resolve, reject) => this.pending.push({ resolve, reject }));
  }

  /** For a request whose outcome changes nothing for the caller. */
  notify(request: Request): void {
    this.request(request).catch(() => {});
  }

  close(reason = 'it was stopped'): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.thread.terminate();
    for (const { reject } of this.pending.splice(0)) reject(new WorkerStopped(reason));
  }

  private receive(reply: Reply): void {
    const waiting = this.pending.shift();
    if (this.pending.length === 0) this.thread.setBusy(false);
    if ('result' in reply) waiting?.resolve(reply.result as never);
    else waiting?.reject(new RaystrokeError(reply.code, reply.message));
  }
}

/** Answers this worker's requests. The typed arrays of a result move to the caller. */
export function serve<Request>(perform: (request: Request) => unknown): void {
  const port = (nodeThreads()?.parentPort ?? self) as unknown as MessagePort;
  const answer = async (work: () => unknown) => {
    try {
      const result = await work();
      port.postMessage({ result } satisfies Reply, buffersOf(result));
    } catch (error) {
      if (!(error instanceof RaystrokeError)) throw error;
      port.postMessage({ code: error.code, message: error.message } satisfies Reply);
    }
  };
  let previous = Promise.resolve();
  const enqueue = (work: () => unknown) => {
    previous = previous
      .then(() => answer(work))
      .catch((error) => {
        // A fault of ours is left uncaught, which tells the caller that this worker is dead.
        setTimeout(() => {
          throw error;
        });
      });
  };
  port.addEventListener('message', (event) => enqueue(() => perform(event.data)));
  port.addEventListener('messageerror', () =>
    enqueue(() => {
      const advice = 'was one of its arrays already transferred?';
      throw new RaystrokeError('invalid-input', `a worker could not read the call's input; ${advice}`);
    }),
  );
}
