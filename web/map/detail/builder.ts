import type { Job, Level } from './job.js';
import { allLevels } from './levels.js';

/** Asks for a build's next level. The first request carries the job. */
export interface Request {
  id: number;
  job?: Job;
  stop?: boolean;
}
/** No level: there are no more. */
export interface Reply {
  id: number;
  level?: Level;
}

const idleMilliseconds = 30_000;
const awaited = new Map<number, (reply?: Reply) => void>();
const builds = new Set<Build>();
/** One worker serves every layer. Null: it could not be used, and will not be tried again. */
let worker: Worker | null | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let lastId = 0;

function giveUpOnWorker(): void {
  worker?.terminate();
  worker = null;
  for (const answer of awaited.values()) answer();
}

/** Bundlers know a worker's script only by this very form of call. */
function createWorker(): Worker {
  try {
    return new Worker(new URL('./layer-thread.js', import.meta.url), { type: 'module' });
  } catch {
    // A script from another origin, such as a CDN, cannot start a worker, but a worker can import it.
    const source = `import ${JSON.stringify(new URL('./layer-thread.js', import.meta.url))}`;
    return new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: 'module' });
  }
}

function startWorker(): Worker | null {
  try {
    const started = createWorker();
    started.onmessage = ({ data }: MessageEvent<Reply>) => awaited.get(data.id)?.(data);
    started.onmessageerror = giveUpOnWorker;
    started.onerror = (event) => {
      event.preventDefault();
      giveUpOnWorker();
    };
    return started;
  } catch {
    // A policy against workers.
    return null;
  }
}

/** The levels of one job, made one at a time: in the worker, or on this thread where there is none. */
export class Build {
  private readonly id = ++lastId;
  private received = 0;
  private local?: Iterator<Level, undefined>;

  constructor(private readonly job: Job) {
    builds.add(this);
    clearTimeout(idleTimer);
    if (worker === undefined) worker = startWorker();
  }

  /** Resolves to nothing after the last level, and after `stop`. */
  async next(): Promise<Level | undefined> {
    if (worker && builds.has(this)) {
      const reply = await new Promise<Reply | undefined>((resolve) => {
        awaited.set(this.id, resolve);
        // Moving a copy of the largest array is quicker than having it cloned.
        const job = this.received ? undefined : { ...this.job, coords: this.job.coords.slice() };
        worker?.postMessage({ id: this.id, job } satisfies Request, job ? [job.coords.buffer] : []);
      });
      awaited.delete(this.id);
      this.received++;
      if (reply && builds.has(this)) return reply.level;
    }
    await new Promise((resolve) => setTimeout(resolve));
    if (!builds.has(this)) return undefined;
    this.local ??= allLevels(this.job);
    return this.local.next().value;
  }

  stop(): void {
    if (!builds.delete(this) || !worker) return;
    worker.postMessage({ id: this.id, stop: true } satisfies Request);
    awaited.get(this.id)?.();
    if (builds.size > 0) return;
    idleTimer = setTimeout(() => {
      worker?.terminate();
      worker &&= undefined;
    }, idleMilliseconds);
  }
}
