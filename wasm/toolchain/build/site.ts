import { join } from 'node:path';
import { build, preview } from 'vite';
import { root } from '../packages.js';
import { announce } from '../shell.js';

const configFile = join(root, 'web/playground/vite.config.ts');

export async function buildSite(): Promise<void> {
  announce('Building the playground into build/site/');
  await build({ configFile, logLevel: 'warn' });
}

export async function serveSite(): Promise<void> {
  const server = await preview({
    configFile,
    preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4173) },
  });
  console.log(`\nThe playground is at ${server.resolvedUrls?.local[0]}`);
}
