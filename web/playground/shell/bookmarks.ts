// Where the reader was on each entry of the tab's history, and what its figures showed.

import { RaystrokeError } from 'raystroke';
import type { OpenPage } from './page.js';
import { withStorage } from './storage.js';

interface Bookmark {
  /** The first block of the page that was in view, and how far down the view it began. */
  block: number;
  top: number;
  /** By id, in the form of a share link's state. */
  figures: Record<string, unknown>;
}

const storageKey = 'raystroke-bookmarks-1';
const mostBookmarks = 50;

const bookmarks =
  withStorage(
    'sessionStorage',
    (storage) => new Map<string, Bookmark>(JSON.parse(storage.getItem(storageKey) ?? '[]')),
  ) ?? new Map<string, Bookmark>();

/** Names the current entry of the history. */
export function entryKey(): string {
  if (!history.state?.entry) history.replaceState({ entry: Math.random().toString(36).slice(2) }, '');
  return history.state.entry;
}

export function saveBookmark(key: string, { element, figures }: OpenPage): void {
  const places = [...element.children].map((block) => block.getBoundingClientRect());
  const block = places.findIndex(({ bottom }) => bottom > 0);
  bookmarks.delete(key);
  bookmarks.set(key, {
    block,
    top: places[block]?.top ?? 0,
    figures: Object.fromEntries(figures.map(({ id, snapshot }) => [id, snapshot])),
  });
  const newest = [...bookmarks].slice(-mostBookmarks);
  withStorage('sessionStorage', (storage) => storage.setItem(storageKey, JSON.stringify(newest)));
}

/** False if the reader has not been on this entry before. */
export function returnToBookmark(key: string, { element, figures }: OpenPage): boolean {
  const bookmark = bookmarks.get(key);
  if (!bookmark) return false;
  for (const figure of figures) {
    try {
      figure.restore(bookmark.figures[figure.id]);
    } catch (error) {
      // The figure has changed since, with a new version of the site, so it opens as it usually does.
      if (!(error instanceof RaystrokeError)) throw error;
    }
  }
  const top = element.children[bookmark.block]?.getBoundingClientRect().top ?? 0;
  scrollBy(0, top - bookmark.top);
  return true;
}
