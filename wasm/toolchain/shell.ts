import { AsyncLocalStorage } from 'node:async_hooks';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import which from 'which';
import { root } from './packages.js';

export type Environment = Record<string, string>;

/** Toolchains live here, outside the checkout, so that every clone shares them. */
export const cacheFolder =
  process.env.RAYSTROKE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'raystroke');

const label = new AsyncLocalStorage<string>();

/** Starts every line that `work` prints with its name, so that jobs can run side by side. */
export function labelled<Result>(name: string, work: () => Result): Result {
  return label.run(`[${name}] `, work);
}

/** Progress goes to standard error, which leaves standard output to `npm pack`. */
export function announce(step: string): void {
  console.error(`\n${label.getStore() ?? ''}» ${step}`);
}

/** The first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

/** What a program prints; empty where it cannot run. */
export function outputOf(program: string, ...parameters: string[]): string {
  return execaSync(program, parameters, { cwd: root, reject: false, maxBuffer: 2 ** 28 }).stdout ?? '';
}

/** The major and minor numbers in what a program prints for `--version`, or zeros. */
export function versionOf(program: string): { major: number; minor: number } {
  const [, major = 0, minor = 0] = /(\d+)\.(\d+)\.\d+/.exec(outputOf(program, '--version')) ?? [];
  return { major: Number(major), minor: Number(minor) };
}

export interface RunOptions {
  env?: Environment;
  /** Sends the program's output to standard output instead of standard error. */
  report?: boolean;
}

/** Runs a program in the checkout's root, and throws unless it succeeds. */
export async function execute(
  program: string,
  parameters: string[],
  options: RunOptions = {},
): Promise<void> {
  const settings = { cwd: root, env: options.env, stdin: 'ignore', buffer: false, reject: false } as const;
  const prefix = label.getStore();
  let failed: boolean;
  if (prefix) {
    const running = execa(program, parameters, { ...settings, all: true });
    const print = options.report ? console.log : console.error;
    for await (const line of running.iterable({ from: 'all' })) print(prefix + line);
    ({ failed } = await running);
  } else {
    ({ failed } = await execa(program, parameters, {
      ...settings,
      stdout: options.report ? 1 : 2,
      stderr: 2,
    }));
  }
  if (failed) throw new Error(`Failed: ${[program, ...parameters].join(' ').slice(0, 200)}`);
}

export function npmProgram(name: string): string {
  return which.sync(name, { path: join(root, 'node_modules', '.bin') });
}

/** Files that git tracks or would track, by pathspec. */
export function listFiles(...patterns: string[]): string[] {
  const listing = outputOf('git', 'ls-files', '--cached', '--others', '--exclude-standard', ...patterns);
  return listing.split('\n').filter((file) => file && existsSync(join(root, file)));
}
