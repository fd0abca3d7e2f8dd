// npm run bench -- [row or file names] [--rounds N] [--primary] [--chromium] [--scalar] [--write]

import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { measureInChromium } from './chromium.js';
import { describe, writePage } from './report.js';
import { listRows } from './rows.js';

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    primary: { type: 'boolean' },
    chromium: { type: 'boolean' },
    write: { type: 'boolean' },
    // These two choose the build, before this script starts.
    scalar: { type: 'boolean' },
    quick: { type: 'boolean' },
  },
});

/** Each row gets a process of its own, so that one row's heap and compiled code cannot colour the next. */
async function measureInNode({ file, name }) {
  const script = fileURLToPath(new URL('one.js', import.meta.url));
  const parameters = ['--max-old-space-size=8192', script, file, name, values.rounds];
  const { stdout } = await promisify(execFile)(process.execPath, parameters);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

function choose(rows) {
  const unknown = names.find((name) => !rows.some((row) => row.name === name || row.file === name));
  if (unknown)
    throw new Error(`No row or file is named "${unknown}". Rows: ${rows.map((row) => row.name).join(', ')}`);
  const named = rows.filter((row) => names.includes(row.name));
  const inFile = (row) => names.includes(row.file) && !named.some((other) => other.file === row.file);
  return rows
    .filter((row) => names.length === 0 || named.includes(row) || inFile(row))
    .filter((row) => !(values.primary && row.secondary) && !(values.chromium && !row.prepare));
}

const rows = await listRows();
if (values.write && (values.scalar || values.quick)) throw new Error('--write takes only the release build.');

/** A page that cannot be written is no fault of the row, and the rows after it are still worth measuring. */
function publish(row, engine, result) {
  try {
    writePage(rows, row, engine, result);
  } catch (error) {
    console.error(`docs/performance.md was not written after ${row.name}: ${error.stack}`);
    process.exitCode = 1;
  }
}

for (const row of choose(rows)) {
  const engine = values.chromium || row.onlyInChromium ? 'chromium' : 'node';
  let result;
  try {
    result =
      engine === 'chromium' ? await measureInChromium(row, Number(values.rounds)) : await measureInNode(row);
  } catch (error) {
    console.log(`${row.name}: FAILED\n${error.stderr || error.stack}`);
    process.exitCode = 1;
    continue;
  }
  console.log(describe(row, result));
  if (values.write) publish(row, engine, result);
}
