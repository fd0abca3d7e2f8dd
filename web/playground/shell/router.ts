import { RaystrokeError } from 'raystroke';
import { pageOf, readLink } from '../figure/link.js';
import { entryKey, returnToBookmark, saveBookmark } from './bookmarks.js';
import { catalog } from './catalog.js';
import { h, messageOf } from './dom.js';
import type { SiteFrame } from './frame.js';
import { type OpenPage, openPage } from './page.js';

function apology(title: string, detail: string, action?: HTMLElement): HTMLElement {
  const home = h('a', { href: '#/' }, 'Go to the first page');
  return h(
    'article',
    { 'data-page': 'none' },
    h(
      'header',
      { class: 'opening' },
      h('h1', {}, title),
      h('p', { class: 'lede' }, detail),
      action,
      h('p', {}, home),
    ),
  );
}

/** Restores the figure that a share link names. A bad link leaves the page as it is, under a notice. */
function followLink(page: OpenPage): void {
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
  }
}

interface Visit {
  name: string;
  /** The entry of the history that is on show. */
  key: string;
  leave: AbortController;
  page?: OpenPage;
}

/** Puts the page as the reader left it, or on a first visit as its address says. */
function arrive({ key, page }: Visit): void {
  if (!page) return;
  page.element.querySelector('.link-notice')?.remove();
  if (returnToBookmark(key, page)) return;
  scrollTo(0, 0);
  followLink(page);
}

export function startRouter({ main, markCurrent }: SiteFrame): void {
  let visit: Visit | undefined;
  const save = () => visit?.page && saveBookmark(visit.key, visit.page);

  async function route(): Promise<void> {
    save();
    const [name, key] = [pageOf(location.hash), entryKey()];
    if (visit?.name === name) {
      visit.key = key;
      return arrive(visit);
    }
    if (visit) main.focus({ preventScroll: true });
    visit?.leave.abort();
    const current: Visit = { name, key, leave: new AbortController() };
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
      arrive(current);
    } catch (error) {
      if (visit !== current) return;
      // Browsers remember that a script failed to load for as long as the document lasts.
      const onclick = () => location.reload();
      const retry = h('button', { type: 'button', class: 'button primary', onclick }, 'Try again');
      main.replaceChildren(apology('This page did not load', messageOf(error), h('p', {}, retry)));
      reportError(error);
    }
  }

  // The browser would scroll before the page is there.
  history.scrollRestoration = 'manual';
  addEventListener('popstate', route);
  addEventListener('pagehide', save);
  // A phone may discard a tab that is out of sight without telling it.
  document.addEventListener('visibilitychange', save);
  void route();
}
