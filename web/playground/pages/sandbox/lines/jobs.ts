import { warmUp } from '../runner.js';
import type { Job, LineAnswer } from './answer.js';
import { bufferJob, offsetJob } from './buffering.js';
import { overlayJob } from './overlaying.js';
import { triangleJob } from './stroking.js';

/** Runs the call that the options stand for. */
export async function perform(job: Job): Promise<LineAnswer> {
  const { sheet, state } = job;
  await warmUp(job.pool, job.control);
  const name = state.job;
  const found =
    name === 'stroke' || name === 'triangulate'
      ? triangleJob(job)
      : name === 'buffer'
        ? bufferJob(job)
        : name === 'offset'
          ? offsetJob(job)
          : overlayJob(job, name);
  return { ...(await found), sheet, state };
}
