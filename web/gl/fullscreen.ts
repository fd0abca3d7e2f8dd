import { Geometry } from './geometry.js';
import { type Gl, type Program, Programs } from './program.js';

const vertex = `
layout(location = 0) in vec2 corner;
out vec2 uv;
void main() {
  uv = corner;
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}`;

/** Runs a fragment shader over the whole viewport, across which its `uv` runs from 0 to 1. */
export class FullscreenPass {
  private readonly programs: Programs;
  private triangle?: Geometry;

  constructor(
    private readonly gl: Gl,
    fragment: string,
  ) {
    this.programs = new Programs(gl, vertex, fragment);
  }

  use(switches?: Record<string, unknown>): Program {
    return this.programs.use(switches);
  }

  draw(): void {
    // Firefox on desktop GL emulates a draw that leaves attribute 0 disabled, so the corners come from a buffer.
    this.triangle ??= new Geometry(this.gl, [[Float32Array.of(0, 0, 2, 0, 0, 2), 2]]);
    this.triangle.draw();
    this.gl.bindVertexArray(null);
  }

  dispose(): void {
    this.programs.dispose();
    this.triangle?.dispose();
    this.triangle = undefined;
  }
}
