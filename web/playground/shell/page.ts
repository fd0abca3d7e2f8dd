import type { Figure } from '../figure/figure.js';
import { credits, loadSample, type Samples } from '../samples/catalog.js';
import { catalog, type Entry } from './catalog.js';
import { h } from './dom.js';
import { inline, prose } from './markup.js';
import { handOver } from './reference.js';

/** A string is prose (see markup.ts). An element gets the width of a figure. */
export type Block = string | HTMLElement | Figure;

export interface PageContext {
  /** Aborts when the reader leaves the page. */
  signal: AbortSignal;
  /** Fetches a sample, and credits it at the foot of the page. */
  sample<Name extends keyof Samples>(name: Name): Promise<Samples[Name]>;
  /** Disposes of a Mesh, a Terrain or the like when the reader leaves. */
  own<Owned extends { dispose(): void }>(owned: Owned): Owned;
}

/** The default export of pages/NAME/index.ts. `raystroke` is initialised before `content` runs. */
export interface Page {
  /** The `init` of the smallest entry that has what the page calls. */
  loadKernel(): Promise<void>;
  title: string;
  lede: string;
  /** What the page teaches, for links to the reference: 'stroke', 'Mesh.raycast' or 'explain:miterStrip'. */
  calls?: string[];
  /** The pages of docs/ that tell of those calls, by name. */
  manual?: string[];
  content(context: PageContext): Block[] | Promise<Block[]>;
}

export interface OpenPage {
  title: string;
  element: HTMLElement;
  figures: Figure[];
}

function pager(entry: Entry): HTMLElement {
  const link = (step: number, word: string) => {
    const other = catalog[catalog.indexOf(entry) + step];
    return (
      other && h('a', { href: other.href, class: word.toLowerCase() }, h('small', {}, word), other.label)
    );
  };
  return h(
    'nav',
    { class: 'pager', 'aria-label': 'Previous and next page' },
    link(-1, 'Previous'),
    link(1, 'Next'),
  );
}

export async function openPage(entry: Entry, signal: AbortSignal): Promise<OpenPage> {
  const { default: page } = await entry.load();
  await page.loadKernel();
  const credited = new Set<string>();
  const creditList = h('div');
  const own: PageContext['own'] = (owned) => {
    // A task later, so that a page which is still loading can finish with what it made.
    if (signal.aborted) setTimeout(() => owned.dispose());
    else signal.addEventListener('abort', () => owned.dispose());
    return owned;
  };
  const sample: PageContext['sample'] = (name) => {
    if (!credited.has(credits[name])) creditList.append(h('p', {}, ...inline(credits[name])));
    credited.add(credits[name]);
    return loadSample(name);
  };
  const blocks = await page.content({ signal, sample, own });
  const figures = blocks.filter((block): block is Figure => typeof block === 'object' && 'element' in block);
  for (const figure of figures) own(figure);

  const element = h(
    'article',
    { 'data-page': entry.name },
    h(
      'header',
      { class: 'opening' },
      h('h1', {}, page.title),
      h('p', { class: 'lede' }, ...inline(page.lede)),
    ),
    ...blocks.map((block) =>
      typeof block === 'string' ? prose(block) : 'element' in block ? block.element : block,
    ),
    page.calls && handOver(page.calls, page.manual ?? []),
    entry.name !== 'home' && pager(entry),
    h(
      'footer',
      { class: 'credits' },
      creditList,
      h('p', {}, 'raystroke is free software under the MIT licence.'),
    ),
  );
  return { title: page.title, element, figures };
}
