// Reads one file off the main thread.

import { serveJob } from '../../../shell/jobs.js';
import { readContent } from './read.js';

serveJob(async (file: File, onProgress) => {
  const bytes = new Uint8Array(file.size);
  const reader = file.stream().getReader();
  let loaded = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, loaded);
    loaded += part.value.length;
    onProgress(loaded / file.size);
  }
  return readContent(file.name, bytes.buffer);
});
