import { h } from '../shell/dom.js';
import { Painter } from './painter.js';
import type { Scene } from './scene.js';

/** Browsers allow as few as eight contexts, and kill the oldest beyond that; this leaves room for a map's. */
const mostContexts = 5;
/** How long to wait for the browser to restore a lost context, in milliseconds, before asking for a new one. */
const patience = 1500;

/** Surfaces that hold a context, the most recently painted last. */
const holders = new Set<Surface>();

function noWebGl2(): HTMLElement {
  return h(
    'p',
    { class: 'notice no-webgl' },
    h('strong', {}, 'This figure needs WebGL2, which this browser does not offer. '),
    'Turn on hardware acceleration in its settings, or try a current Firefox, Chrome, Edge or Safari. ',
    'The controls, formulas and numbers work without it.',
  );
}

/** For pictures that make their own contexts: where there is no WebGL2, says so in the last pane and returns true. */
export function explainMissingWebGl2(panes: HTMLElement[]): boolean {
  const gl = h('canvas').getContext('webgl2');
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  if (!gl) panes.at(-1)?.append(noWebGl2());
  return !gl;
}

/** A canvas that takes a WebGL2 context when it is painted, and gives it up when others need it more. */
export class Surface {
  readonly element = h('div', { class: 'surface' });
  private live?: { canvas: HTMLCanvasElement; gl: WebGL2RenderingContext; painter?: Painter };

  constructor(
    private readonly title: string,
    private readonly redraw: () => void,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.release());
  }

  paint(scenes: Scene[], width: number, height: number): void {
    this.live ??= this.acquire();
    if (!this.live || this.live.gl.isContextLost()) return;
    holders.delete(this);
    holders.add(this);
    const { canvas, gl } = this.live;
    const density = Math.min(devicePixelRatio, 2);
    const size = { width: Math.round(width * density), height: Math.round(height * density) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    this.live.painter ??= new Painter(gl);
    this.live.painter.paint(scenes, density);
  }

  private acquire(): Surface['live'] {
    for (const other of holders) if (holders.size >= mostContexts && !other.nearScreen()) other.release();
    const canvas = h('canvas', { role: 'img', 'aria-label': this.title });
    const gl = canvas.getContext('webgl2', { alpha: false });
    this.element.replaceChildren(gl ? canvas : noWebGl2());
    if (!gl) return undefined;
    const live: Surface['live'] = { canvas, gl };
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
      live.painter = undefined;
      setTimeout(() => this.live === live && gl.isContextLost() && this.release(), patience);
    });
    canvas.addEventListener('webglcontextrestored', this.redraw);
    return live;
  }

  private nearScreen(): boolean {
    const { top, bottom } = (this.element.closest('figure') ?? this.element).getBoundingClientRect();
    return bottom > -100 && top < innerHeight + 100;
  }

  /** The figure paints again, on a new canvas, when it is next on screen. */
  private release(): void {
    const { live } = this;
    this.live = undefined;
    holders.delete(this);
    live?.gl.getExtension('WEBGL_lose_context')?.loseContext();
    live?.canvas.remove();
    this.redraw();
  }
}
