// A height grid as a block of land, with hill shading and contours.

import { orthographic, type Renderer } from 'raystroke/webgl';
import { Geometry } from '../../gl/geometry.js';
import { Program } from '../../gl/program.js';
import { createTexture } from '../../gl/texture.js';
import type { HeightGrid, TerrainCommand } from './commands.js';
import type { Scene } from './scene.js';
import { heightRange } from './shapes.js';
import type { Uploads } from './uploads.js';

const vertex = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 slope;
uniform mat4 matrix;
uniform float steepness;
out vec3 place;
out float light, wall;

void main() {
  gl_Position = matrix * vec4(position, 1);
  place = position;
  wall = 1.0 - slope.z;
  light = dot(normalize(vec3(slope.xy * steepness, slope.z)), vec3(-0.62, -0.2, 0.76));
}`;

const fragment = `
uniform sampler2D overlay;
uniform vec3 lowland, highland, ink;
uniform vec4 frame, tint, wires;
uniform vec2 spacing;
uniform vec3 levels;
in vec3 place;
in float light, wall;
out vec4 result;

// A thin line wherever the level is whole, which fades where such lines would crowd.
float ruled(float level, float crowded) {
  float rate = fwidth(level);
  return (1.0 - smoothstep(0.3, 1.1, abs(fract(level + 0.5) - 0.5) / max(rate, 1e-5))) * (1.0 - smoothstep(crowded, 2.5 * crowded, rate));
}

float contour(float interval) {
  return ruled((place.z - 0.09 * levels.z) / interval, 0.2);
}

void main() {
  vec3 color = mix(lowland, highland, smoothstep(levels.x, levels.y, place.z));
  color *= vec3(0.56, 0.6, 0.68) + vec3(0.54, 0.49, 0.38) * max(light, 0.0);
  color = mix(color, ink, 0.11 * contour(levels.z) + 0.16 * contour(5.0 * levels.z));
  vec4 over = tint * texture(overlay, place.xy * frame.xy + frame.zw).r;
  color = color * (1.0 - over.a) + over.rgb * (0.72 + 0.34 * light);
  // The triangles' edges are part of the surface, since lines drawn over it would sink into steep ground.
  vec2 cell = place.xy / spacing;
  float edge = max(max(ruled(cell.x, 0.4), ruled(cell.y, 0.4)), ruled(cell.x - cell.y, 0.4));
  color = color * (1.0 - edge * wires.a) + edge * wires.rgb;
  result = vec4(mix(color, mix(lowland, highland, 0.7) * (0.72 + 0.12 * light), wall), 1);
}`;

const coverSize = 1024;

const spacingOf = ({ spacing }: HeightGrid) => (typeof spacing === 'number' ? [spacing, spacing] : spacing);

function uploadGround(gl: WebGL2RenderingContext, grid: HeightGrid) {
  const { heights, columns, rows } = grid;
  const [dx, dy] = spacingOf(grid);
  const [low, highest] = heightRange(heights);
  const high = Math.max(highest, low + 1e-6);
  const [positions, slopes, indices]: number[][] = [[], [], []];
  const rise = (before: number, after: number, apart: number) =>
    (heights[before] - heights[after]) / apart || 0;
  for (let at = 0; at < columns * rows; at++) {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const [west, east, south, north] = [column > 0, column < columns - 1, row > 0, row < rows - 1].map(
      Number,
    );
    positions.push(column * dx, row * dy, heights[at] || 0);
    slopes.push(
      rise(at - west, at + east, (west + east) * dx),
      rise(at - south * columns, at + north * columns, (south + north) * dy),
      1,
    );
    if (!east || !north) continue;
    for (const triangle of [
      [at, at + 1, at + columns + 1],
      [at, at + columns + 1, at + columns],
    ]) {
      if (triangle.every((corner) => Number.isFinite(heights[corner]))) indices.push(...triangle);
    }
  }
  const base = low - 0.12 * (high - low);
  const sides = [
    [0, 1, columns, 0, -1],
    [columns * (rows - 1), 1, columns, 0, 1],
    [0, columns, rows, -1, 0],
    [columns - 1, columns, rows, 1, 0],
  ];
  for (const [first, stride, count, outX, outY] of sides) {
    for (let step = 0; step < count; step++) {
      const [x, y, z] = positions.slice(3 * (first + step * stride), 3 * (first + step * stride) + 3);
      const top = positions.length / 3;
      positions.push(x, y, Number.isFinite(heights[first + step * stride]) ? z : base, x, y, base);
      slopes.push(outX, outY, 0, outX, outY, 0);
      if (step > 0) indices.push(top - 2, top - 1, top, top, top - 1, top + 1);
    }
  }
  const block = new Geometry(
    gl,
    [
      [Float32Array.from(positions), 3],
      [Float32Array.from(slopes), 3],
    ],
    Uint32Array.from(indices),
  );
  const rough = (high - low) / 24;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const interval = decade * ([1, 2, 5].find((multiple) => multiple * decade >= rough) ?? 10);
  return { block, levels: [low, high, interval], dispose: () => block.dispose() };
}

export class TerrainPainter {
  private readonly program: Program;
  private readonly overlay: WebGLTexture;
  private readonly target: WebGLFramebuffer;
  private overlaid?: object;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly uploads: Uploads,
    private readonly strokes: Renderer,
  ) {
    this.program = new Program(gl, vertex, fragment);
    this.overlay = createTexture(gl, gl.LINEAR);
    this.target = gl.createFramebuffer();
  }

  /** Fills the overlay, a map of what is tinted. It changes the viewport, so it runs before a scene is painted. */
  prepare({ grid, cover, mask }: TerrainCommand): void {
    const { gl } = this;
    const source = cover?.triangles ?? mask?.values;
    if (!source || source === this.overlaid) return;
    this.overlaid = source;
    const [width, height] = cover ? [coverSize, coverSize] : [grid.columns, grid.rows];
    const bytes = cover ? null : (mask?.values.map((value) => value && 255) ?? null);
    gl.bindTexture(gl.TEXTURE_2D, this.overlay);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, width, height, 0, gl.RED, gl.UNSIGNED_BYTE, bytes);
    gl.bindTexture(gl.TEXTURE_2D, null);
    if (!cover) return;
    const [dx, dy] = spacingOf(grid);
    const [left, bottom] = grid.origin ?? [0, 0];
    const matrix = orthographic(
      left - dx / 2,
      left + (grid.columns - 0.5) * dx,
      bottom - dy / 2,
      bottom + (grid.rows - 0.5) * dy,
    );
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.overlay, 0);
    gl.viewport(0, 0, width, height);
    this.strokes.draw(cover.triangles, { matrix, color: [1, 1, 1, 1] });
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  draw({ grid, wires, cover, mask }: TerrainCommand, { lens, palette }: Scene): void {
    const { block, levels } = this.uploads.get(grid, () => uploadGround(this.gl, grid));
    const [dx, dy] = spacingOf(grid);
    const matrix = lens.matrixAt(grid.origin);
    const { lowland, highland, ink } = palette;
    this.gl.bindTexture(this.gl.TEXTURE_2D, this.overlay);
    this.program.use().setAll({
      matrix,
      levels,
      lowland,
      highland,
      ink,
      steepness: ('target' in lens.view && lens.view.exaggeration) || 1,
      frame: [1 / (grid.columns * dx), 1 / (grid.rows * dy), 0.5 / grid.columns, 0.5 / grid.rows],
      spacing: [dx, dy],
      wires: wires ?? [0, 0, 0, 0],
      tint: (cover ?? mask)?.color ?? [0, 0, 0, 0],
    });
    block.draw();
  }
}
