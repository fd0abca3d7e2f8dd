// Links into the manual and the API reference, which wasm/toolchain/build/reference.ts writes beside the site.

import { h } from './dom.js';

export const manualHref = (name?: string) => (name ? `./docs/documents/${name}.html` : './docs/index.html');
export const referenceHref = './docs/modules/raystroke.html';

/** `call` is such as 'stroke', 'Mesh.raycast' or, from another entry point, 'explain:miterStrip'. */
function callLink(call: string): HTMLElement {
  const [name, entry] = call.split(':').reverse();
  const [owner, member] = name.split('.');
  const folder = /^[A-Z]/.test(owner) ? 'classes' : 'functions';
  const module = entry ? `raystroke_${entry}` : 'raystroke';
  const href = `./docs/${folder}/${module}.${owner}.html${member ? `#${member.toLowerCase()}` : ''}`;
  return h('a', { href, title: `From ${module.replace('_', '/')}` }, h('code', {}, name));
}

/** The foot of a lesson: the calls that it teaches, and where the manual tells of them. */
export function handOver(calls: string[], manual: string[]): HTMLElement {
  const pages = manual.map((name) => h('a', { href: manualHref(name) }, name.replaceAll('-', ' ')));
  const listed = (links: HTMLElement[]) => links.flatMap((link, at) => (at ? [', ', link] : [link]));
  return h(
    'section',
    { class: 'prose hand-over' },
    h('h2', {}, 'In your own code'),
    h('p', {}, 'This page calls ', ...listed(calls.map(callLink)), '.'),
    h(
      'p',
      {},
      ...(pages.length > 0 ? ['The manual has examples under ', ...listed(pages), '. '] : []),
      h('a', { href: manualHref('installing') }, 'Install the library'),
      ' to try them.',
    ),
  );
}
