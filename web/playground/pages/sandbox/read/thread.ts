// Reads one file off the main thread, where stopping the worker cancels it at any point.

import type { Content } from './content.js';
import { readContent } from './read.js';

export type Report = { progress: number } | { content: Content } | { refusal: string };

const send = (report: Report) => self.postMessage(report);

async function load(file: File): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(file.size);
  const reader = file.stream().getReader();
  let loaded = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, loaded);
    loaded += part.value.length;
    send({ progress: loaded / file.size });
  }
  return bytes.buffer;
}

self.onmessage = async ({ data: file }: MessageEvent<File>) => {
  try {
    send({ content: await readContent(file.name, await load(file)) });
  } catch (error) {
    send({ refusal: error instanceof Error ? error.message : String(error) });
  }
};
