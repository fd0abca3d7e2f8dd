// Reads one file off the main thread.

import { serveJob } from '../../../shell/jobs.js';
import { sheetOf } from '../sheet.js';
import type { Opened } from './open.js';
import { readContent } from './read.js';

serveJob(async (file: File, onProgress): Promise<Opened> => {
  const bytes = new Uint8Array(file.size);
  const reader = file.stream().getReader();
  let loaded = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, loaded);
    loaded += part.value.length;
    onProgress(loaded / file.size);
  }
  const content = await readContent(file.name, bytes.buffer);
  // A sheet is a few typed arrays. The GeoJSON would stall the page for seconds as it crossed.
  return content.kind === 'shapes'
    ? { ...sheetOf(content), format: content.format, notes: content.notes }
    : content;
});
