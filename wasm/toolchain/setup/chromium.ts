import { existsSync } from 'node:fs';
import { announce, execute, findOnPath, npmProgram } from '../shell.js';
import { installWithApt } from './apt.js';

const onPath = () => findOnPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');

let search: Promise<string> | undefined;

/** The browser that the CHROMIUM setting names, or one on PATH, or a newly installed one. */
export function findChromium(): Promise<string> {
  search ??= findOrInstall();
  return search;
}

async function findOrInstall(): Promise<string> {
  const chosen = process.env.CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM is set to ${chosen}, which does not exist.`);
  const { chromium } = await import('playwright-core');
  const playwrights = chromium.executablePath();
  const present = () => chosen || (onPath() ?? (existsSync(playwrights) ? playwrights : undefined));

  const routes = [
    () => installWithApt('chromium', 'fonts-dejavu-core'),
    () => execute(npmProgram('playwright-core'), ['install', 'chromium', '--no-shell']),
  ];
  for (const install of routes) {
    if (present()) break;
    announce('Installing Chromium');
    await install().catch((error: Error) => console.error(error.message));
  }
  const found = present();
  if (found) return found;
  throw new Error(
    'Chromium was not found and could not be installed. Install it, or set CHROMIUM to its path.',
  );
}
