import type { Gl } from './program.js';
import { allocateTexture } from './texture.js';

export interface TargetFormat {
  color?: boolean;
  /** The sized format of a second colour texture, for a shader with two outputs. */
  extra?: number;
  /** A sized depth format. */
  depth?: number;
  /** A multisampled target has no textures: resolve it into a plain one to read it. */
  multisampled?: boolean;
}

/** A framebuffer of our own, so that the host's depth and stencil buffers stay as they are. */
export class RenderTarget {
  color: WebGLTexture | null = null;
  extra: WebGLTexture | null = null;
  depth: WebGLTexture | null = null;
  private framebuffer: WebGLFramebuffer | null = null;
  private renderbuffers: WebGLRenderbuffer[] = [];
  private width = 0;
  private height = 0;

  constructor(
    private readonly gl: Gl,
    private readonly format: TargetFormat,
  ) {}

  /** Binds and clears the target, with a viewport of this size. */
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

  resolveInto(plain: RenderTarget): void {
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
      this.extra = this.attach(gl.COLOR_ATTACHMENT1, format.extra);
      gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
    }
    if (format.depth) this.depth = this.attach(gl.DEPTH_ATTACHMENT, format.depth);
  }

  private attach(point: number, format: number): WebGLTexture | null {
    const { gl, width, height } = this;
    if (!this.format.multisampled) {
      const texture = allocateTexture(gl, format, width, height);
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
