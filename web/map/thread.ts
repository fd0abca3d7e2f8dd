// The script of the worker that packs large layers. See detail/builder.ts for the other end.

import { serve } from '../../wasm/src/worker/channel.js';
import type { Request } from './detail/builder.js';
import type { Level } from './detail/job.js';
import { allLevels } from './detail/levels.js';

const running = new Map<number, Iterator<Level, undefined>>();

serve(({ id, job, stop }: Request) => {
  if (stop) running.delete(id);
  if (job) running.set(id, allLevels(job));
  return running.get(id)?.next().value;
});
