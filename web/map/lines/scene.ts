import { circumference } from '../../../wasm/src/geo/mercator.js';
import { loadMapKernel } from '../../../wasm/src/map/init.js';
import { invalid } from '../../../wasm/src/runtime/errors.js';
import type { Kernel, MapFunctions } from '../../../wasm/src/runtime/kernel.js';
import { readOptions } from '../../../wasm/src/runtime/options.js';
import type { Gl } from '../../gl/program.js';
import { Batch } from '../detail/batch.js';
import type { View } from '../paint/camera.js';
import { LineRenderer } from '../paint/renderer.js';
import { Dataset } from './dataset.js';
import { completeHighlight, completeStyle, type FullStyle, functionNames, packsAlike } from './full-style.js';
import type { StrokeHit } from './picker.js';
import { type Frame, type Highlight, Picture } from './picture.js';
import type { Pointer } from './query.js';
import { featureProblem, listFeatures, readSource, type Source, type StrokeProblem } from './source.js';
import { type AnyFeature, type DataChanges, type HighlightStyle, type StrokeStyle, show } from './style.js';
import { evaluate } from './values.js';

/** What a scene needs from the map that shows it. */
export interface Host {
  /**
   * CSS pixels to a world where the map is largest on the screen, the zoom in the library's own numbering, the
   * pixel ratio, and whether it is a globe.
   */
  detail(): { scale: number; zoom: number; pixelRatio: number; curved: boolean };
  /** Asks for a frame. `changed` is false where the last one would do. */
  repaint(changed: boolean): void;
  /** The terrain's height under each vertex, where the lines must follow it and are not draped. */
  groundHeights?(source: Source): Float32Array | undefined;
}

/** How far a thinned line may stray: by default, in device pixels, and whatever its `tolerance`, in CSS pixels. */
const [allowedPixels, mostPixels] = [0.3, 1];

/** All of a map layer that does not depend on the map library: its data, style, detail, drawing and picking. */
export class StrokeScene {
  style: FullStyle;
  private given: StrokeStyle;
  private dataset = Dataset.of(readSource([], () => {}));
  private highlight?: Highlight;
  private host?: Host;
  private kernel?: Kernel<MapFunctions>;
  private renderer?: LineRenderer;
  private shown?: Picture;
  private coming?: Picture;
  /** Counts the changes that need packing; `settled` is the last that was shown, or that failed. */
  private revision = 0;
  private settled = 0;
  private isBusy = false;
  /** Whether the batches on the screen are no good for the next picture, even where their data is the same. */
  private repacks = true;
  private packedCurved = false;
  private waiting: { revision: number; resolve(): void }[] = [];
  private drawFailed = false;

  /** Throws on a bad style. Faults in the data go to `report`, later, so that a listener can be added first. */
  constructor(
    call: string,
    data: unknown,
    style: StrokeStyle,
    private readonly report: (problem: StrokeProblem) => void,
  ) {
    this.style = completeStyle(call, requireObject(call, 'the style', style));
    this.given = { ...style };
    this.setData(data);
    this.requestRebuild();
  }

  /** The current features and their lines. */
  get source(): Source {
    return this.dataset.whole;
  }

  setData(data: unknown): void {
    try {
      const features = listFeatures(data);
      this.dataset = Dataset.of(
        readSource(features, (index, cause) => this.reportFault(features[index], index, cause)),
      );
      this.requestRebuild();
    } catch (error) {
      this.reportLater({ error: error as Error });
    }
  }

  updateData(changes: DataChanges): void {
    const { add, remove } = readChanges(changes);
    const faults = new Map<number, unknown>();
    const added = readSource(add, (index, cause) => faults.set(index, cause));
    const { dataset, removed } = this.dataset.update(added, remove);
    for (const [feature, cause] of faults) {
      const index = dataset.indexOf(added, feature);
      if (index !== undefined) this.reportFault(add[feature], index, cause);
    }
    this.dataset = dataset.compacted();
    if (this.highlight) {
      const { index, style } = this.highlight;
      const moved = index - removed.filter((gone) => gone < index).length;
      this.highlight = removed.includes(index) ? undefined : { index: moved, style };
    }
    this.requestRebuild();
  }

  setStyle(changes: StrokeStyle): void {
    const given = { ...this.given, ...requireObject('setStyle', 'the style', changes) };
    const style = completeStyle('setStyle', given);
    // The same function may give new answers.
    const asksAgain = functionNames.some((name) => typeof changes[name] === 'function');
    if (asksAgain || !packsAlike(style, this.style)) {
      this.repacks = true;
      this.requestRebuild();
    }
    this.given = given;
    this.style = style;
    for (const picture of [this.shown, this.coming]) {
      if (picture && packsAlike(style, picture.style)) picture.style = style;
    }
    this.host?.repaint(true);
  }

  setHighlight(index: number | null, style?: HighlightStyle): void {
    const { count } = this.dataset;
    const clears = index === null || index === undefined;
    if (!clears && !(Number.isInteger(index) && index >= 0 && index < count)) {
      invalid(
        'setHighlight',
        `featureIndex is ${show(index)}; expected null, or a whole number below ${count}`,
      );
    }
    this.highlight = clears ? undefined : { index, style: completeHighlight(style) };
    this.host?.repaint(true);
  }

  attach(host: Host): void {
    this.host = host;
    this.invalidate();
  }

  /** Frees everything but the data and the style, and lets go of whoever waits for `ready`. */
  detach(): void {
    this.discard(this.shown);
    this.discard(this.coming);
    this.releaseContext();
    this.host = this.shown = this.coming = undefined;
    for (const { resolve } of this.waiting.splice(0)) resolve();
  }

  /** Frees what is on the GPU; the next draw puts it back. */
  releaseContext(): void {
    for (const batch of this.shown?.batches.values() ?? []) this.unload(batch);
    this.renderer?.release();
    this.renderer = undefined;
  }

  /** Resolves at the end of the first frame that shows the current data and style, or later ones, in enough detail. */
  ready(): Promise<void> {
    return new Promise((resolve) => {
      this.waiting.push({ revision: this.revision, resolve });
      if (this.settled === this.revision) this.host?.repaint(false);
    });
  }

  /** Whether the lines now on the screen are at heights of their own. */
  get inAir(): boolean {
    return (this.shown ?? this).style.altitude !== 'ground';
  }

  /** `largestScale` limits the detail, for a target that is coarser than the screen. False: nothing to show. */
  draw(gl: Gl, view: View, largestScale?: number): boolean {
    const { shown, kernel } = this;
    if (!shown || !kernel || gl.isContextLost() || view.width * view.height === 0) return false;
    if (this.renderer?.gl !== gl || !this.renderer.isUsable) this.releaseContext();
    try {
      this.renderer ??= LineRenderer.acquire(gl, kernel.functions.mapFormat);
      return shown.draw(this.renderer, this.frameFor(view, largestScale));
    } catch (error) {
      // The map's own frame must go on, and one report is enough.
      if (!this.drawFailed) this.reportLater({ error: error as Error });
      this.drawFailed = true;
      return false;
    }
  }

  /** The host calls this after each frame in which the layer had its turn. */
  finishFrame(): void {
    if (this.shown && !this.packedCurved && !this.isBusy && this.host?.detail().curved) this.invalidate();
    const allowed = this.allowedError();
    const building = [...(this.shown?.batches.values() ?? [])].filter((batch) => batch.isBuilding);
    // Unless later changes have overtaken it, a wait lasts until a modest layer has nothing more to upload.
    const isLast = this.waiting[0]?.revision === this.revision;
    const awaited = building.filter((batch) => batch.finestError > allowed || (isLast && batch.isModest));
    for (const batch of awaited) batch.hurry();
    if (awaited.length > 0) return;
    while (this.waiting[0]?.revision <= this.settled) this.waiting.shift()?.resolve();
  }

  pick(view: View, pointer: Pointer): StrokeHit | null {
    return this.shown?.pick(this.frameFor(view), pointer) ?? null;
  }

  /** Has all the lines packed again, because the map has changed under them. Whoever waits, waits for that. */
  invalidate(): void {
    this.repacks = true;
    this.requestRebuild();
    for (const waiter of this.waiting) waiter.revision = this.revision;
  }

  private readonly reportLater = (problem: StrokeProblem) => queueMicrotask(() => this.report(problem));

  private reportFault(feature: AnyFeature, index: number, cause: unknown): void {
    this.reportLater(featureProblem(feature, index, cause));
  }

  private frameFor(view: View, largestScale?: number): Frame {
    const zoom = this.host?.detail().zoom ?? 0;
    return { view, zoom, error: this.allowedError(largestScale), highlight: this.highlight };
  }

  /** In worlds. */
  private allowedError(largestScale = Infinity): number {
    const { scale = 1, pixelRatio = 1 } = this.host?.detail() ?? {};
    const { tolerance, widthUnits } = this.style;
    if (tolerance !== undefined) {
      return Math.min(mostPixels / scale, tolerance / (widthUnits === 'meters' ? circumference : scale));
    }
    return allowedPixels / Math.min(largestScale, scale * Math.min(Math.max(pixelRatio, 1), 2));
  }

  /** The work starts once the caller has made all its changes. */
  private requestRebuild(): void {
    this.revision++;
    queueMicrotask(() => this.rebuild());
  }

  /** A build that is under way is finished and shown first, so that a stream of changes starves none. */
  private async rebuild(): Promise<void> {
    if (this.settled === this.revision || this.isBusy || !this.host) return;
    this.isBusy = true;
    let { revision } = this;
    try {
      this.kernel ??= await loadMapKernel();
      revision = this.revision;
      if (this.host) await this.replacePicture(this.kernel, this.host);
    } catch (error) {
      this.discard(this.coming, this.shown);
      this.repacks = true;
      this.reportLater({ error: error as Error });
    }
    this.coming = undefined;
    this.settled = revision;
    this.isBusy = false;
    this.host?.repaint(true);
    this.rebuild();
  }

  private async replacePicture(kernel: Kernel<MapFunctions>, host: Host): Promise<void> {
    const kept = this.repacks ? undefined : this.shown?.batches;
    if (!kept) this.packedCurved = host.detail().curved;
    this.repacks = false;
    const picture = new Picture(this.dataset, this.style, new Map());
    this.coming = picture;
    for (const { source } of picture.dataset.spans) {
      if (!picture.batches.has(source))
        picture.batches.set(source, kept?.get(source) ?? this.newBatch(kernel, picture, source));
    }
    const fresh = [...picture.batches].filter(([source]) => !kept?.has(source)).map(([, batch]) => batch);
    // A style function may have removed the layer.
    if (this.coming === picture) await Promise.all(fresh.map((batch) => batch.begin(this.allowedError())));
    if (this.coming !== picture) return;
    this.discard(this.shown, picture);
    this.shown = picture;
    this.drawFailed = false;
    for (const batch of fresh) this.refine(batch);
  }

  private newBatch(kernel: Kernel<MapFunctions>, { dataset, style }: Picture, source: Source): Batch {
    const skipped = new Uint8Array(source.features.length).fill(1);
    for (const span of dataset.spans) if (span.source === source) skipped.fill(0, span.first, span.end);
    const ground = style.altitude === 'absolute' ? undefined : this.host?.groundHeights?.(source);
    const values = evaluate(source, style, { skipped, ground }, (feature, cause) =>
      this.reportFault(source.features[feature], dataset.indexOf(source, feature) as number, cause),
    );
    return new Batch(kernel, source, style, values, this.packedCurved);
  }

  private async refine(batch: Batch): Promise<void> {
    if (!batch.isBuilding) return;
    try {
      await batch.refine((finestBefore) => finestBefore > this.allowedError() && this.host?.repaint(true));
      if (batch.isModest) this.host?.repaint(true);
    } catch (error) {
      this.reportLater({ error: error as Error });
      this.host?.repaint(false);
    }
  }

  /** Frees the batches of a picture, but for those that it shares with another. */
  private discard(picture: Picture | undefined, keeping?: Picture): void {
    for (const [source, batch] of picture?.batches ?? []) {
      if (keeping?.batches.get(source) === batch) continue;
      batch.dispose();
      this.unload(batch);
    }
  }

  private unload({ levels }: Batch): void {
    for (const level of levels) this.renderer?.unload(level);
  }
}

function requireObject<T>(call: string, name: string, value: T): T {
  if (typeof value === 'object' && value !== null) return value;
  invalid(call, `${name} is ${show(value)}; expected an object`);
}

function readChanges(changes: DataChanges): Required<DataChanges> {
  const call = 'updateData';
  if (Array.isArray(requireObject(call, 'changes', changes)))
    invalid(call, 'changes is an array; expected { add, remove }');
  const given = readOptions(call, changes, ['add', 'remove']);
  const [add, remove] = [given.add ?? [], given.remove ?? []];
  if (!Array.isArray(add)) invalid(call, `add is ${show(add)}; expected an array of features`);
  if (!Array.isArray(remove)) invalid(call, `remove is ${show(remove)}; expected an array of ids`);
  const bad = remove.findIndex((id) => typeof id !== 'string' && typeof id !== 'number');
  if (bad >= 0) invalid(call, `remove[${bad}] is ${show(remove[bad])}; expected a feature's id`);
  return { add: [...add], remove };
}
