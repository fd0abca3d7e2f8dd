import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { root } from './packages.js';

export type Environment = Record<string, string>;

/** Toolchains live here, outside the checkout, so that every clone shares them. */
export const cacheFolder =
  process.env.RAYSTROKE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'raystroke');

/** Progress goes to standard error, which leaves standard output to `npm pack`. */
export function announce(step: string): void {
  console.error(`\n» ${step}`);
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** What a program prints; empty where it cannot run. */
export function outputOf(program: string, ...parameters: string[]): string {
  return spawnSync(program, parameters, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout ?? '';
}

/** The major number in what a program prints for `--version`, or 0. */
export function majorVersion(program: string): number {
  return Number(/(\d+)\.\d+\.\d+/.exec(outputOf(program, '--version'))?.[1] ?? 0);
}

export interface RunOptions {
  env?: Environment;
  /** Sends the program's output to standard output instead of standard error. */
  report?: boolean;
}

/** Runs a program in the checkout's root, and throws unless it succeeds. */
export function execute(program: string, parameters: string[], options: RunOptions = {}): Promise<void> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, ...options.env };
    spawn(program, parameters, { cwd: root, env, stdio: ['ignore', options.report ? 1 : 2, 2] })
      .on('error', reject)
      .on('exit', (code) => {
        if (code === 0) resolve();
        else reject(new Error(`Failed: ${[program, ...parameters].join(' ').slice(0, 200)}`));
      });
  });
}

export function npmProgram(name: string): string {
  return join(root, 'node_modules', '.bin', name);
}

/** Files that git tracks or would track, by pathspec. */
export function listFiles(...patterns: string[]): string[] {
  const listing = outputOf('git', 'ls-files', '--cached', '--others', '--exclude-standard', ...patterns);
  return listing.split('\n').filter((file) => file && existsSync(join(root, file)));
}
