import { circumference, isometricAt, scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import type { Level } from '../../../wasm/src/map/levels.js';
import { packColor, readColor } from '../../gl/color.js';
import type { Gl, Program } from '../../gl/program.js';
import { mostRampStops } from '../lines/full-style.js';
import type { Look } from '../lines/look.js';
import type { Camera, View } from './camera.js';
import { mostUnrolledStops } from './fragment.js';
import { spreadOf, unitOnGround } from './units.js';

/** The line's one colour, or white where its points have their own; without the layer's opacity. */
export const tintOf = ({ color }: Look) => readColor('draw', color ?? '#ffffff');

function premultiplied(color: string): number[] {
  const [red, green, blue, alpha] = readColor('draw', color);
  return [red * alpha, green * alpha, blue * alpha, alpha];
}

export const casingColorOf = ({ casing }: Look) => (casing ? premultiplied(casing.color) : [0, 0, 0, 0]);

/** Whether it would show if a segment ran on under the next one. */
function showsOverlaps(look: Look): boolean {
  const isVaried = look.shades && (!look.color || look.ramp);
  return Boolean(look.fade || look.arrows || (isVaried && (look.casing || !isOpaque(look))));
}

export function isOpaque(look: Look): boolean {
  const colors = [look.color, look.arrows?.color, ...(look.ramp ?? []).map(([, color]) => color)];
  const allOpaque = colors.every((color) => !color || readColor('draw', color)[3] === 1);
  return allOpaque && look.opacity === 1 && !look.fade && (look.opaque || Boolean(look.color));
}

/** The shader variant for a look. */
export function switchesFor(look: Look, camera: Camera, level: Level): Record<string, unknown> {
  const allRound = look.join === 'round' && look.cap === 'round';
  const hull = allRound && (look.tapers || look.heightRange);
  return {
    AIR: look.heightRange,
    GLOBE: camera.round,
    LEVEL: camera.isLevel || look.heightRange,
    STRETCHED: camera.round || look.widthUnits === 'meters',
    WIDTHS: look.width === undefined,
    OFFSET: level.joints.length,
    COLORS: !look.color,
    RAMP: look.ramp,
    [`STOPS ${look.ramp?.length}`]: look.ramp && look.ramp.length <= mostUnrolledStops,
    PAUSES: look.pauses,
    WINDOW: look.window,
    FADE: look.fade,
    DASHED: look.dash.length,
    ARROWS: look.arrows,
    CASED: look.casing,
    HULL: hull,
    CAPSULE: allRound && !hull && !showsOverlaps(look) && look.overlap !== 'allow',
    ROUND_JOIN: look.join === 'round',
    ROUND_CAP: look.cap === 'round',
    BUTT_CAP: look.cap === 'butt',
  };
}

/** Sets the uniforms of one program, for one look and camera. */
export class Uniforms {
  constructor(
    private readonly gl: Gl,
    private readonly program: Program,
    private readonly stepsPerWorld: number,
    private readonly look: Look,
    private readonly camera: Camera,
  ) {}

  setLook(): void {
    const { program, look, camera } = this;
    const { view, flat } = camera;
    const isometric = isometricAt(view.y);
    const inAir = Boolean(look.heightRange);
    program
      .setMatrix('flatMatrix', flat)
      .set('halfViewport', view.width / 2, view.height / 2)
      .set('stepPixels', view.scale / this.stepsPerWorld)
      .set('isometric', isometric, (2 * Math.PI) / view.scale)
      .set('pixel', inAir ? 1 : camera.isLevel ? flat[15] / camera.focalLength : 1 / view.pixelRatio)
      .set('units', ...this.unitOf(look.widthUnits), ...this.unitOf('pixels'))
      .set('sizes', look.widest, look.minWidth, look.casing?.width ?? 0, look.arrows?.size ?? 0)
      .set('spreading', ...spreadOf(look, view), +(look.dash.length > 0 && look.widthUnits === 'meters'))
      .set('offsets', Math.abs(look.offset ?? 1), look.farthest)
      .set('air', camera.meter, camera.focalLength, +(look.widthUnits === 'meters'))
      .set('leastMiter', look.join === 'miter' ? 1 / look.miterLimit : 2)
      .set('seam', look.overlap === 'allow' ? 0.02 : 0.1)
      .set('tint', ...tintOf(look))
      .set('opacity', look.opacity)
      .set('casingColor', ...casingColorOf(look));
    if (camera.round && view.globe) {
      program
        .setMatrix('roundMatrix', camera.round)
        .set('globe', Math.tanh(isometric), 1 / Math.cosh(isometric), camera.radius, view.globe.amount)
        .set('eye', ...camera.eye);
    }
    if (look.dash.length) this.setDashes();
    if (look.arrows) this.setArrows(look.arrows);
    if (look.ramp) this.setRamp(look.ramp);
  }

  /** Values and times are counted from each level's own origin. */
  setLevel({ firstLeaf, valueOrigin, timeOrigin }: Level): void {
    const { ramp, window } = this.look;
    this.program.setInteger('firstLeaf', firstLeaf);
    if (ramp) this.program.set('valueShift', valueOrigin - ramp[0][0]);
    if (!window) return;
    const ends = window.map((time) => Math.max(-1e31, Math.min(time - timeOrigin, 1e31)));
    this.program.set('window', ...ends.map(Math.fround), ...ends.map((time) => time - Math.fround(time)));
  }

  /** Tells the shader where the view is, as seen from one copy of the world. */
  setMiddle({ x, y }: View, copy: number): void {
    const { gl, program, stepsPerWorld } = this;
    const [stepsX, stepsY] = [(x - copy) * stepsPerWorld, y * stepsPerWorld];
    gl.uniform2i(program.location('middleWhole'), Math.floor(stepsX), Math.floor(stepsY));
    program.set('middlePart', stepsX - Math.floor(stepsX), stepsY - Math.floor(stepsY));
  }

  /** In the air, pixels are those of the screen, and metres those at w = 1. */
  private unitOf(units: Look['widthUnits']): number[] {
    const { view, meter } = this.camera;
    if (this.look.heightRange && units === 'pixels') return [view.pixelRatio, 0];
    return this.look.heightRange && view.globe ? [meter, 0] : unitOnGround(units, view);
  }

  /** A pattern that repeats this often in a world of distance, and starts at a phase. */
  private setRepeat(name: string, periodsPerWorld: number, phase: number): void {
    const { gl, program } = this;
    const periodsPerStep = periodsPerWorld / this.stepsPerWorld;
    program.set(`${name}Scale`, periodsPerStep, phase);
    gl.uniform1ui(program.location(`${name}Step`), Math.round((periodsPerStep % 1) * 2 ** 32) >>> 0);
  }

  private setDashes(): void {
    const { gl, program } = this;
    const { dash, dashOffset, widthUnits } = this.look;
    const period = dash.reduce((sum, length) => sum + length);
    const spans = [0];
    for (const length of [...dash, dash[0]]) spans.push(spans[spans.length - 1] + length / period);
    const drawn = dash.reduce((sum, length, index) => (index % 2 ? sum : sum + length));
    const world = widthUnits === 'meters' ? circumference : this.camera.view.scale;
    this.setRepeat('dash', world / period, (dashOffset / period) % 1);
    program.set('duty', drawn / period).setInteger('dashCount', dash.length / 2);
    gl.uniform2fv(program.location('dashSpans'), spans);
  }

  private setArrows({ spacing, color }: NonNullable<Look['arrows']>): void {
    const { view } = this.camera;
    const { dash, widthUnits } = this.look;
    // Dashes in metres make distances those on the ground. The stretch moves in steps, or panning would slide the arrows.
    const stretch = 2 ** (Math.round(4 * Math.log2(scaleFactorAt(view.y))) / 4);
    const world = view.scale * (dash.length > 0 && widthUnits === 'meters' ? stretch : 1);
    // A little past half, so that round lengths do not leave it to rounding which segment holds an arrow.
    this.setRepeat('arrow', world / spacing, 0.5003);
    this.program.set('arrowColor', ...premultiplied(color ?? '#ffffff')).set('arrowsAdapt', +!color);
  }

  private setRamp(ramp: NonNullable<Look['ramp']>): void {
    const { gl, program } = this;
    if (ramp.length <= mostUnrolledStops) {
      for (const [stop, [value, color]] of ramp.entries()) {
        const rise = value - ramp[Math.max(stop - 1, 0)][0];
        program.set(`stopValues[${stop}]`, value - ramp[0][0], Math.min(1 / rise, 1e30));
        program.set(`stopColors[${stop}]`, ...readColor('draw', color));
      }
      return;
    }
    const [values, colors] = [new Float32Array(mostRampStops), new Uint32Array(mostRampStops)];
    for (const [index, [value, color]] of ramp.entries()) {
      values[index] = value - ramp[0][0];
      colors[index] = packColor(color) ?? 0;
    }
    const length = 4 * Math.ceil(ramp.length / 4);
    gl.uniform4fv(program.location('rampValues'), values, 0, length);
    gl.uniform4uiv(program.location('rampColors'), colors, 0, length);
    program.setInteger('lastStop', ramp.length - 1);
  }
}
