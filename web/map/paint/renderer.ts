import { RaystrokeError } from 'raystroke';
import { scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import { FullscreenPass } from '../../gl/fullscreen.js';
import { type Gl, Programs } from '../../gl/program.js';
import { blendPremultiplied, offscreen } from '../../gl/state.js';
import { RenderTarget } from '../../gl/target.js';
import { allocateTexture } from '../../gl/texture.js';
import { type Level, rowLength } from '../detail/job.js';
import type { Box, Camera, View } from './camera.js';
import { compositeShader, fragmentShader } from './fragment.js';
import {
  halfWidthOnGround,
  type Look,
  setMiddle,
  setUniforms,
  switchesFor,
  tintOf,
  widestOf,
} from './uniforms.js';
import { vertexShader } from './vertex.js';
import { visibleRuns } from './visible.js';

/** As many quads as 16-bit indices can number. */
const batchSize = 16383;
/** Coverage that counts as none, and as full. */
const [faint, full] = [0.002, 0.998];

/** Draws every visible segment once, with the shader's output chosen by name. */
type Pass = (output?: 'COVERAGE' | 'TONE' | 'MASKED' | 'HUE', wanted?: [above: number, upTo: number]) => void;

const renderers = new WeakMap<Gl, LineRenderer>();

/** Opaque lines of one colour look the same in any order, so their greatest coverage is their picture. */
function isSolid(look: Look, { pixelRatio }: View): boolean {
  const { width, widthUnits, color } = look.style;
  const wide = typeof width === 'number' && widthUnits === 'pixels' && width * pixelRatio >= 1;
  return wide && typeof color === 'string' && tintOf(look)[3] === 1;
}

/** The ground in view, with room for the lines that reach into it from outside. */
function seenBox(look: Look, camera: Camera): Box {
  const { style, values } = look;
  const { view } = camera;
  const [left, top, right, bottom] = camera.footprint(...values.heightRange);
  const [plain, stretched] = halfWidthOnGround(style, view);
  const radius = widestOf(look) * (style.join === 'miter' ? Math.max(style.miterLimit, 1.5) : 1.5);
  const marginAt = (past: number) => {
    const stretch = Math.max(
      scaleFactorAt(Math.max(top - past, -0.7)),
      scaleFactorAt(Math.min(bottom + past, 1.7)),
    );
    return (radius * (plain + stretched * stretch) + 2) / view.scale;
  };
  // In the air a pixel's width covers more ground the farther off it is.
  const margin = marginAt(marginAt(0)) * (values.heights ? 16 : 1);
  return [left - margin, top - margin, right + margin, bottom + margin];
}

/**
 * Draws packed lines on one context, for any number of layers.
 *
 * Covering each feature once takes two passes, however many features there are. The first keeps the greatest
 * coverage of each pixel in a mask, in channels chosen by the feature's number. The second paints the features
 * in order with that coverage, and writes each one's number as its depth, so that the depth test turns away its
 * other segments.
 */
export class LineRenderer {
  private users = 0;
  private readonly segments: Programs;
  private readonly composite: FullscreenPass;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly quads: WebGLBuffer;
  private readonly textures = new Map<Level, WebGLTexture[]>();
  private readonly targets = new Map<
    string,
    Record<'tones' | 'mask' | 'picture' | 'nearest', RenderTarget>
  >();

  /** The context's renderer. Each call needs its `release`. */
  static acquire(gl: Gl): LineRenderer {
    const renderer = renderers.get(gl) ?? new LineRenderer(gl);
    renderers.set(gl, renderer);
    renderer.users++;
    return renderer;
  }

  private constructor(readonly gl: Gl) {
    this.segments = new Programs(gl, vertexShader, fragmentShader);
    this.composite = new FullscreenPass(gl, compositeShader);
    this.vertexArray = gl.createVertexArray();
    this.quads = gl.createBuffer();
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = new Uint16Array(6 * batchSize).map((_, at) => 4 * Math.floor(at / 6) + corners[at % 6]);
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.quads);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.bindVertexArray(null);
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
    for (const level of this.textures.keys()) this.unload(level);
    for (const size of this.targets.keys()) this.dropTargets(size);
    this.segments.dispose();
    this.composite.dispose();
    this.gl.deleteBuffer(this.quads);
    this.gl.deleteVertexArray(this.vertexArray);
    renderers.delete(this.gl);
  }

  unload(level: Level): void {
    if (this.isUsable) for (const texture of this.textures.get(level) ?? []) this.gl.deleteTexture(texture);
    this.textures.delete(level);
  }

  /**
   * Draws into the bound framebuffer, under the depth test that is set, whose function must be LEQUAL.
   * False where no line is in view.
   */
  draw(level: Level, look: Look, camera: Camera): boolean {
    const { gl } = this;
    const { style, values } = look;
    const pass = this.preparePass(level, look, camera);
    if (!pass) return false;
    gl.bindVertexArray(this.vertexArray);
    gl.disable(gl.CULL_FACE);
    blendPremultiplied(gl);
    const opaque = values.opaque && tintOf(look)[3] === 1;
    if (values.heights && opaque) {
      // The nearest line hides the others, but a smoothed edge must hide nothing.
      pass(undefined, [full, 1]);
      gl.depthMask(false);
      pass(undefined, [faint, full]);
    } else {
      gl.depthMask(false);
      if (style.overlap === 'allow') pass();
      else if (camera.view.blank && isSolid(look, camera.view)) {
        gl.blendEquation(gl.MAX);
        pass();
      } else this.drawOnce(pass, look, camera);
    }
    gl.bindVertexArray(null);
    return true;
  }

  private drawOnce(pass: Pass, look: Look, { view }: Camera): void {
    const { gl } = this;
    const { style, values } = look;
    const { tones, mask, picture, nearest } = this.targetsFor(view.width, view.height);
    const once = style.overlap === 'once';
    const fromTones = once || isSolid(look, view);
    const [near, far] = Array.from<number>(view.depthRange ?? gl.getParameter(gl.DEPTH_RANGE));
    offscreen(gl, (width, height) => {
      gl.depthRange(0, 1);
      gl.enable(gl.DEPTH_TEST);
      if (values.heights) {
        nearest.begin(width, height);
        gl.depthFunc(gl.LESS);
        pass();
      }
      (fromTones ? tones : mask).begin(width, height);
      gl.blendEquation(gl.MAX);
      pass(fromTones ? 'TONE' : 'COVERAGE');
      gl.blendEquation(gl.FUNC_ADD);
      if (fromTones && !values.colors) return;
      picture.begin(width, height);
      gl.depthFunc(fromTones ? gl.ALWAYS : gl.NOTEQUAL);
      pass(fromTones ? 'HUE' : 'MASKED');
    });
    gl.depthRange(near, far);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(false);
    this.composite
      .use({ FROM_TONES: fromTones, ONCE: once, COLORS: values.colors, AIR: values.heights })
      .setTexture('tones', 2, tones.color)
      .setTexture('depth', 1, nearest.depth)
      .setTexture('picture', 0, picture.color)
      .set('tint', ...tintOf(look))
      .set('depthRange', near, far);
    this.composite.draw();
  }

  /** Nothing where no line is in view. */
  private preparePass(level: Level, look: Look, camera: Camera): Pass | undefined {
    const { gl } = this;
    const { view } = camera;
    const box = seenBox(look, camera);
    const runs = visibleRuns(level, view, box);
    if (runs.length === 0 || widestOf(look) === 0 || tintOf(look)[3] === 0) return undefined;
    const [places, looks] = this.load(level);
    const farthest = Math.hypot(
      Math.max(view.x - box[0], box[2] - view.x),
      Math.max(view.y - box[1], box[3] - view.y),
    );
    const reach = view.globe && box[2] - box[0] >= 1 ? 1e30 : Math.min(1e30, farthest * view.scale);
    const switches = switchesFor(look, camera);
    return (output, wanted = [faint, 1]) => {
      const program = this.segments.use(output ? { ...switches, [output]: true } : switches);
      setUniforms(gl, program, look, camera);
      program.set('reach', reach).set('wanted', ...wanted);
      if (output === 'MASKED') {
        const { color, extra } = this.targetsFor(view.width, view.height).mask;
        program.setTexture('mask', 2, color).setTexture('extraMask', 3, extra);
      }
      program.setTexture('looks', 1, looks ?? places).setTexture('places', 0, places);
      for (const [index, { first, end, copy }] of runs.entries()) {
        if (copy !== runs[index - 1]?.copy) setMiddle(gl, program, view, copy);
        for (let point = first; point < end; point += batchSize) {
          gl.uniform1i(program.location('firstPoint'), point);
          gl.drawElements(gl.TRIANGLES, 6 * Math.min(batchSize, end - point), gl.UNSIGNED_SHORT, 0);
        }
      }
    };
  }

  private load(level: Level): WebGLTexture[] {
    const { gl } = this;
    const loaded = this.textures.get(level);
    if (loaded) return loaded;
    const [width, height] = [Math.min(level.count, rowLength), Math.ceil(level.count / rowLength)];
    if (height > rowLength && height > gl.getParameter(gl.MAX_TEXTURE_SIZE)) {
      throw new RaystrokeError('limit-exceeded', `draw: ${level.count} points are too many for this device`);
    }
    const textures = [level.places, level.looks].flatMap((texels) => {
      if (!texels) return [];
      const texture = allocateTexture(gl, gl.RGBA32I, width, height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA_INTEGER, gl.INT, texels);
      return [texture];
    });
    this.textures.set(level, textures);
    return textures;
  }

  /** Two sizes are kept, since a frame may draw both to terrain tiles and to the screen. */
  private targetsFor(width: number, height: number) {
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
