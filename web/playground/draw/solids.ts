// Filled faces, lit meshes and images.

import { Geometry } from '../../gl/geometry.js';
import { Program } from '../../gl/program.js';
import { createTexture } from '../../gl/texture.js';
import type { Lens } from '../figure/camera.js';
import type { FillCommand, ImageCommand, MeshCommand, MeshData, Rgba } from './commands.js';
import type { Uploads } from './uploads.js';

const vertex = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
uniform mat4 matrix;
uniform vec4 tint;
uniform vec2 unscale;
uniform float colored;
out vec4 paint;
out vec3 seen;

void main() {
  gl_Position = matrix * vec4(position, 1);
  seen = vec3(gl_Position.xy * unscale, -gl_Position.w);
  paint = tint * mix(vec4(1), color, colored);
}`;

const fragment = `
uniform float lit;
in vec4 paint;
in vec3 seen;
out vec4 result;

void main() {
  result = paint;
  if (lit == 0.0) return;
  vec3 normal = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
  result.rgb = min(paint.rgb * (0.74 + 0.4 * dot(normal, vec3(-0.4, 0.62, 0.67))), paint.a);
}`;

const imageVertex = `
uniform mat4 matrix;
uniform vec2 size;
out vec2 place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = vec2(corner.x, 1.0 - corner.y);
  gl_Position = matrix * vec4(corner * size, 0, 1);
}`;

const imageFragment = `
uniform sampler2D image;
in vec2 place;
out vec4 result;

void main() {
  result = texture(image, place);
  result.rgb *= result.a;
}`;

/** Positions are stored relative to the first, so that a mesh far from the origin keeps its detail. */
function uploadMesh(gl: WebGL2RenderingContext, { positions, indices, colors }: MeshData) {
  const origin = [positions[0] ?? 0, positions[1] ?? 0, positions[2] ?? 0];
  const relative = new Float32Array(positions.length).map((_, at) => positions[at] - origin[at % 3]);
  const attributes: [Float32Array | Uint8Array, number][] = [[relative, 3]];
  if (colors) attributes.push([colors, 4]);
  return Object.assign(new Geometry(gl, attributes, indices && Uint32Array.from(indices)), { origin });
}

export class SolidPainter {
  private readonly program: Program;
  private images?: { program: Program; texture: WebGLTexture };

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly uploads: Uploads,
  ) {
    this.program = new Program(gl, vertex, fragment);
  }

  fill({ data }: FillCommand, lens: Lens): void {
    const part = (keep: (field: number) => boolean) =>
      Float32Array.from(data.filter((_, at) => keep(at % 7)));
    const geometry = new Geometry(this.gl, [
      [part((field) => field < 3), 3],
      [part((field) => field >= 3), 4],
    ]);
    this.lit(lens, lens.matrix, [1, 1, 1, 1], true);
    geometry.draw();
    geometry.dispose();
  }

  mesh({ mesh, color, wires }: MeshCommand, lens: Lens): void {
    const geometry = this.uploads.get(mesh, () => uploadMesh(this.gl, mesh));
    const matrix = lens.matrixAt(geometry.origin);
    this.lit(lens, matrix, color, Boolean(mesh.colors));
    geometry.draw();
    if (!wires) return;
    this.program.use().setAll({ matrix, tint: wires, colored: 0, lit: 0 });
    geometry.drawEdges();
  }

  image({ pixels, bounds: [left, bottom, right, top] }: ImageCommand, lens: Lens): void {
    const { gl } = this;
    this.images ??= {
      program: new Program(gl, imageVertex, imageFragment),
      texture: createTexture(gl, gl.NEAREST),
    };
    gl.bindTexture(gl.TEXTURE_2D, this.images.texture);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA,
      pixels.width,
      pixels.height,
      0,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      pixels.data,
    );
    this.images.program
      .use()
      .setAll({ matrix: lens.matrixAt([left, bottom]), size: [right - left, top - bottom] });
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  private lit(lens: Lens, matrix: ArrayLike<number>, tint: Rgba, colored: boolean): void {
    const rowLength = (row: number) =>
      Math.hypot(lens.matrix[row], lens.matrix[4 + row], lens.matrix[8 + row]);
    const unscale = [1 / rowLength(0), 1 / rowLength(1)];
    this.program.use().setAll({ matrix, tint, unscale, colored: Number(colored), lit: Number(lens.solid) });
  }
}
