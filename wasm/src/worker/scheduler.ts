// Hands tasks to workers one at a time, and replaces the workers that die or are stopped.

import { RaystrokeError } from '../runtime/errors.js';
import type { Reply, Task, WorldRecipe } from './messages.js';
import { spawn, type Thread } from './spawn.js';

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

interface Seat {
  thread: Thread;
  started: boolean;
  worlds: Set<number>;
  job?: Job;
}

export class Scheduler {
  private readonly seats = new Set<Seat>();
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
    for (const seat of this.seats) {
      if (seat.job?.long && cancelled.has(seat.job)) this.dismiss(seat);
    }
    this.dispatch();
  }

  forgetWorld(recipe: WorldRecipe): void {
    for (const job of this.waiting.filter((each) => each.recipe === recipe)) {
      job.reject(new RaystrokeError('disposed', `${job.call}: this object was disposed`));
    }
    for (const { worlds, thread } of this.seats) {
      if (worlds.delete(recipe.id)) thread.post({ forget: recipe.id });
    }
  }

  close(): void {
    this.closed = true;
    const unfinished = [...this.waiting.splice(0), ...[...this.seats].map((seat) => this.dismiss(seat))];
    for (const job of unfinished)
      job?.reject(new RaystrokeError('disposed', `${job.call}: the pool was disposed`));
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const free = [...this.seats].find((seat) => !seat.job);
      if (!free && this.seats.size >= this.size) return;
      const job = this.waiting.shift() as Job;
      try {
        this.assign(free ?? this.hire(), job);
      } catch (cause) {
        const reason = `${job.call}: could not hand the call to a worker (${(cause as Error).message})`;
        job.reject(new RaystrokeError('invalid-input', reason, { cause }));
      }
    }
  }

  private hire(): Seat {
    const thread = spawn(
      (reply) => this.finish(seat, reply),
      (reason) => {
        const job = this.dismiss(seat);
        job?.reject(new RaystrokeError('disposed', `${job.call}: its worker died (${reason})`));
        this.dispatch();
      },
    );
    thread.setBusy(false);
    const seat: Seat = { thread, started: false, worlds: new Set() };
    this.seats.add(seat);
    return seat;
  }

  private assign(seat: Seat, job: Job): void {
    const { task, transfer } = job.prepare();
    const recipe = job.recipe && !seat.worlds.has(job.recipe.id) ? job.recipe : undefined;
    seat.thread.post({ task, recipe, wasm: seat.started ? undefined : this.wasm }, transfer);
    seat.thread.setBusy(true);
    seat.started = true;
    seat.job = job;
    if (recipe) seat.worlds.add(recipe.id);
  }

  private finish(seat: Seat, reply: Reply): void {
    const { job } = seat;
    if (!job) return;
    seat.job = undefined;
    seat.thread.setBusy(false);
    if ('result' in reply) {
      job.resolve(reply.result);
    } else {
      // The building of the world may be what failed, so it is sent again next time.
      if (job.recipe && seat.worlds.delete(job.recipe.id)) seat.thread.post({ forget: job.recipe.id });
      job.reject(new RaystrokeError(reply.code, reply.message));
    }
    this.dispatch();
  }

  /** Stops a worker, and returns the job that it had. */
  private dismiss(seat: Seat): Job | undefined {
    const { job } = seat;
    seat.job = undefined;
    if (this.seats.delete(seat)) seat.thread.terminate();
    return job;
  }
}
