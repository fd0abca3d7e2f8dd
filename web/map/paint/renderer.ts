import type { Format, Level } from '../../../wasm/src/map/levels.js';
import { FullscreenPass } from '../../gl/fullscreen.js';
import type { Gl } from '../../gl/program.js';
import { blendPremultiplied, offscreen } from '../../gl/state.js';
import { RenderTarget } from '../../gl/target.js';
import type { Look } from '../lines/look.js';
import type { Camera, View } from './camera.js';
import { compositeShader } from './fragment.js';
import { faint, full, type Pass, SegmentPainter } from './segments.js';
import { casingColorOf, isOpaque, tintOf } from './uniforms.js';
import type { Piece } from './visible.js';

type Targets = Record<'tones' | 'mask' | 'opaque' | 'picture' | 'nearest', RenderTarget>;

const renderers = new WeakMap<Gl, LineRenderer>();

/** How lines are covered once. Each names the composite shader's switch. */
type Method = 'FROM_TONES' | 'FROM_OPAQUE' | 'FROM_HUES' | 'FROM_MASK';

const isOneColor = ({ color, ramp, fade, arrows, casing }: Look) =>
  Boolean(color) && !ramp && !fade && !arrows && !casing;

/** Whether nothing shows through the lines, so that a pixel's greatest coverage is its alpha. */
function isSolid(look: Look, { pixelRatio }: View): boolean {
  const width = Math.max(look.widthUnits === 'pixels' ? (look.width ?? 0) : 0, look.minWidth);
  return width * pixelRatio >= 1 && !look.casing && isOpaque(look);
}

function methodFor(look: Look, view: View): Method {
  if (isSolid(look, view)) return isOneColor(look) ? 'FROM_TONES' : 'FROM_OPAQUE';
  if (look.overlap !== 'once') return 'FROM_MASK';
  return isOneColor(look) ? 'FROM_TONES' : 'FROM_HUES';
}

/** Leaves in the targets what the composite shader reads for a method. */
function paintOnce(
  gl: Gl,
  method: Method,
  pass: Pass,
  { tones, mask, opaque, picture }: Targets,
  size: [number, number],
): void {
  if (method === 'FROM_OPAQUE') {
    // One pass will do: colours are laid over each other, while alpha keeps its greatest.
    opaque.begin(...size);
    gl.blendEquationSeparate(gl.FUNC_ADD, gl.MAX);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    pass({ output: 'OPAQUE' });
    return;
  }
  (method === 'FROM_MASK' ? mask : tones).begin(...size);
  gl.blendEquation(gl.MAX);
  pass({ output: method === 'FROM_TONES' ? 'TONE' : method === 'FROM_HUES' ? 'OUTLINE' : 'COVERAGE' });
  gl.blendEquation(gl.FUNC_ADD);
  if (method === 'FROM_HUES') {
    // A later segment's colour and alpha take the place of an earlier one's.
    mask.begin(...size);
    pass({ output: 'HUE' });
  } else if (method === 'FROM_MASK') {
    picture.begin(...size);
    gl.depthFunc(gl.NOTEQUAL);
    gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
    pass({ output: 'MASKED', backward: true, textures: { mask: mask.color, extraMask: mask.extra } });
  }
}

/** A casing with a hole where the line goes. */
function casingOf(look: Look): Look {
  const arrows = look.arrows && { ...look.arrows, color: 'transparent' };
  return { ...look, color: 'transparent', ramp: undefined, arrows, overlap: 'once-per-line' };
}

/**
 * Draws packed lines on one context, for any number of layers.
 *
 * Covering each feature once takes two passes, however many features there are. The first keeps the greatest
 * coverage of each pixel in a mask, in channels chosen by the feature's number. The second paints from the last
 * segment to the first, each under those before it, with that coverage. It writes the feature's number as its
 * depth, so that the depth test turns away the feature's earlier segments.
 */
export class LineRenderer {
  private users = 0;
  private readonly segments: SegmentPainter;
  private readonly composite: FullscreenPass;
  private readonly targets = new Map<string, Targets>();

  /** The context's renderer. Each call needs its `release`. */
  static acquire(gl: Gl, format: Format): LineRenderer {
    const renderer = renderers.get(gl) ?? new LineRenderer(gl, format);
    renderers.set(gl, renderer);
    renderer.users++;
    return renderer;
  }

  private constructor(
    readonly gl: Gl,
    format: Format,
  ) {
    this.segments = new SegmentPainter(gl, format);
    this.composite = new FullscreenPass(gl, compositeShader);
  }

  /** False once the context was lost, even if it has come back. */
  get isUsable(): boolean {
    return renderers.get(this.gl) === this;
  }

  /** Call when a context is lost: what its renderer held is gone, and the next `acquire` starts afresh. */
  static forget(gl: Gl): void {
    renderers.delete(gl);
  }

  release(): void {
    if (--this.users > 0 || !this.isUsable) return;
    for (const size of this.targets.keys()) this.dropTargets(size);
    this.segments.dispose();
    this.composite.dispose();
    renderers.delete(this.gl);
  }

  /** Puts a level on the GPU before it is first drawn. */
  load(level: Level): void {
    this.segments.load(level);
  }

  unload(level: Level): void {
    if (this.isUsable) this.segments.unload(level);
  }

  /**
   * Draws into the bound framebuffer, under the depth test that is set, whose function must be LEQUAL.
   * False where no line is in view.
   */
  draw(pieces: Piece[], look: Look, camera: Camera): boolean {
    const { gl } = this;
    if (look.widest === 0 || look.opacity === 0) return false;
    if (look.casing && look.overlap === 'allow') {
      // Segment by segment, each one's casing would cut across its neighbours.
      const cased = this.draw(pieces, casingOf(look), camera);
      return this.draw(pieces, { ...look, casing: undefined }, camera) || cased;
    }
    const pass = this.segments.prepare(pieces, look, camera);
    if (!pass) return false;
    gl.disable(gl.CULL_FACE);
    blendPremultiplied(gl);
    if (look.heightRange && isOpaque(look) && !look.casing) {
      // The nearest line hides the others, but a smoothed edge must hide nothing.
      pass({ wanted: [full, 1] });
      gl.depthMask(false);
      pass({ wanted: [faint, full] });
      return true;
    }
    gl.depthMask(false);
    if (look.overlap === 'allow') pass();
    else if (camera.view.blank && isOneColor(look) && isSolid(look, camera.view)) {
      gl.blendEquation(gl.MAX);
      pass();
    } else this.drawOnce(pass, look, camera);
    return true;
  }

  private drawOnce(pass: Pass, look: Look, { view }: Camera): void {
    const { gl } = this;
    const targets = this.targetsFor(view.width, view.height);
    const { tones, mask, opaque, picture, nearest } = targets;
    const method = methodFor(look, view);
    const painted = method === 'FROM_MASK' ? picture : method === 'FROM_OPAQUE' ? opaque : mask;
    const [near, far] = Array.from<number>(view.depthRange ?? gl.getParameter(gl.DEPTH_RANGE));
    offscreen(gl, (width, height) => {
      gl.depthRange(0, 1);
      gl.enable(gl.DEPTH_TEST);
      if (look.heightRange) {
        nearest.begin(width, height);
        gl.depthFunc(gl.LESS);
        pass();
      }
      paintOnce(gl, method, pass, targets, [width, height]);
    });
    gl.depthRange(near, far);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(false);
    this.composite
      .use({ [method]: true, ONCE: look.overlap === 'once', AIR: look.heightRange })
      .setTexture('alphas', 3, painted.extra)
      .setTexture('tones', 2, tones.color)
      .setTexture('depth', 1, nearest.depth)
      .setTexture('picture', 0, painted.color)
      .set('tint', ...tintOf(look))
      .set('casingColor', ...casingColorOf(look))
      .set('depthRange', near, far);
    this.composite.draw();
  }

  /** Two sizes are kept, since a frame may draw both to terrain tiles and to the screen. */
  private targetsFor(width: number, height: number): Targets {
    const { gl } = this;
    const size = `${width}x${height}`;
    const targets = this.targets.get(size) ?? {
      tones: new RenderTarget(gl, { color: true }),
      mask: new RenderTarget(gl, { color: true, extra: gl.RGBA8 }),
      opaque: new RenderTarget(gl, { color: true, extra: gl.R8 }),
      picture: new RenderTarget(gl, { color: true, depth: gl.DEPTH_COMPONENT16 }),
      nearest: new RenderTarget(gl, { depth: gl.DEPTH_COMPONENT24 }),
    };
    this.targets.delete(size);
    this.targets.set(size, targets);
    if (this.targets.size > 2) this.dropTargets([...this.targets.keys()][0]);
    return targets;
  }

  private dropTargets(size: string): void {
    for (const target of Object.values(this.targets.get(size) ?? {})) target.dispose();
    this.targets.delete(size);
  }
}
