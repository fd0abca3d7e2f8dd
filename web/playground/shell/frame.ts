import { catalog } from './catalog.js';
import { h } from './dom.js';
import { iconButton } from './icons.js';
import mark from './mark.svg';
import { manualHref, referenceHref } from './reference.js';
import { followTheme, switchTheme } from './theme.js';

export interface SiteFrame {
  main: HTMLElement;
  markCurrent(name: string): void;
}

/** What every page has round it. */
export function buildFrame(): SiteFrame {
  followTheme();
  const main = h('main', { tabindex: -1 });
  const links = catalog
    .filter(({ name }) => name !== 'home')
    .map(({ name, href, label }) => h('a', { href, 'data-page': name }, label));
  const nav = h(
    'nav',
    { 'aria-label': 'Pages' },
    ...links,
    h('a', { href: manualHref() }, 'Manual'),
    h('a', { href: referenceHref }, 'API'),
  );
  document.body.append(
    h(
      'header',
      { class: 'masthead' },
      h('button', { type: 'button', class: 'skip', onclick: () => main.focus() }, 'Skip to the content'),
      h('a', { class: 'brand', href: '#/' }, h('img', { src: mark, alt: '' }), 'raystroke'),
      nav,
      iconButton('theme', 'Switch between light and dark', switchTheme),
    ),
    main,
  );
  const markCurrent = (name: string) => {
    for (const link of links) {
      link.ariaCurrent = link.dataset.page === name ? 'page' : null;
      if (link.ariaCurrent) nav.scrollLeft = link.offsetLeft - (nav.clientWidth - link.clientWidth) / 2;
    }
  };
  return { main, markCurrent };
}
