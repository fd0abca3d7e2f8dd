import { circumference, latitudeAt, mercatorY, scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import { type Matrix, recenter, solve, transform } from '../../gl/matrix.js';

/** What a map is showing. Places are in Web Mercator, with the world from 0 to 1. */
export interface View {
  /** A place near the middle of the picture. */
  x: number;
  y: number;
  /** CSS pixels to a world. */
  scale: number;
  /** From the flat map to clip space, in doubles; z is on the scale of x and y. */
  matrix: Matrix;
  /** From the unit sphere to clip space, and how far the map has turned into it, from 0 to 1. */
  globe?: { matrix: Matrix; amount: number };
  /** Whether the world repeats to the east and west. */
  repeats: boolean;
  /** The viewport, in device pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  /** The depth range that is set. Without it the context is asked, which waits for the GPU. */
  depthRange?: ArrayLike<number>;
  /** Whether the framebuffer is empty, and for this layer alone. */
  blank?: boolean;
}

export type Box = [left: number, top: number, right: number, bottom: number];

const corners = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const toward = (from: number[], to: number[], t: number) => from.map((at, axis) => at + t * (to[axis] - at));

function unproject(matrix: Matrix, ...clip: number[]): number[] {
  const [x, y, z, w] = solve(matrix, clip);
  return [x / w, y / w, z / w];
}

/**
 * A view in local pixels: CSS pixels east, south and up from the view's own place. The shaders work in these,
 * so their numbers stay small at every zoom.
 */
export class Camera {
  readonly flat: number[];
  /** From local pixels on the sphere, which touches the flat map at the view's place. */
  readonly round?: number[];
  /** The globe's radius, and one metre of height, in local pixels. */
  readonly radius: number;
  readonly meter: number;
  /** The eye, in radii from the globe's centre. */
  readonly eye: number[] = [0, 0, 0];

  constructor(readonly view: View) {
    const { x, y, scale, globe } = view;
    this.flat = recenter(view.matrix, x, y, 1 / scale);
    this.radius = (scale * scaleFactorAt(y)) / (2 * Math.PI);
    this.meter = (scale * scaleFactorAt(y)) / circumference;
    if (!globe) return;
    const [longitude, latitude] = [2 * Math.PI * (x - 0.5), (latitudeAt(y) * Math.PI) / 180];
    const [sinX, cosX] = [Math.sin(longitude), Math.cos(longitude)];
    const [sinY, cosY] = [Math.sin(latitude), Math.cos(latitude)];
    const axis = (a: number, b: number, c: number) =>
      transform(globe.matrix, a, b, c, 0).map((value) => value / this.radius);
    this.round = [
      ...axis(cosX, 0, -sinX),
      ...axis(sinX * sinY, -cosY, cosX * sinY),
      ...axis(sinX * cosY, sinY, cosX * cosY),
      ...transform(globe.matrix, sinX * cosY, sinY, cosX * cosY, 1),
    ];
    this.eye = this.inRadii(unproject(this.round, 0, 0, 1, 0));
  }

  /** Device pixels to a local pixel at w = 1, measured across the line of sight. */
  get focalLength(): number {
    const matrix = this.round ?? this.flat;
    const [across, ahead] = [0, 3].map((row) => [matrix[row], matrix[4 + row], matrix[8 + row]]);
    const squared = dot(across, across) - dot(across, ahead) ** 2 / (dot(ahead, ahead) || 1);
    return (Math.sqrt(squared) * this.view.width) / 2;
  }

  /** Whether a pixel is the same size all over the map. */
  get isLevel(): boolean {
    const { flat } = this;
    return !this.round && (Math.abs(flat[3]) + Math.abs(flat[7])) * this.view.width < 1e-6 * flat[15];
  }

  /** A place on the map, and a height in metres, in clip space. The vertex shader does the same. */
  project(x: number, y: number, height: number): number[] {
    const { view } = this;
    const flat = transform(
      this.flat,
      (x - view.x) * view.scale,
      (y - view.y) * view.scale,
      height * this.meter,
      1,
    );
    if (!view.globe) return flat;
    const [longitude, latitude] = [2 * Math.PI * (x - 0.5), (latitudeAt(y) * Math.PI) / 180];
    const lift = 1 + (2 * Math.PI * height) / circumference;
    const [out, up] = [lift * Math.cos(latitude), lift * Math.sin(latitude)];
    const round = transform(view.globe.matrix, out * Math.sin(longitude), up, out * Math.cos(longitude), 1);
    return toward(flat, round, view.globe.amount);
  }

  /** Bounds what can be seen between two heights, through the whole viewport or these points of clip space. */
  footprint(lowest: number, highest: number, through = corners): Box {
    if (this.round) return this.roundFootprint(this.round, highest, through);
    if (this.isLevel && lowest === 0 && highest === 0 && through === corners) return this.levelFootprint();
    return this.flatFootprint(lowest * this.meter, highest * this.meter, through);
  }

  /** The ground reaches the screen by an affine map, whose inverse takes the viewport to a parallelogram. */
  private levelFootprint(): Box {
    const { flat, view } = this;
    const toWorlds = 1 / ((flat[0] * flat[5] - flat[1] * flat[4]) * view.scale);
    const x = view.x + (flat[4] * flat[13] - flat[5] * flat[12]) * toWorlds;
    const y = view.y + (flat[1] * flat[12] - flat[0] * flat[13]) * toWorlds;
    const halfX = (Math.abs(flat[4]) + Math.abs(flat[5])) * Math.abs(flat[15] * toWorlds);
    const halfY = (Math.abs(flat[0]) + Math.abs(flat[1])) * Math.abs(flat[15] * toWorlds);
    return [x - halfX, y - halfY, x + halfX, y + halfY];
  }

  private inRadii([x, y, z]: number[]): number[] {
    return [x / this.radius, y / this.radius, z / this.radius + 1];
  }

  private flatFootprint(low: number, high: number, through: number[][]): Box {
    const { x, y, scale } = this.view;
    const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
    const addEdge = (from: number[], to: number[]) => {
      const rise = to[2] - from[2] || Number.MIN_VALUE;
      const [a, b] = [(low - from[2]) / rise, (high - from[2]) / rise];
      const [enter, exit] = [Math.max(0, Math.min(a, b)), Math.min(1, Math.max(a, b))];
      for (const t of enter <= exit ? [enter, exit] : []) {
        const [east, south] = toward(from, to, t);
        box[0] = Math.min(box[0], x + east / scale);
        box[1] = Math.min(box[1], y + south / scale);
        box[2] = Math.max(box[2], x + east / scale);
        box[3] = Math.max(box[3], y + south / scale);
      }
    };
    const [near, far] = [-1, 1].map((z) => through.map(([a, b]) => unproject(this.flat, a, b, z, 1)));
    for (let corner = 0; corner < 4; corner++) {
      addEdge(near[corner], far[corner]);
      addEdge(near[corner], near[(corner + 1) % 4]);
      addEdge(far[corner], far[(corner + 1) % 4]);
    }
    return box;
  }

  /** A cap about the view's place, out to the farthest corner; or past the horizon, where the sky is in view. */
  private roundFootprint(round: number[], highest: number, through: number[][]): Box {
    const { eye, view } = this;
    const fromMiddle = ([east, south, up]: number[]) => Math.atan2(Math.hypot(east, south), up);
    const dip = (distance: number) => Math.acos(Math.min(1, 1 / distance));
    const horizon = fromMiddle(eye) + dip(Math.hypot(...eye)) + dip(1 + (highest * this.meter) / this.radius);
    const reaches = through.map(([a, b]) => {
      const ahead = this.inRadii(unproject(round, a, b, 0.99, 1));
      const ray = ahead.map((at, axis) => at - eye[axis]);
      const root = Math.sqrt(dot(eye, ray) ** 2 - dot(ray, ray) * (dot(eye, eye) - 1));
      const t = (-dot(eye, ray) - root) / dot(ray, ray);
      return t > 0 ? fromMiddle(toward(eye, ahead, t)) : horizon;
    });
    const angle = 1.1 * Math.max(...reaches, highest > 0 ? fromMiddle(eye) : 0);
    const [latitude, degrees] = [latitudeAt(view.y), (angle * 180) / Math.PI];
    const holdsPole = Math.abs(latitude) + degrees >= 90;
    const half = holdsPole ? 0.5 : Math.asin(Math.sin(angle) * scaleFactorAt(view.y)) / (2 * Math.PI);
    const [north, south] = [Math.min(90, latitude + degrees), Math.max(-90, latitude - degrees)];
    return [view.x - half, mercatorY(north), view.x + half, mercatorY(south)];
  }
}
