import type { Format, Level } from '../../../wasm/src/map/levels.js';
import { FullscreenPass } from '../../gl/fullscreen.js';
import type { Gl } from '../../gl/program.js';
import { blendPremultiplied, offscreen } from '../../gl/state.js';
import { RenderTarget } from '../../gl/target.js';
import type { Look } from '../lines/look.js';
import type { Camera, View } from './camera.js';
import { compositeShader } from './fragment.js';
import { faint, full, type Pass, SegmentPainter } from './segments.js';
import { casingColorOf, isOpaque, isVaried, tintOf } from './uniforms.js';
import type { Piece } from './visible.js';

type Targets = Record<'tones' | 'mask' | 'picture' | 'nearest', RenderTarget>;

const renderers = new WeakMap<Gl, LineRenderer>();

const isOneColor = (look: Look) => !isVaried(look) && !look.casing;

/** Opaque lines of one colour look the same in any order, so their greatest coverage is their picture. */
function isSolid(look: Look, { pixelRatio }: View): boolean {
  const width = Math.max(look.widthUnits === 'pixels' ? (look.width ?? 0) : 0, look.minWidth);
  return width * pixelRatio >= 1 && isOneColor(look) && isOpaque(look);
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
    else if (camera.view.blank && isSolid(look, camera.view)) {
      gl.blendEquation(gl.MAX);
      pass();
    } else this.drawOnce(pass, look, camera);
    return true;
  }

  private drawOnce(pass: Pass, look: Look, { view }: Camera): void {
    const { gl } = this;
    const { tones, mask, picture, nearest } = this.targetsFor(view.width, view.height);
    const once = look.overlap === 'once';
    const fromTones = once ? isOneColor(look) : isSolid(look, view);
    const fromHues = once && !fromTones;
    const [near, far] = Array.from<number>(view.depthRange ?? gl.getParameter(gl.DEPTH_RANGE));
    offscreen(gl, (width, height) => {
      gl.depthRange(0, 1);
      gl.enable(gl.DEPTH_TEST);
      if (look.heightRange) {
        nearest.begin(width, height);
        gl.depthFunc(gl.LESS);
        pass();
      }
      (fromTones || fromHues ? tones : mask).begin(width, height);
      gl.blendEquation(gl.MAX);
      pass({ output: fromTones ? 'TONE' : fromHues ? 'OUTLINE' : 'COVERAGE' });
      gl.blendEquation(gl.FUNC_ADD);
      if (fromHues) {
        // A later segment's colour and alpha take the place of an earlier one's.
        mask.begin(width, height);
        pass({ output: 'HUE' });
      } else if (!fromTones) {
        picture.begin(width, height);
        gl.depthFunc(gl.NOTEQUAL);
        gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
        pass({ output: 'MASKED', backward: true, textures: { mask: mask.color, extraMask: mask.extra } });
      }
    });
    gl.depthRange(near, far);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(false);
    this.composite
      .use({ FROM_TONES: fromTones, FROM_HUES: fromHues, ONCE: once && fromTones, AIR: look.heightRange })
      .setTexture('alphas', 3, mask.extra)
      .setTexture('tones', 2, tones.color)
      .setTexture('depth', 1, nearest.depth)
      .setTexture('picture', 0, fromHues ? mask.color : picture.color)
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
      mask: new RenderTarget(gl, { color: true, extra: true }),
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
