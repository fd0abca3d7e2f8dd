// The thin lines and dots that annotate a figure: each segment is a capsule of constant width on the screen.

import { Program } from '../../gl/program.js';
import { createTexture } from '../../gl/texture.js';
import type { Lens } from '../figure/camera.js';

/** A segment is four texels: (from, width), (to, how much shows through), colour, (dashed, pixels travelled). */
const segmentsPerRow = 256;

const vertex = `
uniform sampler2D segments;
uniform mat4 matrix;
uniform vec2 halfSize;
uniform float hidden, lift, boldness;
flat out vec4 color, shape;
out vec3 local;

vec4 field(int index) {
  int segment = gl_VertexID / 6;
  return texelFetch(segments, ivec2(segment % ${segmentsPerRow} * 4 + index, segment / ${segmentsPerRow}), 0);
}

void main() {
  vec4 from = field(0), to = field(1), dash = field(3);
  vec4 a = matrix * vec4(from.xyz, 1), b = matrix * vec4(to.xyz, 1);

  // Cut to the near plane and a margin round the view, so that a long ray keeps its precision.
  vec4 planes[5] = vec4[](vec4(0, 0, 1, 1), vec4(1, 0, 0, 2), vec4(-1, 0, 0, 2), vec4(0, 1, 0, 2), vec4(0, -1, 0, 2));
  bool outside = false;
  for (int at = 0; at < 5; at++) {
    float da = dot(planes[at], a), db = dot(planes[at], b);
    if (da < 0.0 && db < 0.0) outside = true;
    else if (da < 0.0) a = mix(b, a, db / (db - da));
    else if (db < 0.0) b = mix(a, b, da / (da - db));
  }

  int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
  vec2 run = (b.xy / b.w - a.xy / a.w) * halfSize;
  float span = length(run), radius = from.w * boldness / 2.0, reach = radius + 1.0;
  vec2 along = span > 1e-4 ? run / span : vec2(1, 0);
  vec2 push = reach * vec2(corner < 2 ? -1 : 1, corner % 2 == 0 ? -1 : 1);
  vec4 end = corner < 2 ? a : b;
  end.xy += (along * push.x + vec2(-along.y, along.x) * push.y) / halfSize * end.w;
  // A line that lies on a surface is drawn a little nearer than it, the more so the wider it is.
  end.z -= lift * (reach + 2.0) * end.w;
  color = field(2) * mix(1.0, to.w, hidden);
  gl_Position = outside || color.a == 0.0 ? vec4(2, 2, 2, 1) : end;
  shape = vec4(span, radius, dash.xy);
  // Multiplying by w here and dividing later interpolates on the screen rather than in the world.
  local = vec3(push + vec2(corner < 2 ? 0.0 : span, 0), 1) * end.w;
}`;

const fragment = `
uniform float density;
flat in vec4 color, shape;
in vec3 local;
out vec4 result;

void main() {
  vec2 at = local.xy / local.z;
  float beyond = max(max(-at.x, at.x - shape.x), 0.0);
  if (shape.z > 0.0) {
    float period = 7.0 + 4.0 * shape.y;
    beyond = max(beyond, abs(mod(at.x + shape.w, period) - period / 2.0) - 2.0);
  }
  result = color * clamp((shape.y - length(vec2(beyond, at.y))) * density + 0.5, 0.0, 1.0);
}`;

export class LinePainter {
  private readonly program: Program;
  private readonly texture: WebGLTexture;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.program = new Program(gl, vertex, fragment);
    this.texture = createTexture(gl, gl.NEAREST);
  }

  draw(data: number[], lens: Lens, density: number): void {
    const { gl } = this;
    const count = data.length / 16;
    const rows = Math.ceil(count / segmentsPerRow);
    const texels = new Float32Array(rows * segmentsPerRow * 16);
    texels.set(data);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, segmentsPerRow * 4, rows, 0, gl.RGBA, gl.FLOAT, texels);
    gl.bindVertexArray(null);
    const { width, height } = lens.rect;
    // Lines thicken with a picture that fills a projector.
    const boldness = Math.max(1, Math.min(width / 1100, height / 560));
    for (const hidden of lens.solid ? [1, 0] : [0]) {
      gl.depthFunc(hidden ? gl.GREATER : gl.LEQUAL);
      const lift = lens.solid ? 0.1 / height : 0;
      this.program.use().setAll({
        matrix: lens.matrix,
        halfSize: [width / 2, height / 2],
        hidden,
        lift,
        boldness,
        density,
      });
      gl.drawArrays(gl.TRIANGLES, 0, 6 * count);
    }
  }
}
