import { runJob } from '../../../shell/jobs.js';
import type { Layer } from '../lines/layer.js';
import {
  type Columns,
  type Heights,
  largestFileBytes,
  type Provenance,
  Refusal,
  refuse,
  type Surface,
  type Table,
} from './content.js';

export interface Request {
  /** One file, or several SRTM tiles. */
  files: File[];
  columns?: Columns;
}

export type Opened = (Layer | Surface | Heights) & Provenance;
export type Reading = Opened | { kind: 'refusal'; reason: string; table?: Table };

/** `onProgress` gets the fraction that is loaded; at 1, parsing starts. */
export async function openFiles(
  request: Request,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Opened> {
  const size = request.files.reduce((sum, file) => sum + file.size, 0);
  if (size > largestFileBytes) {
    refuse(
      `It is ${Math.ceil(size / 2 ** 20)} MB, and the sandbox takes up to ${largestFileBytes / 2 ** 20} MB.`,
    );
  }
  const worker = new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });
  const reading = await runJob<Reading>(worker, request, signal, onProgress);
  if (reading.kind === 'refusal') throw Object.assign(new Refusal(reading.reason), { table: reading.table });
  return reading;
}
