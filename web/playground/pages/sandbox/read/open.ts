import { type Content, largestFileBytes, refuse } from './content.js';
import type { Report } from './thread.js';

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
  try {
    return await new Promise<Content>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = () => reject(new Error('The reader stopped, perhaps for want of memory.'));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ('progress' in data) onProgress(data.progress);
        else if ('content' in data) resolve(data.content);
        else reject(new Error(data.refusal));
      };
      worker.postMessage(file);
    });
  } finally {
    worker.terminate();
  }
}
