// A layer's features as spans of sources that never change. An update reads only its own features, into a
// source of their own, and splices that in; so what was packed for the other sources stays good.

import type { Source } from './source.js';
import type { AnyFeature } from './style.js';

/** The features of a source from `first` up to `end`. The first of them is number `index` in the layer. */
export interface Span {
  source: Source;
  first: number;
  end: number;
  index: number;
}

type Unnumbered = Omit<Span, 'index'>;

/** Each source has textures of its own, and each span costs a draw call. Past these, they are merged. */
const [mostSources, mostSpans] = [8, 256];

const indicesById = new WeakMap<Source, Map<unknown, number[]>>();

const hasId = (feature: AnyFeature) => feature?.id !== undefined && feature.id !== null;

function indicesOf(source: Source, id: unknown): number[] {
  let indices = indicesById.get(source);
  if (!indices) {
    indices = new Map();
    for (const [index, feature] of source.features.entries()) {
      if (hasId(feature) && !indices.get(feature.id)?.push(index)) indices.set(feature.id, [index]);
    }
    indicesById.set(source, indices);
  }
  return indices.get(id) ?? [];
}

const pointAt = ({ offsets, firstLine }: Source, feature: number) => offsets[firstLine[feature]];
const sizeOf = ({ source, first, end }: Unnumbered) =>
  pointAt(source, end) - pointAt(source, first) + end - first;
const allOf = (source: Source): Unnumbered => ({ source, first: 0, end: source.features.length });

/** One source with the features of all these spans, in order. */
function concatenate(spans: Unnumbered[]): Source {
  const total = (count: (source: Source, feature: number) => number) =>
    spans.reduce((sum, { source, first, end }) => sum + count(source, end) - count(source, first), 0);
  const [lines, points] = [total((source, feature) => source.firstLine[feature]), total(pointAt)];
  const joined: Source = {
    features: spans.flatMap(({ source, first, end }) => source.features.slice(first, end)),
    firstLine: new Uint32Array(total((_, feature) => feature) + 1),
    offsets: new Uint32Array(lines + 1),
    rings: new Uint8Array(lines),
    coords: new Float64Array(2 * points),
    heights: spans.some(({ source }) => source.heights) ? new Float32Array(points) : undefined,
    travel: 0,
  };
  let [feature, line, point] = [0, 0, 0];
  for (const { source, first, end } of spans) {
    const [fromLine, toLine] = [source.firstLine[first], source.firstLine[end]];
    const [from, to] = [source.offsets[fromLine], source.offsets[toLine]];
    joined.rings.set(source.rings.subarray(fromLine, toLine), line);
    joined.coords.set(source.coords.subarray(2 * from, 2 * to), 2 * point);
    if (source.heights) joined.heights?.set(source.heights.subarray(from, to), point);
    // Travel only decides which thread packs a source, so its share of the whole is near enough.
    joined.travel += to > from ? (source.travel * 2 * (to - from)) / source.coords.length : 0;
    for (let at = first + 1; at <= end; at++)
      joined.firstLine[++feature] = line + source.firstLine[at] - fromLine;
    for (let at = fromLine + 1; at <= toLine; at++)
      joined.offsets[++line] = point + source.offsets[at] - from;
    point += to - from;
  }
  return joined;
}

/**
 * The sources to make one of: the smallest, where there are too many, and any that is mostly replaced. A source
 * joins in only when the others add up to its size, so a point is copied a logarithmic number of times.
 */
function sourcesToMerge(spans: Span[]): Set<Source> {
  const sizes = new Map<Source, number>();
  for (const span of spans) sizes.set(span.source, (sizes.get(span.source) ?? 0) + sizeOf(span));
  if (spans.length > mostSpans) return new Set(sizes.keys());
  const merged = new Set<Source>();
  let sum = 0;
  for (const [source, size] of [...sizes].sort((a, b) => a[1] - b[1])) {
    const isSmall = sizes.size > mostSources && (merged.size < 2 || size <= sum);
    if (!isSmall && 2 * size >= sizeOf(allOf(source))) continue;
    merged.add(source);
    sum += size;
  }
  return merged;
}

export class Dataset {
  readonly spans: Span[] = [];
  readonly count: number = 0;
  private joined?: Source;

  static of(source: Source): Dataset {
    return new Dataset([allOf(source)]);
  }

  private constructor(spans: Unnumbered[]) {
    for (const { source, first, end } of spans) {
      if (first === end) continue;
      const last = this.spans.at(-1);
      if (last?.source === source && last.end === first) last.end = end;
      else this.spans.push({ source, first, end, index: this.count });
      this.count += end - first;
    }
  }

  /** All the features as one source. After an update this copies them, once. */
  get whole(): Source {
    const [only] = this.spans;
    const isWhole = this.spans.length === 1 && this.count === only.source.features.length;
    this.joined ??= isWhole ? only.source : concatenate(this.spans);
    return this.joined;
  }

  /** The layer's number for a feature of a source, or nothing where that was replaced or removed. */
  indexOf(source: Source, feature: number): number | undefined {
    const span = this.spans.find(
      (span) => span.source === source && span.first <= feature && feature < span.end,
    );
    return span && span.index + feature - span.first;
  }

  /** Also gives the numbers that the removed features had. */
  update(added: Source, removedIds: unknown[]): { dataset: Dataset; removed: number[] } {
    const gone = new Set(removedIds);
    const ids = new Set([...gone, ...added.features.filter(hasId).map(({ id }) => id)]);
    const struck = new Map<Source, [index: number, id: unknown][]>();
    for (const { source } of this.spans) {
      if (struck.has(source)) continue;
      const found = [...ids].flatMap((id) =>
        indicesOf(source, id).map((index): [number, unknown] => [index, id]),
      );
      struck.set(
        source,
        found.sort((a, b) => b[0] - a[0]),
      );
    }

    // Of added features that share an id, the last counts.
    const replacementFor = (id: unknown) => indicesOf(added, id).at(-1);
    const placed = new Set<number>();
    const spans: Unnumbered[] = [];
    const removed: number[] = [];
    const place = (feature: number) => {
      placed.add(feature);
      spans.push({ source: added, first: feature, end: feature + 1 });
    };
    for (const { source, first, end, index } of this.spans) {
      // A source's spans are in the order of its features, so its list is used up from one end.
      const pending = struck.get(source) ?? [];
      let from = first;
      while (pending.length > 0 && pending[pending.length - 1][0] < end) {
        const [feature, id] = pending.pop() as [number, unknown];
        if (feature < first) continue;
        spans.push({ source, first: from, end: feature });
        from = feature + 1;
        const replacement = gone.has(id) ? undefined : replacementFor(id);
        if (replacement === undefined || placed.has(replacement)) removed.push(index + feature - first);
        else place(replacement);
      }
      spans.push({ source, first: from, end });
    }
    for (const [index, feature] of added.features.entries()) {
      if (!placed.has(index) && (!hasId(feature) || replacementFor(feature.id) === index)) place(index);
    }
    return { dataset: new Dataset(spans), removed };
  }

  /** The same features in few enough sources and spans, and with each source's spans in its own order. */
  compacted(): Dataset {
    const merged = sourcesToMerge(this.spans);
    const ends = new Map<Source, number>();
    for (const { source, first, end } of this.spans) {
      if (first < (ends.get(source) ?? 0)) merged.add(source);
      ends.set(source, end);
    }
    if (merged.size === 0) return this;
    const joined = concatenate(this.spans.filter(({ source }) => merged.has(source)));
    let next = 0;
    const spans = this.spans.map((span) => {
      if (!merged.has(span.source)) return span;
      const first = next;
      next += span.end - span.first;
      return { source: joined, first, end: next };
    });
    return new Dataset(spans);
  }
}
