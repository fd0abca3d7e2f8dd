import { init as loadKernel } from 'raystroke';
import { h, type Page, prose } from '../../kit.js';
import { catalog } from '../../shell/catalog.js';
import { Volcano } from '../terrain/volcano.js';
import { flightFigure } from './flight.js';
import { getStarted } from './start.js';
import './home.css';

const verbs = [
  `### {blue|Stroke}

  Which triangles does a thick line cover? The corridor is one even tone, however the route bends or crosses itself.`,
  `### {purple|Cast}

  Where does a ray meet the ground? The profile and the sight line are exact: nothing is sampled, so no ridge is missed.`,
  `### {orange|Sweep}

  When does a moving shape first touch? The box cannot pass through the hill, however fast it flies.`,
];

function contents(): HTMLElement {
  const cards = catalog
    .filter(({ name }) => name !== 'home')
    .map(({ href, label, summary }) =>
      h('li', {}, h('a', { href, class: 'card' }, h('strong', {}, label), summary)),
    );
  return h('ol', { class: 'contents' }, ...cards);
}

export default {
  loadKernel,
  title: 'Stroke, cast, sweep.',
  lede: 'raystroke is a JavaScript and WebAssembly library of geometry for maps and graphics. Everything below is its C++, running in your browser.',
  async content({ sample, own }) {
    return [
      flightFigure(own(new Volcano(await sample('volcano')))),
      h('div', { class: 'verbs' }, ...verbs.map(prose)),
      getStarted(),
      `## Learn how it works

      Each lesson starts from the recipe that the textbooks teach, lets you break it, and then steps through the code
      that gets it right. Handles move with the mouse, a finger or the arrow keys. Any figure can be shared as a link,
      or copied out as a test.`,
      contents(),
    ];
  },
} satisfies Page;
