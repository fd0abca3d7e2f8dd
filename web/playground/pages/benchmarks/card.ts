import { format, h } from '../../kit.js';
import { type RaceName, type Result, races } from './races.js';

export type Outcome = 'idle' | 'running' | Result | { problem: string };

function lane(name: string, color: string) {
  const [bar, time] = [h('i', { class: color }), h('span', { class: 'value' })];
  return {
    parts: [h('span', { class: 'name' }, name), h('span', { class: 'race-track' }, bar), time],
    show(milliseconds?: number, longest = 1) {
      bar.style.width = `${(100 * (milliseconds ?? 0)) / longest}%`;
      time.textContent = milliseconds === undefined ? '' : `${format(milliseconds)} ms`;
    },
  };
}

const verdictOf = ({ ours, peer }: Result) =>
  ours <= peer ? `${format(peer / ours, 2)}× as fast` : `${format(ours / peer, 2)}× as slow`;

/** One race, with a bar for each side's time. */
export function raceCard(name: RaceName, onclick: () => void) {
  const { title, job, peer } = races[name];
  const lanes = [lane('raystroke', 'blue'), lane(peer, 'muted')];
  const verdict = h('strong', { class: 'race-verdict' });
  const status = h('p', { class: 'race-status', role: 'status' });
  const button = h(
    'button',
    { type: 'button', class: 'button', 'aria-label': `Run: ${title}`, onclick },
    'Run',
  );
  const element = h(
    'section',
    { class: 'card race', 'data-race': name },
    h('header', {}, h('h2', {}, title), verdict, button),
    h('p', {}, job),
    h('div', { class: 'race-lanes' }, ...lanes.flatMap(({ parts }) => parts)),
    status,
  );
  const show = (outcome: Outcome) => {
    const result = typeof outcome === 'object' && 'ours' in outcome ? outcome : undefined;
    const problem = typeof outcome === 'object' && 'problem' in outcome ? outcome.problem : undefined;
    const longest = result && Math.max(result.ours, result.peer);
    lanes[0].show(result?.ours, longest);
    lanes[1].show(result?.peer, longest);
    verdict.textContent = result ? verdictOf(result) : '';
    status.textContent =
      result?.agreement ?? problem ?? (outcome === 'running' ? 'Running…' : 'Not run yet.');
    element.dataset.state = result ? 'done' : problem ? 'failed' : String(outcome);
  };
  show('idle');
  return { element, show };
}
