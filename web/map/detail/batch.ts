import type { Job } from '../../../wasm/src/map/job.js';
import { type Level, packLevels } from '../../../wasm/src/map/levels.js';
import { Picker } from '../../../wasm/src/map/picker.js';
import type { Kernel, MapFunctions } from '../../../wasm/src/runtime/kernel.js';
import { type FullStyle, sidesOf } from '../lines/full-style.js';
import type { Traits } from '../lines/look.js';
import type { Source } from '../lines/source.js';
import type { Values } from '../lines/values.js';
import { Build } from './builder.js';

/** Up to this many points are packed at once, on this thread. */
const fewPoints = 5000;
/** Up to this many have all their levels put on the GPU, so that zooming uploads nothing. */
const modestPoints = 100_000;
/** Unless a zoom needs them, the other levels wait this long, to leave the processor to the first picture. */
const graceMilliseconds = 500;

/** One source in one style, packed at its levels of detail. */
export class Batch {
  /** Coarsest first. */
  readonly levels: Level[] = [];
  readonly traits: Traits;
  readonly isModest: boolean;
  private readonly isSmall: boolean;
  private readonly job: Job;
  /** Present while levels are still to come. */
  private build?: Build;
  private lazyPicker?: Picker;
  private endGrace?: () => void;

  constructor(
    private readonly kernel: Kernel<MapFunctions>,
    { coords, offsets, firstLine, rings, travel }: Source,
    style: FullStyle,
    { columns, skipped, traits }: Values,
    curved: boolean,
  ) {
    const options = {
      closed: style.closed,
      meters: style.widthUnits === 'meters',
      dashed: style.dash.length > 0,
      arrows: Boolean(style.arrows),
      curved,
      geodesic: style.edges === 'geodesic',
      ...sidesOf(style),
      join: style.join,
      miterLimit: style.miterLimit,
    };
    this.job = { coords, firstPoint: offsets, firstLine, rings, skipped, ...columns, options };
    this.traits = traits;
    // Long segments are cut into pieces; about this many for each world of their length.
    const pieces = options.geodesic ? 16_384 : curved ? 2048 : 64;
    const points = coords.length / 2 + (pieces * travel) / 360;
    this.isSmall = points <= fewPoints;
    this.isModest = points <= modestPoints;
  }

  get isBuilding(): boolean {
    return Boolean(this.build);
  }

  get picker(): Picker {
    this.lazyPicker ??= new Picker(this.kernel, this.job);
    return this.lazyPicker;
  }

  /** Resolves when there is a level that strays at most `error` worlds, or the batch is disposed of. */
  async begin(error: number): Promise<void> {
    if (!this.isSmall) {
      this.build = new Build(this.kernel, this.job, error);
      await this.receive();
      return;
    }
    const { options, offsets } = this.job;
    for (const level of packLevels(this.kernel, this.job, 0)) {
      this.levels.unshift(level);
      // Few points are drawn whole at every zoom, unless an offset would magnify the detail that is too small to see.
      if (!options.right && !options.left && !offsets) break;
    }
  }

  /** Makes the other levels, and calls `arrived` with the least error that there was before each. */
  async refine(arrived: (finestBefore: number) => void): Promise<void> {
    if (!this.build) return;
    await new Promise<void>((resolve) => {
      this.endGrace = resolve;
      setTimeout(resolve, graceMilliseconds);
    });
    try {
      for (let finest = this.finestError; await this.receive(); finest = this.finestError) arrived(finest);
    } finally {
      this.stopBuilding();
    }
  }

  hurry(): void {
    this.endGrace?.();
  }

  get finestError(): number {
    return this.levels[this.levels.length - 1].error;
  }

  /** The coarsest level that is good enough, or else the best so far. */
  levelFor(allowedError: number): Level {
    return this.levels.find(({ error }) => error <= allowedError) ?? this.levels[this.levels.length - 1];
  }

  dispose(): void {
    this.stopBuilding();
    this.lazyPicker?.dispose();
    this.lazyPicker = undefined;
  }

  private async receive(): Promise<boolean> {
    const level = await this.build?.next();
    if (!level) return false;
    this.levels.push(level);
    this.levels.sort((a, b) => b.error - a.error);
    return true;
  }

  private stopBuilding(): void {
    this.build?.stop();
    this.build = undefined;
  }
}
