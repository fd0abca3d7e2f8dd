import { parseArgs } from 'node:util';
import { buildDeclarations, buildScripts } from './build/build-package.js';
import { buildWasm, type Flavour } from './build/build-wasm.js';
import { buildReference } from './build/reference.js';
import { buildSite, serveSite } from './build/site.js';
import { fuzz } from './check/fuzz.js';
import { format } from './check/lint.js';
import { lint, test } from './check/plans.js';
import { tidy } from './check/tidy.js';
import { installPackages } from './packages.js';
import { findChromium } from './setup/chromium.js';
import { findCMake } from './setup/cmake.js';
import { execute } from './shell.js';

/** Each stage includes the ones before it. */
const stages = ['kernel', 'scripts', 'package', 'site'];

async function buildUpTo(stage: string, flavour: Flavour): Promise<void> {
  const depth = stages.indexOf(stage);
  if (depth < 0) throw new Error(`Cannot build "${stage}"; choose from ${stages.join(', ')}.`);
  await buildWasm(flavour, depth === 0);
  await buildScripts();
  if (depth >= 2) await buildDeclarations();
  if (depth < 3) return;
  await buildSite();
  await buildReference();
}

export async function run([command, ...parameters]: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args: parameters,
    strict: command !== 'bench',
    options: { quick: { type: 'boolean' }, scalar: { type: 'boolean' }, seconds: { type: 'string' } },
    allowPositionals: true,
  });
  const flavour = values.quick ? 'quick' : values.scalar ? 'scalar' : 'release';
  switch (command) {
    case 'build':
      return buildUpTo(positionals[0] ?? 'site', flavour);
    case 'start':
      await buildUpTo('site', flavour);
      return serveSite();
    case 'test':
      return test(positionals, (stage) => buildUpTo(stage, flavour));
    case 'bench':
      await buildUpTo('scripts', flavour);
      installPackages('tests/peers');
      return execute(process.execPath, ['tests/bench/run.js', ...parameters], {
        env: { CHROMIUM: await findChromium(), CMAKE: (await findCMake()).cmake },
        report: true,
      });
    case 'docs':
      await buildUpTo('scripts', flavour);
      return buildReference();
    case 'fuzz':
      return fuzz(positionals, Number(values.seconds ?? 600));
    case 'lint':
      return positionals.length > 0 ? tidy(positionals) : lint((stage) => buildUpTo(stage, flavour));
    case 'format':
      return format();
    default:
      throw new Error(`No command "${command}".`);
  }
}
