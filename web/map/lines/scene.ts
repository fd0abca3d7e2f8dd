import { init, RaystrokeError } from 'raystroke/space';
import { circumference } from '../../../wasm/src/geo/mercator.js';
import type { Gl } from '../../gl/program.js';
import { Build } from '../detail/builder.js';
import type { Job, Level } from '../detail/job.js';
import { estimatePoints, fullLevel } from '../detail/levels.js';
import { Camera, type View } from '../paint/camera.js';
import { LineRenderer } from '../paint/renderer.js';
import type { Look } from '../paint/uniforms.js';
import { Picker, type StrokeHit } from './picker.js';
import { readSource, type Source, type StrokeProblem } from './source.js';
import { completeStyle, type FullStyle, packsAlike, type StrokeStyle, show } from './style.js';
import { evaluate, liftOnto } from './values.js';

/** What a scene needs from the map that shows it. */
export interface Host {
  /** CSS pixels to a world where the map is largest on the screen, the pixel ratio, and whether it is a globe. */
  detail(): { scale: number; pixelRatio: number; curved: boolean };
  /** Asks for a frame. `changed` is false where the last one would do. */
  repaint(changed: boolean): void;
  /** A height for each vertex, where the map has terrain but cannot drape. */
  groundHeights?(source: Source): Float32Array | undefined;
}

/** Data, a style and their packed lines. One is replaced only when the next is ready to draw. */
interface Picture extends Look {
  source: Source;
  curved: boolean;
  /** Coarsest first. */
  levels: Level[];
  /** Present while levels are still to come. */
  build?: Build;
  picker?: Picker;
}

/** Up to this many points are packed at once, on this thread, and drawn whole at every zoom. */
const fewPoints = 5000;
/** How far a thinned line may stray: by default, in device pixels, and whatever its `tolerance`, in CSS pixels. */
const [allowedPixels, mostPixels] = [0.3, 1];
/** The other levels wait this long, to leave the processor to the first picture. */
const graceMilliseconds = 150;

/** All of a map layer that does not depend on the map library: its data, style, detail, drawing and picking. */
export class StrokeScene {
  source: Source;
  style: FullStyle;
  private given: StrokeStyle;
  private host?: Host;
  private renderer?: LineRenderer;
  private shown?: Picture;
  private coming?: Picture;
  private stale = true;
  private kernel: 'loading' | 'ready' | 'failed' = 'loading';
  private waiting: (() => void)[] = [];
  private hurry?: () => void;
  private drawFailed = false;

  /** Throws on a bad style. Faults in the data go to `report`, later, so that a listener can be added first. */
  constructor(
    call: string,
    data: unknown,
    style: StrokeStyle,
    private readonly report: (problem: StrokeProblem) => void,
  ) {
    this.style = completeStyle(call, requireObject(call, style));
    this.given = { ...style };
    this.source = readSource({ type: 'FeatureCollection', features: [] }, report);
    this.setData(data);
  }

  setData(data: unknown): void {
    try {
      this.source = readSource(data, this.reportLater);
      this.invalidate();
    } catch (error) {
      this.reportLater({ error: error as Error });
    }
  }

  setStyle(changes: StrokeStyle): void {
    const given = { ...this.given, ...requireObject('setStyle', changes) };
    const style = completeStyle('setStyle', given);
    // The same function may give new answers.
    const asksAgain = typeof changes.width === 'function' || typeof changes.color === 'function';
    if (asksAgain || !packsAlike(style, this.style)) this.invalidate();
    this.given = given;
    this.style = style;
    for (const picture of [this.shown, this.coming]) {
      if (picture && packsAlike(style, picture.style)) picture.style = style;
    }
    this.host?.repaint(true);
  }

  attach(host: Host): void {
    this.host = host;
    this.invalidate();
    const settle = (kernel: 'ready' | 'failed') => {
      this.kernel = kernel;
      if (this.waiting.length > 0) this.host?.repaint(false);
    };
    init().then(
      () => settle('ready'),
      (error) => {
        settle('failed');
        this.report({ error });
      },
    );
  }

  /** Frees everything but the data and the style, and lets go of whoever waits for `ready`. */
  detach(): void {
    this.discard(this.shown);
    this.discard(this.coming);
    this.releaseContext();
    this.host = this.shown = this.coming = undefined;
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** Frees what is on the GPU; the next draw puts it back. */
  releaseContext(): void {
    for (const level of this.shown?.levels ?? []) this.renderer?.unload(level);
    this.renderer?.release();
    this.renderer = undefined;
  }

  /** Resolves at the end of the first frame that shows the current data and style in enough detail. */
  ready(): Promise<void> {
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      if (!this.stale && !this.coming) this.host?.repaint(false);
    });
  }

  /** Whether the lines now on the screen are at heights of their own. */
  get inAir(): boolean {
    return (this.shown ?? this).style.altitude === 'absolute';
  }

  /** `largestScale` limits the detail, for a target that is coarser than the screen. False: nothing to show. */
  draw(gl: Gl, view: View, largestScale?: number): boolean {
    const { shown } = this;
    if (!shown || gl.isContextLost() || view.width * view.height === 0) return false;
    if (this.renderer?.gl !== gl || !this.renderer.isUsable) this.releaseContext();
    const allowed = this.allowedError(largestScale);
    const level = shown.levels.find(({ error }) => error <= allowed) ?? shown.levels[shown.levels.length - 1];
    try {
      this.renderer ??= LineRenderer.acquire(gl);
      return this.renderer.draw(level, shown, new Camera(view));
    } catch (error) {
      // The map's own frame must go on, and one report is enough.
      if (!this.drawFailed) this.reportLater({ error: error as Error });
      this.drawFailed = true;
      return false;
    }
  }

  /** The host calls this after each frame in which the layer had its turn. */
  finishFrame(): void {
    const { shown } = this;
    if (this.stale || this.coming) return;
    if (shown && !shown.curved && this.host?.detail().curved) this.invalidate();
    else if (shown?.build && this.lacksDetail(shown)) this.hurry?.();
    else if (this.kernel !== 'loading') for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** `ground` is the place on the map under the pointer, if there is one; `point` is in CSS pixels. */
  pick(
    view: View,
    point: { x: number; y: number },
    ground?: { x: number; y: number; height: number },
  ): StrokeHit | null {
    const { shown } = this;
    if (!shown || this.kernel !== 'ready') return null;
    shown.picker ??= new Picker(shown.source, shown.style.closed);
    if (!shown.values.heights) return ground ? shown.picker.onGround(shown, view, ground.x, ground.y) : null;
    const camera = new Camera(view);
    const [x, y] = [(point.x * view.pixelRatio) / view.width, (point.y * view.pixelRatio) / view.height];
    // A line that lies on the ground is a little behind the ground beside it.
    const groundW = ground ? 1.05 * camera.project(ground.x, ground.y, ground.height)[3] : Infinity;
    return shown.picker.inAir(shown, camera, 2 * x - 1, 1 - 2 * y, groundW);
  }

  private readonly reportLater = (problem: StrokeProblem) => queueMicrotask(() => this.report(problem));

  /** In worlds. */
  private allowedError(largestScale = Infinity): number {
    const { scale = 1, pixelRatio = 1 } = this.host?.detail() ?? {};
    const { tolerance, widthUnits } = this.style;
    if (tolerance !== undefined) {
      return Math.min(mostPixels / scale, tolerance / (widthUnits === 'meters' ? circumference : scale));
    }
    return allowedPixels / Math.min(largestScale, scale * Math.min(Math.max(pixelRatio, 1), 2));
  }

  private lacksDetail({ levels }: Picture): boolean {
    return levels[levels.length - 1].error > this.allowedError();
  }

  /** Has the lines packed again, once the caller has made all its changes. */
  invalidate(): void {
    this.stale = true;
    queueMicrotask(() => this.rebuild());
  }

  /** A build that is under way is finished and shown first, so that a stream of changes starves none. */
  private async rebuild(): Promise<void> {
    if (!this.stale || this.coming || !this.host) return;
    this.stale = false;
    const { source, style } = this;
    const { curved } = this.host.detail();
    let picture: Picture | undefined;
    try {
      picture = { source, style, curved, levels: [], values: evaluate(source, style, this.reportLater) };
      const ground = style.altitude === 'ground' ? this.host.groundHeights?.(source) : undefined;
      if (ground) liftOnto(picture.values, ground);
      this.coming = picture;
      const job = jobFor(picture, this.allowedError());
      if (estimatePoints(job) > fewPoints) picture.build = new Build(job);
      const first = picture.build ? await picture.build.next() : fullLevel(job);
      if (this.coming !== picture || !first) return;
      picture.levels.push(first);
      this.discard(this.shown);
      this.shown = picture;
      this.drawFailed = false;
      this.refine(picture).catch((error) => this.giveUp(picture, error));
    } catch (error) {
      this.giveUp(picture, error);
    }
    this.coming = undefined;
    this.host?.repaint(true);
    this.rebuild();
  }

  private async refine(picture: Picture): Promise<void> {
    if (!picture.build) return;
    await new Promise<void>((resolve) => {
      this.hurry = resolve;
      setTimeout(resolve, graceMilliseconds);
    });
    for (let level = await picture.build?.next(); level; level = await picture.build?.next()) {
      const lacked = this.lacksDetail(picture);
      picture.levels.push(level);
      picture.levels.sort((a, b) => b.error - a.error);
      if (lacked) this.host?.repaint(true);
    }
    stopBuilding(picture);
  }

  private giveUp(picture: Picture | undefined, error: unknown): void {
    if (picture) stopBuilding(picture);
    this.reportLater({ error: error as Error });
    this.host?.repaint(false);
  }

  private discard(picture: Picture | undefined): void {
    if (!picture) return;
    stopBuilding(picture);
    picture.picker?.dispose();
    for (const level of picture.levels) this.renderer?.unload(level);
  }
}

function requireObject(call: string, style: StrokeStyle): StrokeStyle {
  if (typeof style === 'object' && style !== null) return style;
  throw new RaystrokeError('invalid-input', `${call}: the style is ${show(style)}; expected an object`);
}

function stopBuilding(picture: Picture): void {
  picture.build?.stop();
  picture.build = undefined;
}

function jobFor({ source, style, values, curved }: Picture, error: number): Job {
  const { firstLine, offsets, rings, coords, travel } = source;
  const { widths, colors, heights, skipped } = values;
  const modes = {
    closed: style.closed,
    dashed: style.dash.length > 0,
    meters: style.widthUnits === 'meters',
  };
  return {
    firstLine,
    offsets,
    rings,
    coords,
    travel,
    widths,
    colors,
    heights,
    skipped,
    ...modes,
    curved,
    error,
  };
}
