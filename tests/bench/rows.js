import { readdirSync } from 'node:fs';

/** Every row of rows/, each with the name of its file. */
export async function listRows() {
  const rows = [];
  for (const file of readdirSync(new URL('rows', import.meta.url)).sort()) {
    const { default: defined } = await import(`./rows/${file}`);
    rows.push(...defined.map((row) => ({ ...row, file: file.replace(/\.js$/, '') })));
  }
  return rows;
}
