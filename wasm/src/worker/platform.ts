// Hides the differences between a browser's workers and Node's.

/** Asking Node for its module at run time leaves browser bundlers no import to resolve. */
export const nodeThreads = () => globalThis.process?.getBuiltinModule?.('node:worker_threads');

export interface ThreadListeners {
  onMessage(message: unknown): void;
  onDeath(reason: string): void;
}

export interface Thread {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  /** In Node, only a busy worker keeps the process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

const unreadable = 'its answer could not be read';

export function nodeThread(worker: import('node:worker_threads').Worker, listeners: ThreadListeners): Thread {
  worker.on('message', listeners.onMessage);
  worker.on('messageerror', () => listeners.onDeath(unreadable));
  worker.on('error', (error) => listeners.onDeath(error.message));
  worker.on('exit', (code) => listeners.onDeath(`exit code ${code}`));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

export function browserThread(worker: Worker, listeners: ThreadListeners): Thread {
  worker.onmessage = (event) => listeners.onMessage(event.data);
  worker.onmessageerror = () => listeners.onDeath(unreadable);
  worker.onerror = (event) => {
    event.preventDefault();
    listeners.onDeath(event.message ?? 'its script did not load');
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: () => {},
    terminate: () => worker.terminate(),
  };
}

export function coreCount(): number {
  return (
    globalThis.navigator?.hardwareConcurrency ??
    globalThis.process?.getBuiltinModule?.('node:os').availableParallelism() ??
    2
  );
}
