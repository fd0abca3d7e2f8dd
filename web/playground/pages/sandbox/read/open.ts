import { runJob } from '../../../shell/jobs.js';
import type { Sheet } from '../sheet.js';
import { type Heights, largestFileBytes, type Provenance, refuse, type Surface } from './content.js';

export type Opened = (Sheet | Surface | Heights) & Provenance;

/** `onProgress` gets the fraction that is loaded; at 1, parsing starts. */
export async function openFile(
  file: File,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Opened> {
  if (file.size > largestFileBytes) {
    refuse(
      `It is ${Math.ceil(file.size / 2 ** 20)} MB, and the sandbox takes up to ${largestFileBytes / 2 ** 20} MB.`,
    );
  }
  const worker = new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });
  return runJob(worker, file, signal, onProgress);
}
