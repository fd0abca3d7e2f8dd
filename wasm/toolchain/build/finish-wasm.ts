// Turns a linked module into what ships. The functions that only raystroke/geo needs move into a side module,
// which shares the main one's memory and table, so that other users never download them.

import { readFileSync, writeFileSync } from 'node:fs';
import { binaryenProgram, type Emscripten } from '../setup/emscripten.js';
import { execute, outputOf } from '../shell.js';

const features = ['simd', 'exception-handling', 'bulk-memory', 'sign-ext', 'nontrapping-float-to-int']
  .concat('mutable-globals', 'multivalue', 'reference-types')
  .map((feature) => `--enable-${feature}`);

/** Puts like code together, which compresses better. */
export function sortFunctions(
  emscripten: Emscripten,
  from: string,
  to: string,
  names: 'keep' | 'drop',
): Promise<void> {
  const passes = ['--reorder-functions-by-name', names === 'keep' ? '-g' : '--strip-debug'];
  return execute(binaryenProgram(emscripten, 'wasm-opt'), [from, ...features, ...passes, '-o', to]);
}

function geoFunctions(emscripten: Emscripten, linked: string): string[] {
  const graph = outputOf(binaryenProgram(emscripten, 'wasm-opt'), linked, ...features, '--print-call-graph');
  const names = [...graph.matchAll(/^\s*"([^"]+)" \[style="filled"/gm)].map(([, name]) => name);
  const calls = [...graph.matchAll(/"([^"]+)" -> "([^"]+)"/g)];
  // The optimiser merges identical functions, so one with a geo name may serve others too. Those that are
  // called from outside stay, and so do destructors, whose callers the graph does not show.
  const inGeo = /^raystroke::(boundary::Guarded<&raystroke::)?geo::(?!.*(embind_init|destroy|~))/;
  const moved = new Set(names.filter((name) => inGeo.test(name)));
  for (let before = 0; before !== moved.size; ) {
    before = moved.size;
    for (const [, caller, callee] of calls) if (!moved.has(caller)) moved.delete(callee);
  }
  if (moved.size === 0) throw new Error(`No geo functions were found in ${linked}`);
  return [...moved];
}

/** Writes `stem`.wasm, and the side module as text in `stem`-geo.js, which wasm/src/geo/kernel.ts starts. */
export async function splitGeo(emscripten: Emscripten, linked: string, stem: string): Promise<void> {
  const [list, sorted, side] = ['geo.txt', 'sorted', 'geo'].map((ending) => `${linked}.${ending}`);
  writeFileSync(list, geoFunctions(emscripten, linked).join('\n'));
  await sortFunctions(emscripten, linked, sorted, 'keep');
  await execute(binaryenProgram(emscripten, 'wasm-split'), [
    ...[sorted, ...features, '--no-placeholders', '--export-prefix=%'],
    ...['--split-funcs', `@${list}`, '-o1', `${stem}.wasm`, '-o2', side],
  ]);
  writeFileSync(`${stem}-geo.js`, `export default '${readFileSync(side, 'base64')}';\n`);
  writeFileSync(`${stem}-geo.d.ts`, 'declare const base64: string;\nexport default base64;\n');
}
