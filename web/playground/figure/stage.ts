import { currentPalette } from '../draw/palette.js';
import { Scene } from '../draw/scene.js';
import { Surface } from '../draw/surface.js';
import { h } from '../shell/dom.js';
import { type Camera, homeCamera, isOrbit, Lens, type Rect } from './camera.js';
import { Grips } from './grips.js';
import { Handles } from './handles.js';
import type { State } from './inputs.js';
import { Labels } from './labels.js';
import { navigate } from './navigation.js';
import type { FigureSpec, Frame, StageHost } from './spec.js';

/** Below this width a pane is too small to drag in, and the panes stack. */
const narrowestPane = 230;

/** A figure's picture: a WebGL2 canvas, with labels and handles over it. */
export class Stage {
  readonly element: HTMLElement;
  private readonly surface: Surface;
  private readonly labels = new Labels();
  private readonly handles: Handles;
  private readonly grips: Grips;
  private readonly panes: HTMLElement[];
  private readonly chart?: HTMLElement;
  private readonly zoomButtons?: HTMLElement;
  private backdrop?: (frame: Frame, lenses: Lens[]) => void;
  private shown?: { lens: Lens; camera: Camera };

  constructor(
    private readonly spec: FigureSpec,
    private readonly host: StageHost,
  ) {
    this.surface = new Surface(spec.title, host.redraw, host.signal);
    this.handles = new Handles(spec.inputs, host);
    this.panes = (spec.panes ?? ['']).map((title) =>
      h('div', { class: 'pane' }, title && h('span', {}, title)),
    );
    this.chart = spec.chart && h('div', { class: 'chart', style: `--height: ${spec.chart.height / 16}rem` });
    const style = `--aspect: ${spec.aspect ?? 1.75}; --narrowest: ${narrowestPane}px`;
    const grid = h('div', { class: spec.panes ? 'panes several' : 'panes', style }, ...this.panes);
    this.element = h(
      'div',
      { class: 'stage' },
      this.surface.element,
      grid,
      this.chart,
      this.labels.element,
      this.handles.element,
    );
    this.grips = new Grips(this.element, spec.inputs, host);
    if (isOrbit(spec.view) || spec.view.pan) {
      this.zoomButtons = this.element.appendChild(navigate(grid, host, () => this.shown));
    }
    const size = new ResizeObserver(host.redraw);
    size.observe(this.element);
    host.signal.addEventListener('abort', () => size.disconnect());
  }

  /** The handles follow `state`. When `compute` has failed, `frame` is of another state, or missing. */
  show(state: State, camera: Camera, frame: Frame | undefined): void {
    const { spec } = this;
    const whole = this.element.getBoundingClientRect();
    if (whole.width === 0) return;
    const rectOf = (part: HTMLElement): Rect => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return { x: x - whole.x, y: y - whole.y, width, height };
    };
    const palette = currentPalette();
    const lenses = this.panes.map(
      (pane) => new Lens(spec.viewFor?.(state) ?? spec.view, camera, rectOf(pane)),
    );
    const chartRect = this.chart && rectOf(this.chart);
    const scenes = lenses.map((lens) => new Scene(lens, palette));
    this.shown = { lens: lenses[0], camera };
    this.handles.show(state, lenses, this.zoomButtons && rectOf(this.zoomButtons));
    if (spec.backdrop) {
      this.backdrop ??= spec.backdrop(this.panes, this.host.signal);
      if (frame) this.backdrop(frame, lenses);
      this.grips.show(state, scenes);
      return;
    }
    try {
      if (!frame) return;
      for (const [pane, scene] of scenes.entries()) spec.draw?.(scene, { ...frame, pane });
      if (!spec.chart || !chartRect) return;
      const view = { bounds: spec.chart.bounds(frame) };
      const scene = new Scene(new Lens(view, homeCamera(view), chartRect, true), palette);
      scenes.push(scene);
      spec.chart.draw(scene, frame);
    } finally {
      this.grips.show(state, scenes.slice(0, lenses.length));
      this.labels.show(scenes);
      this.surface.paint(scenes, whole.width, whole.height);
    }
  }
}
