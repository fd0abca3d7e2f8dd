import { circumference, scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import { readColor } from '../../gl/color.js';
import type { Gl, Program } from '../../gl/program.js';
import { stepsPerWorld } from '../detail/job.js';
import type { FullStyle } from '../lines/style.js';
import type { Values } from '../lines/values.js';
import type { Camera, View } from './camera.js';

/** A style, and what its functions said. */
export interface Look {
  style: FullStyle;
  values: Values;
}

export function widestOf({ style, values }: Look): number {
  return typeof style.width === 'number' ? style.width : values.widest;
}

export function tintOf({ style }: Look): number[] {
  const [red, green, blue, alpha] =
    typeof style.color === 'string' ? readColor('draw', style.color) : [1, 1, 1, 1];
  return [red, green, blue, alpha * style.opacity];
}

/** Half a unit of width on the ground, in local pixels, is plain + stretched * scaleFactorAt(y). */
export function halfWidthOnGround(style: FullStyle, view: Pick<View, 'y' | 'scale' | 'globe'>): number[] {
  if (style.widthUnits === 'meters') return [0, view.scale / circumference / 2];
  // A globe undoes Mercator's stretch, so pixel widths must be given it first.
  const amount = view.globe?.amount ?? 0;
  return [(1 - amount) / 2, amount / 2 / scaleFactorAt(view.y)];
}

function halfWidthInAir(style: FullStyle, { view, meter }: Camera): number[] {
  if (style.widthUnits === 'pixels') return [view.pixelRatio / 2, 0];
  return view.globe ? [meter / 2, 0] : halfWidthOnGround(style, view);
}

/** The shader variant for a look. */
export function switchesFor({ style, values }: Look, camera: Camera): Record<string, unknown> {
  const allRound = style.join === 'round' && style.cap === 'round';
  const hull = allRound && (values.tapers || values.heights);
  return {
    AIR: values.heights,
    GLOBE: camera.round,
    LEVEL: camera.isLevel || values.heights,
    STRETCHED: camera.round || style.widthUnits === 'meters',
    WIDTHS: values.widths,
    COLORS: values.colors,
    DASHED: style.dash.length,
    HULL: hull,
    CAPSULE: allRound && !hull && !values.colors && style.overlap !== 'allow',
    ROUND_JOIN: style.join === 'round',
    ROUND_CAP: style.cap === 'round',
    BUTT_CAP: style.cap === 'butt',
  };
}

function setDashes(
  gl: Gl,
  program: Program,
  { dash, dashOffset, widthUnits }: FullStyle,
  scale: number,
): void {
  const period = dash.reduce((sum, length) => sum + length);
  const periodsPerStep = (widthUnits === 'meters' ? circumference : scale) / stepsPerWorld / period;
  const spans = [0];
  for (const length of [...dash, dash[0]]) spans.push(spans[spans.length - 1] + length / period);
  const drawn = dash.reduce((sum, length, index) => (index % 2 ? sum : sum + length));
  program.set('dashScale', periodsPerStep, (dashOffset / period) % 1).set('duty', drawn / period);
  gl.uniform1ui(program.location('wholePhase'), Math.round((periodsPerStep % 1) * 2 ** 32) >>> 0);
  gl.uniform1i(program.location('dashCount'), dash.length / 2);
  gl.uniform2fv(program.location('dashSpans'), spans);
}

export function setUniforms(gl: Gl, program: Program, look: Look, camera: Camera): void {
  const { style, values } = look;
  const { view, flat } = camera;
  const isometric = 2 * Math.PI * (0.5 - view.y);
  const halfWidth = values.heights ? halfWidthInAir(style, camera) : halfWidthOnGround(style, view);
  program
    .setMatrix('flatMatrix', flat)
    .set('halfViewport', view.width / 2, view.height / 2)
    .set('stepPixels', view.scale / stepsPerWorld)
    .set('isometric', isometric, (2 * Math.PI) / view.scale)
    .set('pixel', values.heights ? 1 : camera.isLevel ? flat[15] / camera.focalLength : 1 / view.pixelRatio)
    .set('halfWidth', widestOf(look), ...halfWidth)
    .set('air', camera.meter, camera.focalLength, +(style.widthUnits === 'meters'))
    .set('leastMiter', style.join === 'miter' ? 1 / style.miterLimit : 2)
    .set('seam', style.overlap === 'allow' ? 0.02 : 0.1)
    .set('tint', ...tintOf(look));
  if (camera.round && view.globe) {
    program
      .setMatrix('roundMatrix', camera.round)
      .set('globe', Math.tanh(isometric), 1 / Math.cosh(isometric), camera.radius, view.globe.amount)
      .set('eye', ...camera.eye);
  }
  if (style.dash.length) setDashes(gl, program, style, view.scale);
}

/** Tells the shader where the view is, as seen from one copy of the world. */
export function setMiddle(gl: Gl, program: Program, { x, y }: View, copy: number): void {
  const [stepsX, stepsY] = [(x - copy) * stepsPerWorld, y * stepsPerWorld];
  gl.uniform2i(program.location('middleWhole'), Math.floor(stepsX), Math.floor(stepsY));
  program.set('middlePart', stepsX - Math.floor(stepsX), stepsY - Math.floor(stepsY));
}
