import { execute, listFiles, npmProgram } from '../shell.js';
import { llvmProgram } from './native.js';

async function clangFormat(...options: string[]): Promise<void> {
  await execute(await llvmProgram('clang-format'), [...options, ...listFiles('*.cpp', '*.hpp')]);
}

export async function format(): Promise<void> {
  await clangFormat('-i');
  await execute(npmProgram('biome'), ['check', '--write', '--error-on-warnings']);
}

export const checkCppFormat = () => clangFormat('--dry-run', '--Werror');

export const checkScripts = () => execute(npmProgram('biome'), ['ci', '--error-on-warnings']);

export const checkTypes = () => execute(npmProgram('tsc'), []);
