// Takes files by picker, drop or paste, and reports how the reading goes.

import { h } from '../../kit.js';
import { messageOf } from '../../shell/dom.js';
import { takeStrayFile } from '../../shell/stray-file.js';
import { columnPicker } from './columns.js';
import { largestFileBytes, Refusal } from './read/content.js';
import { type Opened, openFiles, type Request } from './read/open.js';
import type { Source } from './station.js';

const formats = 'GeoJSON, TopoJSON, GPX, KML, CSV, TSV, OBJ, STL, PLY, GLB, .hgt or GeoTIFF';

/** SRTM tiles are read together, as one ground. */
function requestsFor(files: File[]): Request[] {
  const tiles = files.filter(({ name }) => /\.hgt$/i.test(name));
  const others = files.filter((file) => !tiles.includes(file)).map((file) => ({ files: [file] }));
  return tiles.length > 0 ? [{ files: tiles }, ...others] : others;
}

/** `use` may throw to refuse what was read. */
export function intake(use: (source: Source<Opened>) => void, signal: AbortSignal) {
  let reading = new AbortController();
  const status = h('p', { role: 'status', class: 'intake-status' });
  const bar = h('progress', { max: 1, 'aria-label': 'Reading the file' });
  const cancel = h('button', { class: 'button', type: 'button', onclick: () => reading.abort() }, 'Cancel');
  const busy = h('p', { class: 'card intake-row intake-busy', hidden: true }, bar, cancel);
  const remedy = h('div');

  const report = (state: string, words: string, ...controls: HTMLElement[]) => {
    remedy.replaceChildren(...controls);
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
  async function open(...requests: Request[]): Promise<void> {
    if (requests.length === 0) return;
    reading.abort();
    const mine = new AbortController();
    reading = mine;
    const said: string[] = [];
    for (const request of requests) {
      const name = request.files.map((file) => file.name).join(', ');
      showProgress(0);
      report('reading', `Reading ${name}…`);
      try {
        const content = await openFiles(request, mine.signal, showProgress);
        use({ name, content, request });
        said.push(`Opened ${name} as ${content.format}.`, ...content.notes);
      } catch (error) {
        if (mine !== reading) return;
        if (mine.signal.aborted) return report('cancelled', [...said, `Stopped reading ${name}.`].join(' '));
        const table = error instanceof Refusal && error.table;
        const pickers = table ? [columnPicker(table, (columns) => open({ ...request, columns }), true)] : [];
        const unread = request === requests.at(-1) ? '' : ' The files after it were not read.';
        return report(
          'refused',
          [...said, `Could not open ${name}. ${messageOf(error)}${unread}`].join(' '),
          ...pickers,
        );
      }
    }
    report('opened', said.join(' '));
  }
  const take = (files: Iterable<File>) => void open(...requestsFor([...files]));
  const receive = (event: Event, data: DataTransfer | null) => {
    const text = data?.getData('text/plain');
    const hasFiles = Boolean(data?.files.length);
    // Text that is put into a field is a number for it.
    if (!hasFiles && event.target instanceof HTMLInputElement && event.target.type === 'text') return;
    event.preventDefault();
    take(data && hasFiles ? data.files : text ? [new File([text], 'the pasted text')] : []);
  };

  const picker = h('input', { type: 'file', multiple: true, hidden: true });
  picker.addEventListener('change', () => {
    take(picker.files ?? []);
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
    remedy,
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
  const stray = takeStrayFile();
  if (stray) take([stray]);
  return { element, open, choose: () => picker.click() };
}
