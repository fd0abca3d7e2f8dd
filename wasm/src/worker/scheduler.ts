// Hands tasks to workers one at a time, and replaces the workers that die or are stopped.

import { RaystrokeError } from '../runtime/errors.js';
import { Channel, WorkerStopped } from './channel.js';
import type { Message, Task, WorldRecipe } from './messages.js';
import { browserThread, nodeThread, nodeThreads, type Thread, type ThreadListeners } from './platform.js';

export interface Job {
  /** Names the job in errors. */
  call: string;
  /** Runs when a worker is free, so that a batch's parts are not all copied at once. */
  prepare(): { task: Task; transfer: ArrayBuffer[] };
  recipe?: WorldRecipe;
  /** Whether an abort stops the worker too; a short job is left to finish instead. */
  long: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface PoolWorker {
  channel: Channel<Message>;
  hasWasm: boolean;
  worlds: Set<number>;
  job?: Job;
}

function startThread(listeners: ThreadListeners): Thread {
  const threads = nodeThreads();
  if (!threads) {
    // Bundlers look for exactly this form.
    const worker = new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' });
    return browserThread(worker, listeners);
  }
  // Flags such as --input-type describe the main script, and would stop this one from loading.
  const worker = new threads.Worker(new URL('./worker-thread.js', import.meta.url), { execArgv: [] });
  return nodeThread(worker, listeners);
}

export class Scheduler {
  private readonly workers = new Set<PoolWorker>();
  private waiting: Job[] = [];
  private closed = false;

  constructor(
    readonly size: number,
    private readonly wasm: WebAssembly.Module,
  ) {}

  submit(jobs: Job[]): void {
    this.waiting = this.waiting.concat(jobs);
    if (this.closed) this.close();
    else this.dispatch();
  }

  /** Forgets the jobs, without settling them. */
  cancel(jobs: Job[]): void {
    const cancelled = new Set(jobs);
    this.waiting = this.waiting.filter((job) => !cancelled.has(job));
    for (const worker of this.workers) {
      if (worker.job?.long && cancelled.has(worker.job)) this.stop(worker);
    }
    this.dispatch();
  }

  forgetWorld(recipe: WorldRecipe): void {
    for (const job of this.waiting.filter((each) => each.recipe === recipe)) {
      job.reject(new RaystrokeError('disposed', `${job.call}: this object was disposed`));
    }
    for (const worker of this.workers) forget(worker, recipe);
  }

  close(): void {
    this.closed = true;
    const unfinished = [...this.waiting.splice(0), ...[...this.workers].map((worker) => this.stop(worker))];
    for (const job of unfinished)
      job?.reject(new RaystrokeError('disposed', `${job.call}: the pool was disposed`));
  }

  private dispatch(): void {
    for (const worker of this.workers) if (!worker.job && !worker.channel.isOpen) this.workers.delete(worker);
    while (this.waiting.length > 0) {
      const free = [...this.workers].find((worker) => !worker.job);
      if (!free && this.workers.size >= this.size) return;
      const job = this.waiting.shift() as Job;
      try {
        this.assign(free ?? this.start(), job);
      } catch (cause) {
        const reason = `${job.call}: could not hand the call to a worker (${(cause as Error).message})`;
        job.reject(new RaystrokeError('invalid-input', reason, { cause }));
      }
    }
  }

  private start(): PoolWorker {
    const worker = { channel: new Channel<Message>(startThread), hasWasm: false, worlds: new Set<number>() };
    this.workers.add(worker);
    return worker;
  }

  private assign(worker: PoolWorker, job: Job): void {
    const { task, transfer } = job.prepare();
    const recipe = job.recipe && !worker.worlds.has(job.recipe.id) ? job.recipe : undefined;
    const reply = worker.channel.request(
      { task, recipe, wasm: worker.hasWasm ? undefined : this.wasm },
      transfer,
    );
    worker.job = job;
    if (recipe) worker.worlds.add(recipe.id);
    const finish = (settle: () => void) => {
      if (worker.job !== job) return;
      worker.job = undefined;
      settle();
      this.dispatch();
    };
    const succeed = (result: unknown) => {
      worker.hasWasm = true;
      job.resolve(result);
    };
    const fail = (error: Error) => {
      // The building of the world may be what failed, so it is sent again next time.
      if (job.recipe) forget(worker, job.recipe);
      const died = error instanceof WorkerStopped;
      job.reject(
        died ? new RaystrokeError('disposed', `${job.call}: its worker died (${error.message})`) : error,
      );
    };
    reply.then(
      (result) => finish(() => succeed(result)),
      (error) => finish(() => fail(error)),
    );
  }

  /** Stops a worker, and returns the job that it had. */
  private stop(worker: PoolWorker): Job | undefined {
    const { job } = worker;
    worker.job = undefined;
    this.workers.delete(worker);
    worker.channel.close();
    return job;
  }
}

function forget({ worlds, channel }: PoolWorker, { id }: WorldRecipe): void {
  if (worlds.delete(id)) channel.notify({ forget: id });
}
