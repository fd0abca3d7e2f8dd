import type { Batch } from '../detail/batch.js';
import { Camera, type View } from '../paint/camera.js';
import type { LineRenderer } from '../paint/renderer.js';
import type { Piece } from '../paint/visible.js';
import type { Dataset, Span } from './dataset.js';
import type { FullStyle } from './full-style.js';
import { highlighted, joinTraits, type Look, lookAt, noTraits } from './look.js';
import type { StrokeHit } from './picker.js';
import { isHidden, type Pointer, searchFor } from './query.js';
import type { Source } from './source.js';
import type { HighlightStyle } from './style.js';

export interface Highlight {
  index: number;
  style: HighlightStyle;
}

/** What a picture is shown for. `error` is how far its lines may stray, in worlds. */
export interface Frame {
  view: View;
  zoom: number;
  error: number;
  highlight?: Highlight;
}

/** The parts of the spans that hold the features numbered from `from` up to `to`. */
function between(spans: Span[], from: number, to: number): Span[] {
  return spans.flatMap(({ source, first, end, index }) => {
    const [skip, keep] = [Math.max(from - index, 0), Math.min(to - index, end - first)];
    return skip < keep ? [{ source, first: first + skip, end: first + keep, index: index + skip }] : [];
  });
}

/** Data, a style and their packed lines. One is replaced only when the next is ready to draw. */
export class Picture {
  constructor(
    readonly dataset: Dataset,
    public style: FullStyle,
    readonly batches: Map<Source, Batch>,
  ) {}

  /** False where no line is in view. */
  draw(renderer: LineRenderer, frame: Frame): boolean {
    for (const batch of this.batches.values()) {
      if (batch.isModest && !batch.isBuilding) for (const level of batch.levels) renderer.load(level);
    }
    let drawn = false;
    for (const [look, spans] of this.layers(frame)) {
      const pieces = spans.map((span) => this.pieceOf(span, look, frame.error));
      const camera: Camera = new Camera(drawn ? { ...frame.view, blank: false } : frame.view);
      drawn = renderer.draw(pieces, look, camera) || drawn;
    }
    return drawn;
  }

  /** The topmost feature that holds the pointer; failing that, the nearest within the slack. */
  pick(frame: Frame, pointer: Pointer): StrokeHit | null {
    let best: (StrokeHit & { outside: number }) | undefined;
    for (const [look, spans] of this.layers(frame)) {
      const search = searchFor(look, frame.view, pointer);
      if (!search) continue;
      const sources = [...new Set(spans.map(({ source }) => source))];
      const hits = new Map(
        sources.map((source) => {
          const batch = this.batchOf(source);
          return [source, batch.picker.pick({ ...search, error: batch.levelFor(frame.error).error })];
        }),
      );
      for (const { source, first, end, index } of spans) {
        for (const hit of hits.get(source) ?? []) {
          const { feature, outside, distance } = hit;
          if (feature < first || feature >= end || (best && outside > best.outside)) continue;
          if (isHidden(hit, frame.view, pointer)) continue;
          best = {
            feature: source.features[feature],
            featureIndex: index + feature - first,
            distance,
            outside,
          };
        }
      }
    }
    return best ? { feature: best.feature, featureIndex: best.featureIndex, distance: best.distance } : null;
  }

  private batchOf(source: Source): Batch {
    return this.batches.get(source) as Batch;
  }

  /** What is drawn in each look, from the bottom up. */
  private layers({ zoom, highlight }: Frame): [Look, Span[]][] {
    const traits = [...this.batches.values()].map((batch) => batch.traits).reduce(joinTraits, noTraits);
    const look = lookAt(zoom, this.style, traits);
    const { spans, count } = this.dataset;
    if (!highlight) return [[look, spans]];
    const { index, style } = highlight;
    return [
      [look, [...between(spans, 0, index), ...between(spans, index + 1, count)]],
      [highlighted(look, style), between(spans, index, index + 1)],
    ];
  }

  private pieceOf({ source, first, end, index }: Span, look: Look, error: number): Piece {
    const level = this.batchOf(source).levelFor(error);
    // Where both sides are packed, the features to the left come after all those to the right.
    const skip = (look.offset ?? 0) < 0 ? level.starts.length - 1 - source.features.length : 0;
    return {
      level,
      first: level.starts[skip + first],
      end: level.starts[skip + end],
      renumber: index - first,
    };
  }
}
