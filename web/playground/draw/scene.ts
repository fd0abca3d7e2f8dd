import type { Vec2 } from 'raystroke';
import type { Bounds, Lens } from '../figure/camera.js';
import type {
  Command,
  HeightGrid,
  KernelTriangles,
  MeshData,
  Pixels,
  Rgba,
  StrokeCommand,
} from './commands.js';
import type { Color, Palette, Rgb } from './palette.js';
import { type BoxShape, boxCorners, boxEdges, boxFaces, circlePoints, sphereFaces } from './shapes.js';

/** Two or three world coordinates. Anything with a coordinate that is not finite is left out of the picture. */
export type Point = ArrayLike<number>;

export interface Paint {
  color?: Color | Rgb;
  opacity?: number;
}

export interface LineStyle extends Paint {
  /** In CSS pixels. Default 2. */
  width?: number;
  dashed?: boolean;
  /** In 3D, how much of the line shows through what hides it. Default 0.25. */
  through?: number;
}

export interface ShapeStyle extends LineStyle {
  /** The opacity of the inside. Default 0.15. A `width` of 0 leaves out the outline. */
  fill?: number;
}

export interface LabelStyle {
  color?: Color;
  /** Pixels right and down from the point; the text leans away in that direction. Default: above it. */
  offset?: Vec2;
  small?: boolean;
}

/** A shape by which the reader drags the inputs that it `moves`. The outline is in pixels of the canvas. */
export interface Grip {
  moves: string[];
  outline: Vec2[];
  closed: boolean;
}

/** One view's picture. A flat scene paints in the order of the calls; a 3D one sorts by depth. */
export class Scene {
  readonly commands: Command[] = [];
  readonly grips: Grip[] = [];
  readonly labels: (Required<LabelStyle> & { at: Vec2; text: string })[] = [];

  constructor(
    readonly lens: Lens,
    readonly palette: Palette,
  ) {}

  /** The size of a CSS pixel in world units. */
  get pixel(): number {
    return this.lens.pixel;
  }

  /** The part of a flat world that is on show. */
  get bounds(): Bounds {
    const { x, y, width, height } = this.lens.rect;
    const [low, high] = [this.lens.ray([x, y + height]).origin, this.lens.ray([x + width, y]).origin];
    return [low[0], low[1], high[0], high[1]];
  }

  line(points: readonly Point[], style: LineStyle & { closed?: boolean } = {}): void {
    let travelled = 0;
    for (let at = 1; at < points.length + (style.closed && points.length > 2 ? 1 : 0); at++) {
      const [from, to] = [points[at - 1], points[at % points.length]];
      this.segment(from, to, style, travelled);
      if (!style.dashed) continue;
      const [a, b] = [this.lens.project(from), this.lens.project(to)];
      travelled += Math.hypot(b[0] - a[0], b[1] - a[1]) || 0;
    }
  }

  /** Lines in the kernel's flat layout, as `drape` and `offset` return them. */
  lines(
    { coords, offsets, stride = 2 }: { coords: Point; offsets: Point; stride?: number },
    style?: LineStyle,
  ): void {
    for (let line = 0; line + 1 < offsets.length; line++) {
      const points = Array.from({ length: offsets[line + 1] - offsets[line] }, (_, at) => {
        const first = (offsets[line] + at) * stride;
        return [coords[first], coords[first + 1], stride === 3 ? coords[first + 2] : 0];
      });
      this.line(points, style);
    }
  }

  arrow(from: Point, to: Point, style: LineStyle = {}): void {
    const { lens } = this;
    this.segment(from, to, style);
    const [tail, tip] = [lens.project(from), lens.project(to)];
    const size = Math.min(5 + 2.5 * (style.width ?? 2), Math.hypot(tip[0] - tail[0], tip[1] - tail[1]) / 2);
    const { origin } = lens.ray(tip);
    const depth = lens.solid ? Math.hypot(...origin.map((value, axis) => (to[axis] ?? 0) - value)) : 1;
    for (const spread of [-0.42, 0.42]) {
      const angle = Math.atan2(tail[1] - tip[1], tail[0] - tip[0]) + spread;
      const ray = lens.ray([tip[0] + size * Math.cos(angle), tip[1] + size * Math.sin(angle)]);
      const barb = ray.origin.map((value, axis) => value + depth * ray.direction[axis]);
      this.segment(to, barb, { ...style, dashed: false });
    }
  }

  /** `radius` is in pixels. */
  dot(
    at: Point,
    { radius = 4.5, hollow = false, ...style }: LineStyle & { radius?: number; hollow?: boolean } = {},
  ): void {
    const paper = { ...style, color: 'paper' as const };
    if (radius >= 4) this.segment(at, at, { ...paper, width: 2 * radius + 3 });
    this.segment(at, at, { ...style, width: 2 * radius });
    if (hollow) this.segment(at, at, { ...paper, width: 2 * radius - 4 });
  }

  /** A convex polygon. */
  polygon(points: readonly Point[], style: ShapeStyle = {}): void {
    this.face(points, style);
    this.line(points, { width: 1.5, ...style, closed: true });
  }

  /** A rectangle or a box, upright or turned. */
  box(box: BoxShape, style: ShapeStyle = {}): void {
    const corners = boxCorners(box);
    const faces = boxFaces
      .slice(0, corners.length === 4 ? 1 : 6)
      .map((face) => face.map((at) => corners[at]));
    if (corners.length === 4) this.polygon(faces[0], style);
    else {
      for (const face of faces) this.face(face, style);
      for (const [from, to] of boxEdges) this.segment(corners[from], corners[to], { width: 1.5, ...style });
    }
  }

  circle(center: Point, radius: number, style?: ShapeStyle): void {
    this.polygon(circlePoints(center, radius), style);
  }

  sphere(center: Point, radius: number, style: ShapeStyle = {}): void {
    for (const face of sphereFaces(center, radius)) this.face(face, { fill: 1, ...style });
  }

  /** Graph paper: behind a flat scene, or on the floor of a 3D one at the height `level`. */
  grid(spacing: number, level = 0): void {
    const { view, center, zoom } = this.lens;
    const orbit = 'target' in view ? view : undefined;
    const reach = (orbit?.radius ?? 0) / zoom;
    const yUp = orbit?.up === 'y';
    let step = spacing;
    while (step < 8 * this.pixel) step *= 10;
    const around = [center[0], center[yUp ? 2 : 1]].map((value) => Math.round(value / step) * step);
    const half = Math.ceil(reach / step) * step;
    const bounds = orbit
      ? [around[0] - half, around[1] - half, around[0] + half, around[1] + half]
      : this.bounds;
    const place = (a: number, b: number) => (yUp ? [a, level, b] : [a, b, level]);
    const style = { color: 'grid', width: 1, through: 0 } as const;
    for (const axis of [0, 1]) {
      const first = Math.ceil(bounds[axis] / step - 1e-6);
      for (let count = 0; count < 500 && first + count <= bounds[axis + 2] / step + 1e-6; count++) {
        const at = (first + count) * step;
        if (axis === 0) this.segment(place(at, bounds[1]), place(at, bounds[3]), style);
        else this.segment(place(bounds[0], at), place(bounds[2], at), style);
      }
    }
  }

  /**
   * What `stroke` or `triangulate` returned, drawn by raystroke/webgl. Where triangles overlap, a translucent colour
   * blends twice. `upTo` draws only that many of the indices; `widen` adds to the half width of a stroke with normals.
   */
  triangles(
    triangles: KernelTriangles,
    style: Paint & { wireframe?: boolean; overdraw?: boolean; upTo?: number; widen?: number } = {},
  ): void {
    const { palette } = this;
    const { color = triangles.colors ? undefined : 'blue', opacity = 1 } = style;
    const range = [0, style.upTo ?? triangles.indices.length] as const;
    const draw = (options: StrokeCommand['options']) =>
      this.commands.push({ kind: 'stroke', triangles, options: { range, widen: style.widen, ...options } });
    if (style.overdraw) draw({ view: 'overdraw' });
    else draw({ color: color && [...(typeof color === 'string' ? palette[color] : color), 1], opacity });
    if (style.wireframe)
      draw({ view: 'wireframe', color: style.overdraw ? '#1c2028' : [...palette.ink, 1], opacity: 0.55 });
  }

  /** A lit mesh. It is uploaded once for each `mesh` object, so keep the object between frames. */
  mesh(mesh: MeshData, style: Paint & { wireframe?: boolean } = {}): void {
    const color = this.rgba({ color: mesh.colors ? [1, 1, 1] : 'faint', ...style });
    this.commands.push({
      kind: 'mesh',
      mesh,
      color,
      wires: style.wireframe ? this.rgba({ opacity: 0.35 }) : undefined,
    });
  }

  /** Shaded ground with contours. `cover` lays flat triangles on it; `mask` tints the samples whose value is 1. */
  terrain(
    grid: HeightGrid,
    {
      wireframe,
      cover,
      mask,
    }: {
      wireframe?: boolean;
      cover?: Paint & { triangles: KernelTriangles };
      mask?: Paint & { values: Uint8Array };
    } = {},
  ): void {
    this.commands.push({
      kind: 'terrain',
      grid,
      wires: wireframe ? this.rgba({ opacity: 0.3 }) : undefined,
      cover: cover && { triangles: cover.triangles, color: this.rgba(cover) },
      mask: mask && { values: mask.values, color: this.rgba(mask) },
    });
  }

  /** Unsmoothed pixels over a rectangle of the xy plane. */
  image(pixels: Pixels, bounds: Bounds): void {
    this.commands.push({ kind: 'image', pixels, bounds });
  }

  /** `text` is markup, so `$e_1$` is typeset. */
  label(at: Point, text: string, { color = 'ink', offset = [0, -12], small = false }: LabelStyle = {}): void {
    this.labels.push({ at: this.lens.project(at), text, color, offset, small });
  }

  /** Draws nothing, but lets a line, or with `closed` a convex shape, drag the named points and paths together. */
  grip(moves: string[], outline: readonly Point[], { closed = false } = {}): void {
    this.grips.push({ moves, outline: outline.map((point) => this.lens.project(point)), closed });
  }

  private rgba({ color = 'ink', opacity = 1 }: Paint): Rgba {
    const [red, green, blue] = typeof color === 'string' ? this.palette[color] : color;
    return [red * opacity, green * opacity, blue * opacity, opacity];
  }

  private relative(point: Point): number[] {
    const { center, solid } = this.lens;
    return [point[0] - center[0], point[1] - center[1], solid ? (point[2] ?? 0) - center[2] : 0];
  }

  private segment(from: Point, to: Point, style: LineStyle, travelled = 0): void {
    const { width = 2, dashed = false, through = 0.25 } = style;
    const [a, b] = [this.relative(from), this.relative(to)];
    if (width <= 0 || !Number.isFinite(Math.fround(a[0] + a[1] + a[2] + b[0] + b[1] + b[2]))) return;
    const last = this.lens.solid
      ? this.commands.findLast(({ kind }) => kind === 'lines')
      : this.commands.at(-1);
    const data = last?.kind === 'lines' ? last.data : [];
    if (data.length === 0) this.commands.push({ kind: 'lines', data });
    data.push(...a, width, ...b, through, ...this.rgba(style), Number(dashed), travelled, 0, 0);
  }

  private face(points: readonly Point[], { color, opacity = 1, fill = 0.15 }: ShapeStyle): void {
    const corners = points.map((point) => this.relative(point));
    if (fill <= 0 || corners.length < 3 || !corners.flat().every(Number.isFinite)) return;
    const paint = this.rgba({ color, opacity: fill * opacity });
    const opaque = paint[3] >= 1;
    const last = this.commands.at(-1);
    const data = last?.kind === 'fill' && last.opaque === opaque ? last.data : [];
    if (data.length === 0) this.commands.push({ kind: 'fill', data, opaque });
    for (let at = 2; at < corners.length; at++) {
      data.push(...corners[0], ...paint, ...corners[at - 1], ...paint, ...corners[at], ...paint);
    }
  }
}
