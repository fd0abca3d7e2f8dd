import { circumference, groundLength, scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import { chunkSize, type Job, type Level, longestSegment, rowLength, stepsPerWorld, word } from './job.js';

/** A job's points on the map. Spreading the job into this would give each a new shape, and undo the JIT's work. */
export interface Projected {
  job: Job;
  xy: Float64Array;
  /** The distance of each point along its line on the ground, in circumferences; for dashes in metres. */
  along?: Float64Array;
}

/** Points nearer than this, in worlds, would be packed as one. */
const resolution = 2 ** -39;

function mixColors(from: number, to: number, t: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const start = (from >>> shift) & 255;
    mixed |= Math.round(start + t * (((to >>> shift) & 255) - start)) << shift;
  }
  return mixed;
}

function grown(values: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * values.length);
  larger.set(values);
  return larger;
}

/** Lays lines out one after another, so that the shader finds a segment's ends and its next point side by side. */
class Packer {
  count = 0;
  places: Int32Array;
  looks?: Int32Array;
  private lookFloats?: Float32Array;
  private distance = 0;
  private readonly longest: number;

  constructor(
    private readonly job: Job,
    private readonly xy: Float64Array,
    private readonly along: Float64Array | undefined,
    private readonly error: number,
    private readonly ranks?: Float32Array,
  ) {
    this.longest = longestSegment(job, error);
    this.places = new Int32Array(4 * rowLength);
    if (job.widths || job.colors || job.heights || job.dashed) this.setLooks(new Int32Array(4 * rowLength));
  }

  addLine(line: number, feature: number): void {
    const { job, xy, ranks } = this;
    const first = job.offsets[line];
    const last = job.offsets[line + 1] - 1;
    const least = this.error * this.error;
    const start = this.count;
    this.distance = 0;
    this.addPoint(first, first, 0, xy[2 * first]);
    let previous = first;
    for (let point = first + 1; point <= last; point++) {
      if (ranks && ranks[point] <= least) continue;
      if (this.addSegment(previous, point, xy[2 * point])) previous = point;
    }

    // A ring round a pole ends a whole world from where it began.
    const gap = xy[2 * last] - xy[2 * first];
    const turns = Math.round(gap);
    const meets = Math.abs(gap - turns) < resolution && xy[2 * last + 1] === xy[2 * first + 1];
    const wanted = job.closed ?? (job.rings[line] === 1 || (meets && last - first >= 3));
    const closed = wanted && this.count - start > 1;
    if (closed) this.addSegment(previous, first, xy[2 * first] + turns);
    if (this.count - start === 1) this.repeatPoint(start, 0);
    const end = this.count - 1;
    if (closed) this.repeatPoint(start + 1, turns);

    for (let point = start; point < end; point++) {
      const opens = point === start && (!closed || job.dashed) ? word.opens : 0;
      const joins = closed || point + 1 < end ? word.joins : 0;
      this.places[4 * point + 3] |= (feature % 0xfffc) | word.segment | opens | joins;
    }
  }

  /** Adds the far end of a segment, after any points that cut it into short enough pieces. */
  private addSegment(from: number, to: number, toX: number): boolean {
    const { xy, along } = this;
    const { heights, dashed } = this.job;
    const x = xy[2 * from];
    const y = xy[2 * from + 1];
    const dx = toX - x;
    const dy = xy[2 * to + 1] - y;
    const rise = heights ? (heights[to] - heights[from]) / circumference : 0;
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length < resolution && rise === 0) return false;
    const pieces = Math.max(1, Math.ceil(length / this.longest));
    const begun = this.distance;
    let run = 0;
    if (along) run = to > from ? along[to] - along[from] : Math.hypot(groundLength(dx, y, y + dy), rise);
    else if (dashed) run = Math.hypot(length, rise * scaleFactorAt(y));
    for (let piece = 1; piece < pieces; piece++) {
      const t = piece / pieces;
      const share = along ? groundLength(t * dx, y, y + t * dy) / groundLength(dx, y, y + dy) : t;
      this.distance = begun + run * share;
      this.addPoint(from, to, t, x + t * dx);
    }
    this.distance = begun + run;
    this.addPoint(to, to, 0, toX);
    return true;
  }

  private addPoint(from: number, to: number, t: number, x: number): void {
    const { widths, colors, heights } = this.job;
    const at = this.reserve();
    const { xy, places, looks, lookFloats } = this;
    const stepsX = x * stepsPerWorld;
    const stepsY = (xy[2 * from + 1] + t * (xy[2 * to + 1] - xy[2 * from + 1])) * stepsPerWorld;
    const wholeX = Math.floor(stepsX);
    const wholeY = Math.floor(stepsY);
    places[at] = wholeX;
    places[at + 1] = wholeY;
    places[at + 2] = ((stepsX - wholeX) * 65536) | (((stepsY - wholeY) * 65536) << 16);
    if (!looks || !lookFloats) return;
    const steps = this.distance * stepsPerWorld;
    places[at + 3] = ((steps % 1) * word.distanceSteps) << word.distanceShift;
    if (colors) looks[at] = t ? mixColors(colors[from], colors[to], t) : colors[from];
    if (widths) lookFloats[at + 1] = widths[from] + t * (widths[to] - widths[from]);
    if (heights) lookFloats[at + 2] = heights[from] + t * (heights[to] - heights[from]);
    looks[at + 3] = steps;
  }

  private repeatPoint(point: number, turns: number): void {
    const at = this.reserve();
    this.places.copyWithin(at, 4 * point, 4 * point + 4);
    this.places[at] += turns * stepsPerWorld;
    this.looks?.copyWithin(at, 4 * point, 4 * point + 4);
  }

  private reserve(): number {
    if (4 * this.count === this.places.length) {
      this.places = grown(this.places);
      if (this.looks) this.setLooks(grown(this.looks));
    }
    return 4 * this.count++;
  }

  private setLooks(looks: Int32Array): void {
    this.looks = looks;
    this.lookFloats = new Float32Array(looks.buffer);
  }
}

function chunkBoxes(places: Int32Array, count: number): Float64Array {
  const boxes = new Float64Array(4 * Math.ceil(count / chunkSize));
  for (let first = 0; first < count; first += chunkSize) {
    for (let axis = 0; axis < 2; axis++) {
      let least = 2 ** 31;
      let most = -least;
      for (let point = first; point < Math.min(first + chunkSize, count); point++) {
        if (!(places[4 * point + 3] & word.segment)) continue;
        least = Math.min(least, places[4 * point + axis], places[4 * point + 4 + axis]);
        most = Math.max(most, places[4 * point + axis], places[4 * point + 4 + axis]);
      }
      boxes[(4 * first) / chunkSize + axis] = least / stepsPerWorld;
      boxes[(4 * first) / chunkSize + axis + 2] = (most + 1) / stepsPerWorld;
    }
  }
  return boxes;
}

/** Packs the points whose rank is above `error`; without ranks, all of them. */
export function pack({ job, xy, along }: Projected, error: number, ranks?: Float32Array): Level {
  const packer = new Packer(job, xy, along, error, ranks);
  const { firstLine, skipped } = job;
  for (let feature = 0; feature < skipped.length; feature++) {
    if (skipped[feature]) continue;
    for (let line = firstLine[feature]; line < firstLine[feature + 1]; line++) packer.addLine(line, feature);
  }
  const { count, places, looks } = packer;
  const texels = count <= rowLength ? count : rowLength * Math.ceil(count / rowLength);
  const trim = (values: Int32Array) => values.slice(0, 4 * texels);
  return {
    error,
    count,
    places: trim(places),
    looks: looks && trim(looks),
    boxes: chunkBoxes(places, count),
  };
}
