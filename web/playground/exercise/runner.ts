import { type Reply, timeLimitSeconds } from './task.js';
import type { Compiled, Program } from './thread.js';

/** The code as a whole cannot be run. The message may quote it, so it is text and never markup. */
export class CodeProblem extends Error {
  constructor(
    message: string,
    readonly isSyntaxError = false,
  ) {
    super(message);
  }
}

const ticksPerSecond = 10;

/** Calls the student's function in a worker, which is ended when a call overruns and started again for the next. */
export class Runner {
  private thread?: { worker: Worker; port: MessagePort };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly program: Program,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.end());
  }

  /** Calls wait their turn. Rejects with a CodeProblem, or with the signal's reason. */
  readonly call = (parameters: unknown[]): Promise<Reply> => {
    const reply = this.queue.then(async (): Promise<Reply> => {
      this.signal.throwIfAborted();
      const { port } = this.thread ?? (await this.start());
      port.postMessage(parameters);
      return (await this.answer<Reply>(port)) ?? { logs: [], timedOut: true };
    });
    this.queue = reply.catch(() => {});
    return reply;
  };

  private async start(): Promise<{ port: MessagePort }> {
    const worker = new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });
    const { port1: port, port2 } = new MessageChannel();
    this.thread = { worker, port };
    try {
      // The download does not count against the limit.
      await new Promise((resolve, reject) => {
        port.onmessage = resolve;
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new CodeProblem('The worker that runs it did not load. Try again.'));
        };
        this.signal.addEventListener('abort', () => reject(this.signal.reason));
        worker.postMessage(null, [port2]);
      });
      port.postMessage(this.program);
      const compiled = await this.answer<Compiled>(port);
      if (!compiled) {
        throw new CodeProblem(
          `It was still running after ${timeLimitSeconds} seconds, and was stopped. Is there a loop outside the function that never ends?`,
        );
      }
      if (compiled.problem !== undefined) throw new CodeProblem(compiled.problem, compiled.isSyntaxError);
      return { port };
    } catch (error) {
      this.end();
      throw error;
    }
  }

  /** The next message, or undefined once the time is up. It counts ticks, so a stall of the page costs the code one. */
  private answer<Message>(port: MessagePort): Promise<Message | undefined> {
    return new Promise((resolve, reject) => {
      let ticks = 0;
      const timer = setInterval(() => {
        if (!this.signal.aborted && ++ticks < timeLimitSeconds * ticksPerSecond) return;
        clearInterval(timer);
        this.end();
        if (this.signal.aborted) reject(this.signal.reason);
        else resolve(undefined);
      }, 1000 / ticksPerSecond);
      port.onmessage = ({ data }) => {
        clearInterval(timer);
        resolve(data);
      };
    });
  }

  private end(): void {
    this.thread?.worker.terminate();
    this.thread?.port.close();
    this.thread = undefined;
  }
}
