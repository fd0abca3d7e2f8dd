import { readChoice } from '../../wasm/src/runtime/checks.js';
import { invalid } from '../../wasm/src/runtime/errors.js';
import { readOptions } from '../../wasm/src/runtime/options.js';
import { type Color, readColor } from '../gl/color.js';
import { FullscreenPass } from '../gl/fullscreen.js';
import { type Matrix, recenter } from '../gl/matrix.js';
import { Programs } from '../gl/program.js';
import { blendPremultiplied, offscreen, setEnabled } from '../gl/state.js';
import { RenderTarget } from '../gl/target.js';
import { locations, TriangleBuffer, type TriangleData } from './buffer.js';

export interface DrawOptions {
  /** From the input's own coordinates to clip space. Pass doubles: the triangles' `origin` is folded in here. */
  matrix: Matrix;
  /** Default: the triangles' own `colors`, or black. */
  color?: Color;
  opacity?: number;
  /** The height of triangles that have no `z`; added to that of those that have. */
  z?: number;
  /** Moves each vertex this far along its `normals`: the change in half width. */
  widen?: number;
  /** 'overdraw' colours each pixel by the number of triangles on it, from `overdrawColors`. Default 'fill'. */
  view?: 'fill' | 'wireframe' | 'overdraw';
  /** Paints each pixel once per line, or once in all, however the triangles overlap. Default 'allow'. */
  overlap?: 'allow' | 'once-per-line' | 'once';
  /** For one, two, three, and four or more triangles. */
  overdrawColors?: readonly Color[];
  /** Draws only indices[first] up to indices[end]. */
  range?: readonly [first: number, end: number];
}

const drawOptionNames = [
  'matrix',
  'color',
  'opacity',
  'z',
  'widen',
  'view',
  'overlap',
  'overdrawColors',
  'range',
] as const;

/** The default colours of the overdraw view. */
export const overdrawColors: readonly string[] = ['#9ecae1', '#fdd049', '#f1731f', '#b3152b'];

const vertex = `
layout(location = ${locations.position}) in vec2 position;
layout(location = ${locations.z}) in float z;
layout(location = ${locations.color}) in vec4 color;
layout(location = ${locations.normal}) in vec2 normal;
layout(location = ${locations.line}) in float line;
uniform mat4 matrix;
uniform vec4 tint;
uniform float widen, zOffset, lineStep;
out vec4 paint;
flat out float lineDepth;
void main() {
  gl_Position = matrix * vec4(position + normal * widen, z + zOffset, 1.0);
#ifdef COLORED
  paint = color * tint;
#else
  paint = tint;
#endif
  lineDepth = line * lineStep;
}`;

// The depth buffer records which line painted a sample last, and the depth test rejects that line's other triangles.
const fragment = `
in vec4 paint;
flat in float lineDepth;
out vec4 result;
void main() {
  result = vec4(paint.rgb * paint.a, paint.a);
#ifdef ONCE
  gl_FragDepth = lineDepth;
#endif
}`;

const composite = `
in vec2 uv;
uniform sampler2D picture;
uniform vec4 palette[4];
out vec4 result;
void main() {
  result = texture(picture, uv);
#ifdef COUNT
  int count = int(result.a * 255.0 + 0.5);
  result = count == 0 ? vec4(0.0) : palette[min(count, 4) - 1];
#endif
}`;

/**
 * Draws the kernel's triangles into the bound framebuffer and viewport of a context that you own.
 * It leaves premultiplied blending on, and changes the bound program, vertex array and first texture.
 * After a lost context, make a new one.
 */
export class Renderer {
  private readonly triangles: Programs;
  private readonly composite: FullscreenPass;
  private readonly multisampled: RenderTarget;
  private readonly resolved: RenderTarget;
  private readonly uploads = new Set<TriangleBuffer>();

  constructor(readonly gl: WebGL2RenderingContext) {
    if (typeof gl?.createVertexArray !== 'function') invalid('Renderer', 'gl is not a WebGL2 context');
    this.triangles = new Programs(gl, vertex, fragment);
    this.composite = new FullscreenPass(gl, composite);
    this.multisampled = new RenderTarget(gl, {
      color: true,
      depth: gl.DEPTH_COMPONENT16,
      multisampled: true,
    });
    this.resolved = new RenderTarget(gl, { color: true });
  }

  /** Copies triangles to the GPU, to be drawn any number of times. */
  upload(triangles: TriangleData): TriangleBuffer {
    const buffer: TriangleBuffer = new TriangleBuffer(this.gl, () => this.uploads.delete(buffer));
    this.uploads.add(buffer);
    return buffer.update(triangles);
  }

  /**
   * Plain triangles are uploaded for this one draw. 'allow' fills and wireframes obey your depth test;
   * the other kinds are drawn offscreen, then composited.
   */
  draw(triangles: TriangleBuffer | TriangleData, options: DrawOptions): void {
    if (options?.matrix?.length !== 16) invalid('draw', 'matrix must be 16 numbers');
    readOptions('draw', options, drawOptionNames);
    const view = readChoice('draw', 'view', options.view, ['fill', 'wireframe', 'overdraw']);
    const overlap = readChoice('draw', 'overlap', options.overlap, ['allow', 'once-per-line', 'once']);
    if (options.color !== undefined) readColor('draw', options.color);
    if (this.gl.isContextLost()) return;
    const buffer = triangles instanceof TriangleBuffer ? triangles : this.upload(triangles);
    try {
      blendPremultiplied(this.gl);
      if (view === 'overdraw') this.drawOverdraw(buffer, { ...options, overlap });
      else if (view === 'wireframe' || overlap === 'allow')
        this.submit(buffer, { ...options, overlap: 'allow' });
      else this.drawOnce(buffer, options);
    } finally {
      if (buffer !== triangles) buffer.dispose();
    }
  }

  /** Frees everything on the GPU, the uploaded triangles too. */
  dispose(): void {
    for (const part of [...this.uploads, this.triangles, this.composite, this.multisampled, this.resolved])
      part.dispose();
  }

  private drawOnce(buffer: TriangleBuffer, options: DrawOptions): void {
    const { gl } = this;
    const [depthFunc, depthMask] = [gl.getParameter(gl.DEPTH_FUNC), gl.getParameter(gl.DEPTH_WRITEMASK)];
    offscreen(gl, (width, height) => {
      this.multisampled.begin(width, height);
      gl.enable(gl.DEPTH_TEST);
      gl.depthFunc(gl.NOTEQUAL);
      this.submit(buffer, options);
      this.multisampled.resolveInto(this.resolved);
    });
    gl.depthFunc(depthFunc);
    gl.depthMask(depthMask);
    this.composite.use().setTexture('picture', 0, this.resolved.color);
    this.drawComposite();
  }

  private drawOverdraw(buffer: TriangleBuffer, options: DrawOptions): void {
    const { gl } = this;
    const colors = options.overdrawColors ?? overdrawColors;
    const palette = [0, 1, 2, 3].flatMap((index) => {
      const [red, green, blue, alpha] = readColor('draw', colors[Math.min(index, colors.length - 1)]);
      return [red, green, blue, 1].map((value) => value * alpha * (options.opacity ?? 1));
    });
    offscreen(gl, (width, height) => {
      this.resolved.begin(width, height);
      gl.blendFunc(gl.ONE, gl.ONE);
      this.submit(buffer, { ...options, overlap: 'allow', color: [0, 0, 0, 1 / 255], opacity: 1 });
    });
    const program = this.composite.use({ COUNT: true }).setTexture('picture', 0, this.resolved.color);
    gl.uniform4fv(program.location('palette'), palette);
    this.drawComposite();
  }

  private submit(buffer: TriangleBuffer, options: DrawOptions): void {
    const { gl } = this;
    const { origin = [0, 0], colors, indices } = buffer.data;
    const edges = options.view === 'wireframe';
    const perLine = options.overlap === 'once-per-line';
    const colored = colors && options.color === undefined;
    const [red, green, blue, alpha] = readColor('draw', options.color ?? (colored ? [1, 1, 1] : [0, 0, 0]));
    buffer.bind(edges, perLine);
    // Attributes that the triangles lack read these values.
    for (const slot of [locations.z, locations.normal, locations.line]) gl.vertexAttrib2f(slot, 0, 0);
    this.triangles
      .use({ COLORED: colored, ONCE: options.overlap !== 'allow' })
      .setMatrix('matrix', recenter(options.matrix, origin[0], origin[1]))
      .set('tint', red, green, blue, alpha * (options.opacity ?? 1))
      .set('widen', options.widen ?? 0)
      .set('zOffset', options.z ?? 0)
      .set('lineStep', perLine ? 1 / 65535 : 0);
    const [first, end] = (options.range ?? [0, indices.length]).map((index) => (edges ? 2 * index : index));
    if (end > first)
      gl.drawElements(edges ? gl.LINES : gl.TRIANGLES, end - first, gl.UNSIGNED_INT, 4 * first);
    gl.bindVertexArray(null);
  }

  private drawComposite(): void {
    const { gl } = this;
    const depthTest = gl.isEnabled(gl.DEPTH_TEST);
    gl.disable(gl.DEPTH_TEST);
    this.composite.draw();
    setEnabled(gl, gl.DEPTH_TEST, depthTest);
  }
}
