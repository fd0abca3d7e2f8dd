import { init as loadKernel } from 'raystroke';
import { h, type Page } from '../../kit.js';
import { messageOf } from '../../shell/dom.js';
import { keepingFocus } from '../../shell/focus.js';
import { runJob } from '../../shell/jobs.js';
import { raceCard } from './card.js';
import { type Entry, type RaceName, type Result, races } from './races.js';
import './benchmarks.css';

const names = Object.keys(races) as RaceName[];

export default {
  loadKernel,
  title: 'Race it yourself',
  lede: 'The same jobs, given to raystroke and to the usual library, on your machine. The other libraries load only when you start a race.',
  async content({ sample, signal }) {
    const [volcano, roads] = await Promise.all([sample('volcano'), sample('roads')]);
    const cards = new Map(names.map((name) => [name, raceCard(name, () => run([name]))]));
    let current = new AbortController();
    const stop = h(
      'button',
      { type: 'button', class: 'button', hidden: true, onclick: () => current.abort() },
      'Stop',
    );
    const all = h(
      'button',
      { type: 'button', class: 'button primary', onclick: () => run(names) },
      'Run them all',
    );
    const buttons = h('p', { class: 'race-buttons' }, all, stop);
    signal.addEventListener('abort', () => current.abort());

    // One at a time, since two races at once would slow each other.
    async function run(chosen: RaceName[]): Promise<void> {
      current.abort();
      const mine = new AbortController();
      current = mine;
      // The race that was stopped clears its card first.
      await new Promise((resolve) => setTimeout(resolve));
      stop.hidden = false;
      for (const name of chosen) {
        if (mine.signal.aborted) break;
        const card = cards.get(name);
        card?.show('running');
        try {
          const worker = new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });
          card?.show(await runJob<Result>(worker, { name, volcano, roads } satisfies Entry, mine.signal));
        } catch (error) {
          card?.show(mine.signal.aborted ? 'idle' : { problem: messageOf(error) });
        }
      }
      keepingFocus(buttons, () => stop.toggleAttribute('hidden', true));
    }

    return [
      h('div', { class: 'races' }, buttons, ...[...cards.values()].map(({ element }) => element)),
      `## How it is timed

      Each race runs in a worker of its own, on one thread. Both sides do the job once, and their answers are compared:
      if they differ, there is no time to show. Then they take five turns each, and the bars are the medians. The time is that of
      the whole JavaScript call, with its copies.

      Other tabs, a low battery and open developer tools all change the times, so trust the ratio more than either
      number. \`npm run bench\` runs these at full size, with the heavier races against GEOS, Clipper2, iOverlay and Rapier.
      At polygons, our lead over the first three is much smaller than over Turf.`,
    ];
  },
} satisfies Page;
