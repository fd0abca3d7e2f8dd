import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { init, memoryUsage } from 'raystroke';
import { measure } from './measure.js';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' } },
  allowPositionals: true,
  strict: false,
});
const [file, ...words] = positionals;
await init();
for (const each of readdirSync(new URL('rows', import.meta.url))) {
  if (file && each !== `${file}.js`) continue;
  for (const row of (await import(`./rows/${each}`)).default) {
    if (words.length > 0 && !words.includes(row.name)) continue;
    const result = row.observe ? await row.observe() : await measure(row, Number(values.rounds));
    console.log(
      row.name,
      JSON.stringify(result, (_, value) => (typeof value === 'number' ? +value.toPrecision(4) : value)),
      `heap ${memoryUsage().heapBytes >> 20} MB`,
    );
  }
}
