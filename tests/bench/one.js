// Measures one row, and prints the result as JSON.

import { runRow } from './measure.js';

const [file, name, rounds] = process.argv.slice(2);
const { default: rows } = await import(`./rows/${file}.js`);
const result = await runRow(
  rows.find((row) => row.name === name),
  Number(rounds),
);
// Some peers leave timers running.
process.stdout.write(`\n${JSON.stringify(result)}\n`, () => process.exit());
