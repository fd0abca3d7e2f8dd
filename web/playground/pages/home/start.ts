// How to get the library. Both listings are cut from the manual, whose tests run them.

import installing from '../../../../docs/installing.md?raw';
import readme from '../../../../README.md?raw';
import { h, prose } from '../../kit.js';
import { manualHref, referenceHref } from '../../shell/reference.js';
import { colored } from '../../shell/syntax.js';

function firstBlock(markdown: string, language: string): string {
  const block = new RegExp(`^\`\`\`${language}\\n([^]*?)\\n\`\`\``, 'm').exec(markdown);
  if (!block) throw new Error(`The manual has no block of ${language}.`);
  return block[1];
}

const listing = (label: string, ...code: (Node | string)[]) =>
  h('pre', { class: 'card', tabindex: 0, role: 'group', 'aria-label': label }, h('code', {}, ...code));

export const getStarted = () =>
  h(
    'section',
    { class: 'get-started' },
    prose(`## Use it in your own code

    It is an ES module with TypeScript types and no dependencies, for browsers and for Node. It is not on the npm
    registry yet, so install it from a checkout of its source.`),
    listing('How to install it', firstBlock(installing, 'sh')),
    listing('An example', ...colored(firstBlock(readme, 'js'))),
    h(
      'p',
      {},
      h('a', { class: 'button primary', href: manualHref() }, 'Read the manual'),
      h('a', { class: 'button', href: referenceHref }, 'API reference'),
      h('a', { class: 'button', href: manualHref('installing') }, 'Bundlers and smaller downloads'),
    ),
  );
