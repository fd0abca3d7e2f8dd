import type { Gl } from './program.js';

/** A texture that is read texel by texel. It is left bound. */
export function createTexture(gl: Gl, format: number, width: number, height: number): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

export interface SurfaceFormat {
  color?: boolean;
  /** A second colour texture, for a shader with two outputs. */
  extra?: boolean;
  /** A sized depth format. */
  depth?: number;
  /** A multisampled surface has no textures: resolve it into a plain one to read it. */
  multisampled?: boolean;
}

/** A framebuffer of our own, so that the host's depth and stencil buffers stay as they are. */
export class Surface {
  color: WebGLTexture | null = null;
  extra: WebGLTexture | null = null;
  depth: WebGLTexture | null = null;
  private framebuffer: WebGLFramebuffer | null = null;
  private renderbuffers: WebGLRenderbuffer[] = [];
  private width = 0;
  private height = 0;

  constructor(
    private readonly gl: Gl,
    private readonly format: SurfaceFormat,
  ) {}

  /** Binds and clears the surface, with a viewport of this size. */
  begin(width: number, height: number): void {
    const { gl } = this;
    if (width !== this.width || height !== this.height) this.allocate(width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, width, height);
    if (this.format.color) gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    if (this.format.extra) gl.clearBufferfv(gl.COLOR, 1, [0, 0, 0, 0]);
    if (this.format.depth) {
      gl.depthMask(true);
      gl.clearBufferfv(gl.DEPTH, 0, [1]);
    }
  }

  resolveInto(plain: Surface): void {
    const { gl, width, height } = this;
    plain.begin(width, height);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  dispose(): void {
    const { gl } = this;
    gl.deleteFramebuffer(this.framebuffer);
    for (const texture of [this.color, this.extra, this.depth]) gl.deleteTexture(texture);
    for (const renderbuffer of this.renderbuffers.splice(0)) gl.deleteRenderbuffer(renderbuffer);
    this.framebuffer = this.color = this.extra = this.depth = null;
    this.width = this.height = 0;
  }

  private allocate(width: number, height: number): void {
    const { gl, format } = this;
    this.dispose();
    this.width = width;
    this.height = height;
    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (format.color) this.color = this.attach(gl.COLOR_ATTACHMENT0, gl.RGBA8);
    if (format.extra) {
      this.extra = this.attach(gl.COLOR_ATTACHMENT1, gl.RGBA8);
      gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
    }
    if (format.depth) this.depth = this.attach(gl.DEPTH_ATTACHMENT, format.depth);
  }

  private attach(point: number, format: number): WebGLTexture | null {
    const { gl, width, height } = this;
    if (!this.format.multisampled) {
      const texture = createTexture(gl, format, width, height);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture, 0);
      return texture;
    }
    const renderbuffer = gl.createRenderbuffer();
    this.renderbuffers.push(renderbuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    // Every WebGL2 device has four samples.
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffer);
    return null;
  }
}

/** One triangle over the whole viewport; `place` runs from 0 to 1 across it. */
export const wholeViewport = `
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}`;

export function blendPremultiplied(gl: Gl): void {
  gl.enable(gl.BLEND);
  gl.blendEquation(gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

export function setEnabled(gl: Gl, capability: number, enabled: boolean): void {
  if (enabled) gl.enable(capability);
  else gl.disable(capability);
}

/**
 * Runs `work`, which draws elsewhere, then puts back the caller's framebuffer, viewport and which tests are on.
 * Browsers know these at once; asking for the depth function or range would wait for the GPU.
 */
export function aside(gl: Gl, work: (width: number, height: number) => void): void {
  const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  const [x, y, width, height] = gl.getParameter(gl.VIEWPORT);
  if (width === 0 || height === 0) return;
  const tests = [gl.DEPTH_TEST, gl.SCISSOR_TEST].map((test) => [test, gl.isEnabled(test)] as const);
  gl.disable(gl.SCISSOR_TEST);
  try {
    work(width, height);
  } finally {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(x, y, width, height);
    for (const [test, enabled] of tests) setEnabled(gl, test, enabled);
    blendPremultiplied(gl);
  }
}
