// The manual and the API reference, as pages of the site. TypeDoc makes both, with one index and one search.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  Application,
  JSX,
  KindRouter,
  OptionDefaults,
  type ProjectReflection,
  type Reflection,
} from 'typedoc';
import { root } from '../packages.js';
import { announce } from '../shell.js';
import { entryPoints } from './build-package.js';

const read = (path: string) => readFileSync(join(root, path), 'utf8');

/** Every page of docs/, in the order of the README's table of them. Any others come last. */
function manualPages(): string[] {
  const readme = read('README.md');
  const placeOf = (page: string) =>
    readme.indexOf(`(${page})`, readme.indexOf('## The manual')) + 1 || readme.length;
  return readdirSync(join(root, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`)
    .sort((a, b) => placeOf(a) - placeOf(b));
}

/** A page of the manual keeps its file's name as its address, whatever its title. */
const addresses = new WeakMap<Reflection, string>();

class SiteRouter extends KindRouter {
  protected override getIdealBaseName(reflection: Reflection): string {
    return addresses.get(reflection) ?? super.getIdealBaseName(reflection);
  }
}

/** Names each module as users import it, and each page of the manual by its heading. */
function nameParts(project: ProjectReflection, entries: string[]): void {
  for (const [at, module] of (project.children ?? []).entries()) {
    module.name = entries[at] === 'index' ? 'raystroke' : `raystroke/${entries[at]}`;
  }
  for (const page of project.documents ?? []) {
    const file = basename(page.name);
    addresses.set(page, `documents/${file}`);
    page.name = /^# (.*)/.exec(read(`docs/${file}.md`))?.[1] ?? file;
  }
}

export async function buildReference(): Promise<void> {
  announce('Writing the manual and the API reference into build/site/docs/');
  const entries = entryPoints();
  const app = await Application.bootstrap({
    name: 'raystroke',
    entryPoints: Object.values(entries).map((path) => join(root, path)),
    tsconfig: join(root, 'tsconfig.json'),
    readme: join(root, 'README.md'),
    projectDocuments: manualPages().map((path) => join(root, path)),
    sortEntryPoints: false,
    excludeInternal: true,
    excludePrivate: true,
    disableSources: true,
    skipErrorChecking: true,
    highlightLanguages: [...OptionDefaults.highlightLanguages, 'cmake', 'cpp', 'jsx'],
    router: 'site',
    customCss: join(root, 'web/playground/styles/reference.css'),
    favicon: join(root, 'web/playground/shell/mark.svg'),
    hideGenerator: true,
    logLevel: 'Warn',
  });
  app.renderer.defineRouter('site', SiteRouter);
  app.renderer.hooks.on('sidebar.begin', (context) => {
    const href = context.relativeURL('index.html').replace(/index\.html$/, '../index.html');
    return JSX.createElement('p', null, JSX.createElement('a', { href }, '← The playground'));
  });
  const project = await app.convert();
  if (project) {
    nameParts(project, Object.keys(entries));
    await app.generateDocs(project, join(root, 'build/site/docs'));
  }
  if (!project || app.logger.hasErrors()) throw new Error('TypeDoc could not write the reference.');
}
