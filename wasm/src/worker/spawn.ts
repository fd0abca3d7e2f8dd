// Hides the differences between a browser's workers and Node's.

import type { Message, Reply } from './messages.js';

export interface Thread {
  post(message: Message, transfer?: ArrayBuffer[]): void;
  /** In Node, only a busy worker keeps the process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

type NodeThreads = typeof import('node:worker_threads');
type OnReply = (reply: Reply) => void;
type OnDeath = (reason: string) => void;

function spawnInNode(threads: NodeThreads, onReply: OnReply, onDeath: OnDeath): Thread {
  // Flags such as --input-type describe the main script, and would stop this one from loading.
  const worker = new threads.Worker(new URL('./worker-thread.js', import.meta.url), { execArgv: [] });
  worker.on('message', onReply);
  worker.on('error', (error) => onDeath(error.message));
  worker.on('exit', (code) => onDeath(`exit code ${code}`));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

function spawnInBrowser(onReply: OnReply, onDeath: OnDeath): Thread {
  // Bundlers look for exactly this form.
  const worker = new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' });
  worker.onmessage = (event) => onReply(event.data);
  worker.onmessageerror = () => onDeath('its answer could not be read');
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(event.message ?? 'its script did not load');
  };
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    setBusy: () => {},
    terminate: () => worker.terminate(),
  };
}

export function spawn(onReply: OnReply, onDeath: OnDeath): Thread {
  const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  return threads ? spawnInNode(threads, onReply, onDeath) : spawnInBrowser(onReply, onDeath);
}

export function coreCount(): number {
  return (
    globalThis.navigator?.hardwareConcurrency ??
    globalThis.process?.getBuiltinModule?.('node:os').availableParallelism() ??
    2
  );
}
