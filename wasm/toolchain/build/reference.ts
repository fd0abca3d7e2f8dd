import { announce, execute, npmProgram } from '../shell.js';
import { entryPoints } from './build-package.js';

/** The API reference, from the source's doc comments. */
export async function buildReference(): Promise<void> {
  announce('Writing the API reference into build/reference/');
  await execute(npmProgram('typedoc'), [
    ...Object.values(entryPoints()),
    ...['--out', 'build/reference', '--name', 'raystroke', '--readme', 'none'],
    ...['--excludeInternal', '--excludePrivate', '--disableSources', '--skipErrorChecking'],
  ]);
}
