// Takes files by picker, drop or paste, and reports how the reading goes.

import { h } from '../../kit.js';
import { messageOf } from '../../shell/dom.js';
import { takeStrayFile } from '../../shell/stray-file.js';
import { largestFileBytes } from './read/content.js';
import { type Opened, openFile } from './read/open.js';

const formats = 'GeoJSON, TopoJSON, GPX, KML, CSV, TSV, OBJ, STL, PLY, GLB, .hgt or GeoTIFF';

/** `use` may throw to refuse what was read. */
export function intake(use: (content: Opened, name: string) => void, signal: AbortSignal): HTMLElement {
  let reading = new AbortController();
  const status = h('p', { role: 'status', class: 'intake-status' });
  const bar = h('progress', { max: 1, 'aria-label': 'Reading the file' });
  const cancel = h('button', { class: 'button', type: 'button', onclick: () => reading.abort() }, 'Cancel');
  const busy = h('p', { class: 'card intake-row intake-busy', hidden: true }, bar, cancel);

  const report = (state: string, words: string) => {
    status.dataset.state = state;
    status.classList.toggle('notice', state === 'refused');
    status.textContent = words;
    busy.hidden = state !== 'reading';
    // A file can be dropped anywhere on the page.
    if (state === 'refused') element.scrollIntoView({ block: 'nearest' });
  };
  const showProgress = (fraction: number) => {
    // Parsers do not say how far they are, so the bar then only shows that work goes on.
    if (fraction < 1) bar.value = fraction;
    else bar.removeAttribute('value');
  };
  const open = async (file: File | undefined) => {
    if (!file) return;
    reading.abort();
    const mine = new AbortController();
    reading = mine;
    showProgress(0);
    report('reading', `Reading ${file.name}…`);
    try {
      const content = await openFile(file, mine.signal, showProgress);
      use(content, file.name);
      report('opened', [`Opened ${file.name} as ${content.format}.`, ...content.notes].join(' '));
    } catch (error) {
      if (mine !== reading) return;
      if (mine.signal.aborted) report('cancelled', `Stopped reading ${file.name}.`);
      else report('refused', `Could not open ${file.name}. ${messageOf(error)}`);
    }
  };
  const receive = (event: Event, data: DataTransfer | null) => {
    event.preventDefault();
    const text = data?.getData('text/plain');
    void open(data?.files[0] ?? (text ? new File([text], 'the pasted text') : undefined));
  };

  const picker = h('input', { type: 'file', hidden: true });
  picker.addEventListener('change', () => {
    void open(picker.files?.[0]);
    picker.value = '';
  });
  const choose = h(
    'button',
    { class: 'button primary', type: 'button', onclick: () => picker.click() },
    'Open a file',
  );
  const element = h(
    'section',
    { class: 'card intake', 'aria-label': 'Your own file' },
    h(
      'p',
      { class: 'intake-row' },
      choose,
      picker,
      h('span', {}, `or drop or paste one anywhere: ${formats}, up to ${largestFileBytes / 2 ** 20} MB.`),
    ),
    busy,
    status,
  );

  const highlight = (on: boolean) => element.classList.toggle('over', on);
  addEventListener(
    'dragover',
    (event) => {
      event.preventDefault();
      highlight(true);
    },
    { signal },
  );
  addEventListener('dragleave', () => highlight(false), { signal });
  // On the document, which hears of a drop before the window's catcher of stray files.
  document.addEventListener(
    'drop',
    (event) => {
      highlight(false);
      receive(event, event.dataTransfer);
    },
    { signal },
  );
  addEventListener('paste', (event) => receive(event, event.clipboardData), { signal });
  signal.addEventListener('abort', () => reading.abort());
  void open(takeStrayFile());
  return element;
}
