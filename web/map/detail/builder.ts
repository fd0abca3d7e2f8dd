import type { Job } from '../../../wasm/src/map/job.js';
import { type Level, packLevels } from '../../../wasm/src/map/levels.js';
import { isFullKernel, type Kernel, type MapFunctions } from '../../../wasm/src/runtime/kernel.js';
import { buffersOf, Channel, WorkerStopped } from '../../../wasm/src/worker/channel.js';
import { browserThread } from '../../../wasm/src/worker/platform.js';

/** Asks for a build's next level. The first request carries the job. */
export interface Request {
  id: number;
  begin?: { job: Job; error: number; wasm: WebAssembly.Module; isFull: boolean };
  stop?: boolean;
}

const idleMilliseconds = 30_000;
const builds = new Set<Build>();
/** One worker serves every layer. Once closed by a fault, it is not tried again. Null: the page forbids workers. */
let channel: Channel<Request> | null | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let lastId = 0;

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

function openChannel(): Channel<Request> | null {
  try {
    return new Channel((listeners) => browserThread(createWorker(), listeners));
  } catch {
    return null;
  }
}

/** The levels of one job, made one at a time: in the worker, or on this thread where there is none. */
export class Build {
  private readonly id = ++lastId;
  private received = 0;
  private local?: Generator<Level, undefined>;

  /** `error` is that of the first level. */
  constructor(
    private readonly kernel: Kernel<MapFunctions>,
    private readonly job: Job,
    private readonly error: number,
  ) {
    builds.add(this);
    clearTimeout(idleTimer);
    if (channel === undefined) channel = openChannel();
  }

  /** Resolves to nothing after the last level, and after `stop`. */
  async next(): Promise<Level | undefined> {
    if (channel?.isOpen && builds.has(this)) {
      try {
        const level = await (this.received++ ? channel.request<Level>({ id: this.id }) : this.begin(channel));
        if (builds.has(this)) return level;
      } catch (error) {
        if (!(error instanceof WorkerStopped)) throw error;
      }
    }
    await new Promise((resolve) => setTimeout(resolve));
    if (!builds.has(this)) return undefined;
    this.local ??= packLevels(this.kernel, this.job, this.error);
    return this.local.next().value;
  }

  private begin(worker: Channel<Request>): Promise<Level> {
    const { id, kernel, error } = this;
    // Moving a copy of each array is quicker than having it cloned.
    const copies = Object.entries(this.job).map(([name, item]) => [name, item?.slice?.() ?? item]);
    const job: Job = Object.fromEntries(copies);
    const begin = { job, error, wasm: kernel.module, isFull: isFullKernel(kernel) };
    return worker.request({ id, begin }, buffersOf(job));
  }

  stop(): void {
    this.local?.return(undefined);
    if (!builds.delete(this) || !channel?.isOpen) return;
    channel.notify({ id: this.id, stop: true });
    if (builds.size > 0) return;
    idleTimer = setTimeout(() => {
      channel?.close();
      channel = undefined;
    }, idleMilliseconds);
  }
}
