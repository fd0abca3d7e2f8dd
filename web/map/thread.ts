// The script of the worker that packs large layers. See detail/builder.ts for the other end.

import type { Reply, Request } from './detail/builder.js';
import type { Level } from './detail/job.js';
import { allLevels } from './detail/levels.js';

const running = new Map<number, Iterator<Level, undefined>>();

globalThis.onmessage = ({ data: { id, job, stop } }: MessageEvent<Request>) => {
  if (stop) {
    running.delete(id);
    return;
  }
  if (job) running.set(id, allLevels(job));
  const level = running.get(id)?.next().value;
  const transfer = [level?.places, level?.looks, level?.boxes].flatMap((array) => array?.buffer ?? []);
  postMessage({ id, level } satisfies Reply, { transfer });
};
