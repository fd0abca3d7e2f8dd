import { announce, findOnPath } from '../shell.js';
import { installWithApt } from './apt.js';

const present = () => process.env.FIREFOX || findOnPath('firefox-esr', 'firefox');

/** The browser that the FIREFOX setting names, or one on PATH, or a newly installed one. */
export async function findFirefox(): Promise<string> {
  if (!present()) {
    announce('Installing Firefox');
    await installWithApt('firefox-esr');
  }
  const found = present();
  if (found) return found;
  throw new Error(
    'Firefox was not found and could not be installed. Install it, or set FIREFOX to its path.',
  );
}
