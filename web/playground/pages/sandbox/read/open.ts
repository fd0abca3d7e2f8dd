import { runJob } from '../../../shell/jobs.js';
import { type Content, largestFileBytes, refuse } from './content.js';

/** `onProgress` gets the fraction that is loaded; at 1, parsing starts. */
export async function openFile(
  file: File,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Content> {
  if (file.size > largestFileBytes) {
    refuse(
      `It is ${Math.ceil(file.size / 2 ** 20)} MB, and the sandbox takes up to ${largestFileBytes / 2 ** 20} MB.`,
    );
  }
  const worker = new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });
  return runJob(worker, file, signal, onProgress);
}
