import type { Format } from '../../../wasm/src/map/levels.js';
import { mostRampStops } from '../lines/full-style.js';
import { shapes } from './shapes.js';
import { segmentVaryings } from './vertex.js';

export const mostUnrolledStops = 8;

const blendStop = (stop: number) => `
#if STOPS > ${stop}
  color = mix(stopColors[${stop}], color, clamp((stopValues[${stop}].x - value) * stopValues[${stop}].y, 0.0, 1.0));
#endif`;

/** Colours what a segment covers, for one of the renderer's passes. Colours are premultiplied unless said. */
export const fragmentShader = (format: Format) => `
${segmentVaryings('in', format)}
${shapes}
uniform vec4 tint;          // not premultiplied
uniform vec4 casingColor, arrowColor;
uniform float opacity;
uniform float arrowsAdapt;  // 1 where arrows that do not fit the line take its colour
uniform vec2 wanted;        // only coverage in this range is drawn
uniform sampler2D mask, extraMask;
layout(location = 0) out vec4 result;
#if defined(COVERAGE) || defined(HUE) || defined(OPAQUE)
layout(location = 1) out vec4 extraResult;
#endif

#if defined(STOPS)
uniform vec4 stopColors[STOPS];
uniform vec2 stopValues[STOPS]; // the value, and 1 over its rise from the stop before

// Not premultiplied, as colours between vertices are not. Passing every stop of a short ramp is quicker than a search.
vec4 ramp(float value) {
  vec4 color = stopColors[0];
${Array.from({ length: mostUnrolledStops - 1 }, (_, before) => blendStop(before + 1)).join('')}
  return color;
}
#elif defined(RAMP)
uniform vec4 rampValues[${mostRampStops / 4}];
uniform uvec4 rampColors[${mostRampStops / 4}];
uniform int lastStop;

float stopValue(int stop) { return rampValues[stop >> 2][stop & 3]; }
vec4 stopColor(int stop) { return vec4((uvec4(rampColors[stop >> 2][stop & 3]) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }

vec4 ramp(float value) {
  int low = 0, high = lastStop;
  while (high - low > 1) {
    int middle = (low + high) >> 1;
    if (stopValue(middle) <= value) low = middle; else high = middle;
  }
  float from = stopValue(low), to = stopValue(high);
  return mix(stopColor(low), stopColor(high), value >= to ? 1.0 : value <= from ? 0.0 : (value - from) / (to - from));
}
#endif

// The colour of the line at a share of the segment, with the arrow that covers some of this pixel.
vec4 paint(float t, float onBody, float onArrow, float pale) {
  vec4 color = tint;
#ifdef COLORS
  color = mix(colorA, colorB, t);
#endif
#ifdef RAMP
  color = ramp(shades.x + (shades.y - shades.x) * t);
#endif
  color.rgb *= color.a;
#ifdef ARROWS
  float whole = max(max(onBody, onArrow), 1e-6);
  if (arrowsAdapt > 0.0 && trueRadius(local.x) < 0.999 * arrows.z) return color * mix(pale, 1.0, onArrow / whole);
  return (arrowColor * onArrow + color * (pale * onBody * (1.0 - arrowColor.a * onArrow / whole))) / whole;
#else
  return color * pale;
#endif
}

// A feature marks two of the mask's eight channels and reads back the lesser, so it takes more than one other
// feature to spoil its coverage. The 28 pairs come in the order of a round robin: each four share no channel.
void maskChannels(out vec4 low, out vec4 high) {
  float lap = float((word & 65535) >> 2), seat = float(word & 3);
  vec2 pair = floor(mod(lap + vec2(seat, 7.0 - seat) + 0.5, 7.0));
  if (seat == 0.0) pair.y = 7.0;
  const vec4 channels = vec4(0.0, 1.0, 2.0, 3.0);
  low = vec4(equal(channels, pair.xxxx)) + vec4(equal(channels, pair.yyyy));
  high = vec4(equal(channels + 4.0, pair.xxxx)) + vec4(equal(channels + 4.0, pair.yyyy));
}

void main() {
#ifndef LEVEL
  stepX = dFdx(local);
  stepY = dFdy(local);
#endif
  word = int(segment.w);
  thinnest = 0.5 * blur(vec2(0.0, 1.0));
  float t = inPerspective(clamp(local.x / segment.x, 0.0, 1.0), recession);
  float onBody = body(), onArrow = arrow(onBody), pale = trueRadius(local.x) / radius(local.x);
  vec4 color = paint(t, onBody, onArrow, pale);
  float alpha = opacity;
#ifdef FADE
  alpha *= mix(shades.z, shades.w, t);
#endif

  // What the line covers, and what it covers together with its casing.
  vec2 cover = vec2(max(onBody, onArrow));
#ifdef CASED
  grown = max(casing, 2.0 * thinnest);
  onBody = body();
  cover.y = max(cover.x, max(onBody, arrow(onBody)));
  float casingAlpha = alpha * casing / grown;
  vec4 rim = casingColor * casingAlpha;
#else
  const vec4 rim = vec4(0.0);
  // A wholly transparent pass hides nothing.
  if (color.a == 0.0) cover = vec2(0.0);
#endif
#if defined(GLOBE) && !defined(AIR)
  if (facing < 0.0) cover = vec2(0.0);
#endif
  color *= alpha;
  // The casing is at least a pixel wide, so the line starts where that is whole, and their mean tells both.
  float mean = 0.5 * (cover.x + cover.y);
  vec4 low, high;

#if defined(COVERAGE)
  maskChannels(low, high);
  result = low * mean;
  extraResult = high * mean;
#elif defined(TONE)
  result = vec4(equal(ivec4(word & 3), ivec4(0, 1, 2, 3))) * (cover.x * color.a);
#elif defined(OUTLINE)
#ifdef CASED
  result = vec4(cover, cover.y * casingAlpha, 0.0);
#else
  result = vec4(cover, 0.0, 0.0);
#endif
#elif defined(OPAQUE)
  result = vec4(color.rgb / max(color.a, 1e-3), cover.x * color.a);
  extraResult = vec4(1.0, 0.0, 0.0, result.a);
#elif defined(HUE)
  float weight = sqrt(cover.x);
  result = vec4(color.rgb, 1.0) * weight;
  extraResult = vec4(color.a, 0.0, 0.0, 1.0) * weight;
#else
  if (cover.y <= wanted.x || cover.y * pale > wanted.y) discard;
#ifdef MASKED
  maskChannels(low, high);
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 marks = min(max(texelFetch(mask, texel, 0), 1.0 - low), max(texelFetch(extraMask, texel, 0), 1.0 - high));
  float mark = min(min(marks.x, marks.y), min(marks.z, marks.w));
#ifdef CASED
  vec2 best = mark - mean < 0.006 ? cover : clamp(2.0 * mark - vec2(1.0, 0.0), 0.0, 1.0);
  if (cover.y < 0.5 * best.y || cover.x < 0.5 * best.x - 0.01) discard;
  cover = best;
#else
  if (cover.x < 0.5 * mark) discard;
  cover = vec2(mark);
#endif
  gl_FragDepth = float(word & 65535) / 65535.0;
#else
  if (cover.y * pale <= wanted.x) discard;
#endif
  result = color * cover.x + rim * (cover.y - cover.x);
#endif
}`;

/** Composites the offscreen targets over the map. */
export const compositeShader = `
in vec2 uv;
uniform sampler2D tones, picture, alphas, depth;
uniform vec4 tint, casingColor;
uniform vec2 depthRange;
out vec4 result;
void main() {
#if defined(FROM_TONES)
  vec4 tone = texture(tones, uv);
#ifdef ONCE
  float alpha = max(max(tone.x, tone.y), max(tone.z, tone.w));
#else
  vec4 clear = 1.0 - tone;
  float alpha = 1.0 - clear.x * clear.y * clear.z * clear.w;
#endif
  result = vec4(tint.rgb, 1.0) * alpha;
#elif defined(FROM_OPAQUE)
  vec4 hue = texture(picture, uv);
  result = vec4(min(hue.rgb / max(texture(alphas, uv).x, 1e-3), 1.0), 1.0) * hue.a;
#elif defined(FROM_HUES)
  vec4 outline = texture(tones, uv), hue = texture(picture, uv);
  result = vec4(hue.rgb, texture(alphas, uv).x) * (outline.x / max(hue.a, 1e-3));
  result += casingColor * (outline.z * (1.0 - outline.x / max(outline.y, 1e-3)));
#else
  result = texture(picture, uv);
#endif
#ifdef AIR
  gl_FragDepth = mix(depthRange.x, depthRange.y, texture(depth, uv).x);
#endif
}`;
