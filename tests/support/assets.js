// The one place where workloads touch files, so that the benchmarks can swap it for fetch in a browser.

import { readdir, readFile } from 'node:fs/promises';

const root = new URL('../../', import.meta.url);

/** The bytes of a file, by its path in the checkout. */
export async function readAsset(path) {
  return new Uint8Array(await readFile(new URL(path, root)));
}

export async function listAssets(folder) {
  return (await readdir(new URL(folder, root))).sort();
}
