// What a user's bundler ships for all the exports of one entry: minified, gzipped, with its wasm and workers.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { projectFromTarball } from './consumer.js';

/** The alarms, in kB, catch accidents. When clean, fast code passes one, raise it here and in docs/installing.md. */
const entries = {
  raystroke: { alarm: 325, wasm: 'raystroke.wasm' },
  'raystroke/lines': { alarm: 115, wasm: 'raystroke-lines.wasm' },
  'raystroke/space': { alarm: 160, wasm: 'raystroke-space.wasm' },
  'raystroke/maplibre': { alarm: 125, wasm: 'raystroke-map.wasm' },
  'raystroke/leaflet': { alarm: 125, wasm: 'raystroke-map.wasm' },
};

const { folder } = projectFromTarball();

async function shippedFiles(entry) {
  const input = join(folder, 'main.js');
  writeFileSync(input, `export * from '${entry}';`);
  const { output } = await build({
    root: folder,
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: 'strict',
        external: ['leaflet', 'maplibre-gl'],
        output: { assetFileNames: '[name][extname]' },
      },
    },
  });
  return output.map((file) => ({ name: file.fileName, bytes: gzipSync(file.code ?? file.source).length }));
}

for (const [entry, { alarm, wasm }] of Object.entries(entries)) {
  test(`${entry} ships ${wasm} and no other, in less than ${alarm} kB`, async (context) => {
    const files = await shippedFiles(entry);
    const kilobytes = files.reduce((sum, file) => sum + file.bytes, 0) / 1000;
    context.diagnostic(`${kilobytes.toFixed(1)} kB`);
    const wasmFiles = files.map((file) => file.name).filter((name) => name.endsWith('.wasm'));
    assert.deepEqual(wasmFiles, [wasm]);
    assert.ok(kilobytes < alarm, JSON.stringify(files));
  });
}
