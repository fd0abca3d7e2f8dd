import { RaystrokeError } from 'raystroke';
import { pageOf, readLink } from '../figure/link.js';
import { catalog } from './catalog.js';
import { h, messageOf } from './dom.js';
import type { SiteFrame } from './frame.js';
import { type OpenPage, openPage } from './page.js';

function apology(title: string, detail: string): HTMLElement {
  const home = h('a', { href: '#/' }, 'Go to the first page');
  return h(
    'article',
    { 'data-page': 'none' },
    h('header', { class: 'opening' }, h('h1', {}, title), h('p', { class: 'lede' }, detail, ' ', home, '.')),
  );
}

/** Restores the figure that a share link names. A bad link leaves the page as it is, under a notice. */
function followLink(page: OpenPage): void {
  page.element.querySelector('.link-notice')?.remove();
  try {
    const shared = readLink(location.hash);
    if (!shared) return;
    const figure = page.figures.find(({ id }) => id === shared.figure);
    if (!figure)
      throw new RaystrokeError('invalid-input', `link: this page has no figure "${shared.figure}"`);
    figure.restore(shared.state);
    figure.element.scrollIntoView();
  } catch (error) {
    if (!(error instanceof RaystrokeError)) throw error;
    const text = `This share link could not be restored (${error.message}).`;
    page.element.prepend(h('p', { class: 'notice link-notice', role: 'alert' }, text));
    scrollTo(0, 0);
  }
}

export function startRouter({ main, markCurrent }: SiteFrame): void {
  let visit: { name: string; leave: AbortController; page?: OpenPage } | undefined;

  async function route(): Promise<void> {
    const name = pageOf(location.hash);
    if (visit?.name === name) return visit.page && followLink(visit.page);
    const arriving = !visit;
    visit?.leave.abort();
    const current: typeof visit = { name, leave: new AbortController() };
    visit = current;
    markCurrent(name);
    main.replaceChildren(h('p', { class: 'loading', role: 'status' }, 'Loading…'));
    const entry = catalog.find((each) => each.name === name);
    if (!entry) return main.replaceChildren(apology('No such page', 'Nothing lives at this address.'));
    try {
      const page = await openPage(entry, current.leave.signal);
      if (visit !== current) return;
      current.page = page;
      document.title = name === 'home' ? 'raystroke' : `${page.title} · raystroke`;
      main.replaceChildren(page.element);
      scrollTo(0, 0);
      if (!arriving) main.focus({ preventScroll: true });
      followLink(page);
    } catch (error) {
      if (visit !== current) return;
      main.replaceChildren(apology('This page did not load', messageOf(error)));
      reportError(error);
    }
  }

  addEventListener('hashchange', route);
  void route();
}
