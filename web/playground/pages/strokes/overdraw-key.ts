import { overdrawColors } from 'raystroke/webgl';
import { h } from '../../kit.js';

export function overdrawKey(): HTMLElement {
  const entries = ['once', 'twice', 'three times', 'more'].map((words, at) =>
    h('span', {}, h('i', { style: `background: ${overdrawColors[at]}` }), words),
  );
  return h('p', { class: 'key' }, 'The overdraw view shows how often each pixel is painted:', ...entries);
}
