import type { Format } from '../../../wasm/src/map/levels.js';
import { mostDashLengths } from '../lines/full-style.js';
import { neighbouringArrows } from './arrows.js';
import { pointReader, wordFlags } from './points.js';
import { projection } from './projection.js';

/** What the two shaders share about a segment. `flow` is `out` in one and `in` in the other. */
export const segmentVaryings = (flow: string, format: Format) => `
#if defined(DASHED) || defined(ARROWS)
#define MEASURED
#endif
${flow} vec2 local;         // along the segment from its start, and across it
flat ${flow} vec4 segment;  // length, half width at each end, and the feature's number with the flags
flat ${flow} vec2 turn;     // the direction of the next segment, in the same frame
#ifdef HULL
flat ${flow} vec3 previous; // where the segment before starts, and its half width there; negative for none
#endif
#ifdef COLORS
flat ${flow} vec4 colorA;
flat ${flow} vec4 colorB;
#endif
#if defined(RAMP) || defined(FADE)
flat ${flow} vec4 shades;   // the value at each end, then how fresh each is
#endif
#ifdef DASHED
flat ${flow} vec2 dashes;   // the phase at the start, and the periods up to the end
#endif
#ifdef ARROWS
flat ${flow} vec3 arrows;   // the same for the arrows, and half their size
flat ${flow} vec4 arrowBehind, arrowAhead; // the middle and direction of the nearest on other segments
#endif
#ifdef CASED
flat ${flow} float casing;  // its width
#endif
#ifdef AIR
flat ${flow} float recession; // w at the end over w at the start
#else
const float recession = 1.0;
#endif
#if defined(GLOBE) && !defined(AIR)
${flow} float facing;       // negative on the far side
#endif
${wordFlags(format)}
const int CONTINUES = 2 * PAUSE; // the dash at a ring's start comes round from its end
uniform int dashCount;
uniform vec2 dashSpans[${mostDashLengths / 2 + 1}]; // in periods
uniform float pixel;        // a device pixel in local units, where LEVEL says that there is one size
uniform float leastMiter;   // 1 / miterLimit; above 1 for a bevel
`;

/**
 * Gives each segment one quad, large enough for its body, its caps and the join at its far end. The quad lies on
 * the ground, in local pixels; with AIR it faces the eye, in device pixels.
 */
export const vertexShader = (format: Format) => `
${segmentVaryings('out', format)}
${projection}
${pointReader(format)}
layout(location = 0) in uint vertex; // four to a quad
uniform int firstPoint, direction, renumber;
uniform float reach;        // nothing farther from the view's place can be seen
uniform vec3 eye;
uniform float valueShift;
uniform uint dashStep, arrowStep;   // the phase that a step of distance adds, in 2^-32 of a period
uniform vec2 dashScale, arrowScale; // periods to a step, and the phase at distance 0

// The phase of a pattern at the start of the shown share of a segment, and the periods up to the end of that.
vec2 phases(Point a, Point b, vec2 shown, uint wholeStep, vec2 scale) {
  float phase = float(uint(a.whole.z) * wholeStep) / 4294967296.0 + a.part.z * scale.x + scale.y;
  float periods = between(a, b).z * scale.x;
  return vec2(fract(phase + periods * shown.x), max(periods * (shown.y - shown.x), 1e-9));
}

${neighbouringArrows}
#ifdef DASHED
bool isInDash(float phase) {
  for (int index = 0; index < dashCount; index++) if (dashSpans[index].x < phase && phase < dashSpans[index].y) return true;
  return false;
}

// A ring's last dash joins its first where both reach the seam. Otherwise each has a cap there.
int mendSeam(int index, Point b, inout int word) {
  bool startsInDash = isInDash(fract(dashScale.y + 1e-5));
  if ((b.word & (SEGMENT | OPENS)) == OPENS && !startsInDash) word &= ~JOINS;
  if (!startsInDash || (wordAt(index - 1) & (SEGMENT | JOINS)) != JOINS) return 0;
  Point end = fetch(index - 1);
  if (!isInDash(fract(phases(end, end, vec2(0.0), dashStep, dashScale).x - 1e-5))) return 0;
  word &= ~OPENS;
  return CONTINUES;
}
#endif

#ifdef WINDOW
// Narrows the kept share of a segment to the window, and caps the line where that ends. False where none is left.
bool cutToWindow(Point a, Point b, ivec2 atA, ivec2 atB, inout vec2 kept, inout int word) {
  if (max(a.time.x, b.time.x) < 0.0 || min(a.time.y, b.time.y) > 0.0) return false;
  if (a.time.x < 0.0) kept.x = a.time.x / (a.time.x - b.time.x);
  if (b.time.x < 0.0) kept.y = a.time.x / (a.time.x - b.time.x);
  if (a.time.y > 0.0) kept.x = a.time.y / (a.time.y - b.time.y);
  if (b.time.y > 0.0) kept.y = a.time.y / (a.time.y - b.time.y);
  vec2 arrival = fetch(atA.x).time, departure = fetch(atB.y).time;
  if (kept.x > 0.0 || arrival.x <= 0.0 || arrival.y > 0.0) word |= OPENS;
  if (kept.y < 1.0 || departure.y >= 0.0 || departure.x < 0.0) word &= ~JOINS;
#ifdef ROUND_CAP
  return true;
#else
  return kept.x < kept.y;
#endif
}
#endif

// The longer side of a device pixel's shadow on the ground, along a segment and across it.
vec2 pixelAt(vec2 place, vec2 along) {
#ifdef LEVEL
  return vec2(pixel);
#else
  vec4 here = project(place, 0.0);
  vec4 du = project(place + along, 0.0) - here, dv = project(place + vec2(-along.y, along.x), 0.0) - here;
  vec2 u = (du.xy * here.w - here.xy * du.w) * halfViewport, v = (dv.xy * here.w - here.xy * dv.w) * halfViewport;
  vec2 size = vec2(length(v), length(u)) * here.w * here.w / max(abs(u.x * v.y - u.y * v.x), 1e-20);
  return min(size * 1.1, 64.0 * pixel);
#endif
}

void main() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  int index = firstPoint + direction * int(vertex >> 2);
  ivec2 atA, atB, unused;
  Point a = placed(index, atA);
  int word = a.word;
  if ((word & SEGMENT) == 0) return;
  Point b = placed(index + 1, atB);
  bool pauses = (word & PAUSE) != 0;
#if defined(WINDOW) && defined(ROUND_CAP)
  // What stands still at the window's end is a dot.
  if (pauses && a.time.y * b.time.y > 0.0) return;
  if (pauses) a.time = b.time = vec2(1.0, 0.0);
#else
  if (pauses) return;
#endif
#ifdef OFFSET
  // An edge on the inside of a bend has vanished once its ends are drawn together.
#ifdef AIR
  if (atA == atB && !pauses && a.height == b.height) return;
#else
  if (atA == atB && !pauses) return;
#endif
  word = (word & ~(OPENS | JOINS)) | (wordAt(atA.x) & OPENS) | ((wordAt(atB.y) & SEGMENT) != 0 ? JOINS : 0);
  b = remeasured(a, b);
#endif
  int continues = 0;
#ifdef DASHED
  continues = mendSeam(index, b, word);
#endif
  if (pauses) word = (word | OPENS) & ~JOINS;
  vec2 start = placeOf(a), along = unit(between(a, b).xy);
  float size = length(between(a, b).xy) * stepPixels;
  vec2 kept = vec2(0.0, 1.0);
#ifdef WINDOW
  if (!cutToWindow(a, b, atA, atB, kept, word)) return;
#endif
  Point c = b;
  if ((word & JOINS) != 0) c = beside(placed(atB.y + 1, unused), b);
  vec2 next = between(b, c).xy * stepPixels;
#ifdef HULL
  bool follows = (word & OPENS) == 0 && (wordAt(atA.x - 1) & SEGMENT) != 0;
  Point before = a;
  if (follows) before = beside(placed(atA.x - 1, unused), a);
  vec2 back = between(a, before).xy * stepPixels;
#endif

  // Keep the stretch that can be seen. Its cut ends lie out of sight, so they need no cap or join.
  float nearest = -dot(start, along);
  if (nearest < -reach || nearest > size + reach || abs(start.x * along.y - start.y * along.x) > reach + 1e-6 * size) return;
  if (size > reach) {
    vec2 seen = vec2(floor((nearest - reach) / size * 4096.0), ceil((nearest + reach) / size * 4096.0)) / 4096.0;
    kept = vec2(max(kept.x, seen.x), min(kept.y, seen.y));
    if (kept.x > kept.y) return;
  }
  if (kept != vec2(0.0, 1.0)) {
    Point from = a, to = b;
    a = partWay(from, to, kept.x);
    b = partWay(from, to, kept.y);
    start = placeOf(a);
    size = length(between(a, b).xy) * stepPixels;
  }
  vec2 end = placeOf(b);
  vec2 radii = vec2(radiusAt(start, a.width), radiusAt(end, b.width));
  vec2 leastRadii = vec2(lengthAt(start, 0.5 * sizes.y, units.zw), lengthAt(end, 0.5 * sizes.y, units.zw));
  vec2 shown = vec2(0.0, 1.0);
#ifdef WIDTHS
  if (max(a.width, b.width) == 0.0) return;
#endif
#ifdef HULL
  float radiusBefore = radiusAt(start + back, before.width);
#endif
#ifdef CASED
  casing = lengthAt(0.5 * (start + end), sizes.z, units.xy);
#endif
#ifdef ARROWS
  arrows.z = lengthAt(0.5 * (start + end), 0.5 * sizes.w, units.zw);
#endif

#ifdef AIR
  vec4 clipA = project(start, a.height), clipB = project(end, b.height), clipC = project(end + next, c.height);
  vec3 ahead = vec3(clipA.z + clipA.w, clipB.z + clipB.w, clipC.z + clipC.w);
  if (max(ahead.x, ahead.y) <= 0.0) return;
  if (ahead.x < 0.0) shown.x = ahead.x / (ahead.x - ahead.y);
  if (ahead.y < 0.0) shown.y = ahead.x / (ahead.x - ahead.y);
  if (ahead.z < 0.0 && ahead.y > 0.0) clipC = mix(clipB, clipC, ahead.y / (ahead.y - ahead.z));
  if (ahead.y < 0.0) word &= ~JOINS;
  vec4 nearA = mix(clipA, clipB, shown.x), nearB = mix(clipA, clipB, shown.y);
  radii = mix(radii.xx, radii.yy, shown);
  if (air.z > 0.0) radii *= air.y / abs(vec2(nearA.w, nearB.w));
#ifdef CASED
  if (air.z > 0.0) casing *= 2.0 * air.y / abs(nearA.w + nearB.w);
#endif
#ifdef HULL
  vec4 clipBefore = project(start + back, before.height);
  follows = follows && ahead.x > 0.0 && clipBefore.z + clipBefore.w > 0.0;
  if (air.z > 0.0) radiusBefore *= air.y / abs(clipBefore.w);
  back = (clipBefore.xy / abs(clipBefore.w) - nearA.xy / nearA.w) * halfViewport;
#endif
  start = nearA.xy / nearA.w * halfViewport;
  end = nearB.xy / nearB.w * halfViewport;
  next = clipC.xy / abs(clipC.w) * halfViewport - end;
  along = unit(end - start);
  size = length(end - start);
  recession = nearB.w / nearA.w;
#endif

  vec2 across = vec2(-along.y, along.x);
  radii = max(radii, leastRadii);
  turn = unit(vec2(dot(next, along), dot(next, across)));
  segment = vec4(max(size, 1e-6), radii, ((word & 65535) + renumber) % ${format.featureNumbers} | (word & (OPENS | JOINS)) | continues);
#ifdef HULL
  previous = follows ? vec3(dot(back, along), dot(back, across), max(radiusBefore, leastRadii.x)) : vec3(-1.0);
#endif
#ifdef COLORS
  colorA = mix(a.color, b.color, shown.x);
  colorB = mix(a.color, b.color, shown.y);
#endif
#if defined(RAMP) || defined(FADE)
  vec2 since = vec2(a.time.x, b.time.x), whole = since - vec2(a.time.y, b.time.y);
  vec2 fresh = min(whole.x, whole.y) > 0.0 ? clamp(since / whole, 0.0, 1.0) : vec2(1.0);
  shades = vec4(mix(vec2(a.value), vec2(b.value), shown) + valueShift, mix(fresh.xx, fresh.yy, shown));
#endif
#ifdef DASHED
  dashes = phases(a, b, shown, dashStep, dashScale);
#endif
#ifdef ARROWS
  arrows.xy = phases(a, b, shown, arrowStep, arrowScale);
  float touching = 2.0 * (arrows.z + max(radii.x, radii.y));
  arrowBehind = arrowAhead = vec4(0.0);
  if ((word & OPENS) == 0) arrowBehind = arrowFrom(atA.x, -1, start, along, start, touching);
  if ((word & JOINS) != 0) arrowAhead = arrowFrom(atB.y, 1, start, along, end, touching);
#endif

  // How far the quad runs past this end, in half widths.
  bool atEnd = (vertex & 2u) != 0u;
  float past = 0.0;
  if (atEnd && (word & JOINS) != 0) {
#ifdef ROUND_JOIN
    past = turn.x > 0.0 ? abs(turn.y) : 1.0;
#else
    bool miter = sqrt(max(0.5 + 0.5 * turn.x, 0.0)) >= leastMiter;
    past = abs(turn.y) / (miter ? clamp(1.0 + turn.x, 1e-6, 1.0) : 1.0);
#endif
  }
#if defined(HULL) || defined(ARROWS) || (defined(DASHED) && !defined(BUTT_CAP))
  past = max(past, 1.0);
#elif !defined(BUTT_CAP)
  if (atEnd ? (word & JOINS) == 0 : (word & OPENS) != 0) past = 1.0;
#endif
  vec2 blur = pixelAt(atEnd ? end : start, along);
  float outer = max(max(radii.x, radii.y), 0.5 * blur.y);
#ifdef ARROWS
  outer = max(outer, arrows.z + blur.y);
#endif
#ifdef CASED
  outer += max(casing, blur.y);
#endif
  outer += 0.5 * blur.y;
#if defined(CAPSULE) && !defined(DASHED)
  // The segment before runs on under this one, and has the colour that belongs behind the join.
  if (!atEnd && (word & OPENS) == 0) blur.x = 0.0;
#endif
  vec2 offset = vec2(past * outer + 0.5 * blur.x, outer) * vec2(atEnd ? 1.0 : -1.0, (vertex & 1u) != 0u ? 1.0 : -1.0);
  local = offset + vec2(atEnd ? size : 0.0, 0.0);
  vec2 corner = (atEnd ? end : start) + along * offset.x + across * offset.y;

#ifdef AIR
  // Toward the eye by its own thickness, so that ground which the line only touches does not cut it.
  float depth = atEnd ? nearB.z / nearB.w : nearA.z / nearA.w;
#ifdef OFFSET
  outer += lengthAt(placeOf(a), offsets.y, units.xy) * (air.z > 0.0 ? air.y / abs(atEnd ? nearB.w : nearA.w) : 1.0);
#endif
  depth -= (1.0 - depth) * min(outer / halfViewport.y, 0.05);
  gl_Position = vec4(corner / halfViewport, max(depth, -1.0), 1.0);
#else
  gl_Position = project(corner, 0.0);
#ifdef GLOBE
  gl_Position.z = 0.0;
  facing = mix(1.0, dot(onSphere(corner), eye) + eye.z - 1.0, step(0.2, globe.w));
#endif
#endif
}`;
