import pLimit from 'p-limit';
import { execute, findOnPath } from '../shell.js';

/** apt refuses to run twice at once. */
const inTurn = pLimit(1);

/** Does nothing where there is no apt, or no right to use it. */
export function installWithApt(...packages: string[]): Promise<void> {
  return inTurn(async () => {
    if (process.getuid?.() !== 0 || !findOnPath('apt-get')) return;
    const env = { DEBIAN_FRONTEND: 'noninteractive' };
    await execute('apt-get', ['update'], { env });
    await execute('apt-get', ['install', '--yes', '--no-install-recommends', ...packages], { env });
  });
}
