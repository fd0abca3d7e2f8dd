// Reads files off the main thread.

import { serveJob } from '../../../shell/jobs.js';
import { layerOf } from '../lines/layer.js';
import { type Content, Refusal } from './content.js';
import type { Reading, Request } from './open.js';
import { readContent } from './read.js';

serveJob(async function* ({ files, columns }: Request): AsyncGenerator<number, Reading> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const loaded: { name: string; bytes: ArrayBuffer }[] = [];
  let done = 0;
  for (const file of files) {
    const bytes = new Uint8Array(file.size);
    const reader = file.stream().getReader();
    for (let at = 0, part = await reader.read(); !part.done; part = await reader.read()) {
      bytes.set(part.value, at);
      at += part.value.length;
      done += part.value.length;
      yield done / total;
    }
    loaded.push({ name: file.name, bytes: bytes.buffer });
  }
  try {
    const content: Content =
      loaded.length > 1
        ? (await import('./grids.js')).readHgt(loaded)
        : await readContent(loaded[0].name, loaded[0].bytes, columns);
    if (content.kind !== 'shapes') return content;
    // A layer is a few typed arrays and a text. The GeoJSON would stall the page for seconds as it crossed.
    return { ...layerOf(content), format: content.format, notes: content.notes, table: content.table };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { kind: 'refusal', reason: error.message, table: error.table };
  }
});
