import { rowLength, word } from '../detail/job.js';

/** What the two shaders share about a segment. `flow` is `out` in one and `in` in the other. */
export const segmentVaryings = (flow: string) => `
${flow} vec2 local;         // along the segment from its start, and across it
flat ${flow} vec4 segment;  // length, half width at each end, and the packed word
flat ${flow} vec2 turn;     // the direction of the next segment, in the same frame
#ifdef HULL
flat ${flow} vec2 onward;   // the next segment's length, and the half width at its end
#endif
#ifdef COLORS
flat ${flow} vec4 colorA;
flat ${flow} vec4 colorB;
#endif
#ifdef DASHED
flat ${flow} vec2 dashes;   // the phase at the start, and the periods up to the end
#endif
#ifdef AIR
flat ${flow} float recession; // w at the end over w at the start
#else
const float recession = 1.0;
#endif
#if defined(GLOBE) && !defined(AIR)
${flow} float facing;       // negative on the far side
#endif
const int SEGMENT = ${word.segment}, OPENS = ${word.opens}, JOINS = ${word.joins};
uniform float pixel;        // a device pixel in local units, where LEVEL says that there is one size
uniform float leastMiter;   // 1 / miterLimit; above 1 for a bevel
`;

/**
 * Gives each segment one quad, large enough for its body, its caps and the join at its far end. The quad lies on
 * the ground, in local pixels; with AIR it faces the eye, in device pixels.
 */
export const vertexShader = `
${segmentVaryings('out')}
uniform isampler2D places, looks;
uniform int firstPoint;
uniform ivec2 middleWhole;  // the view's place, in steps
uniform vec2 middlePart;
uniform float stepPixels;
uniform float reach;        // nothing farther from the view's place can be seen
uniform mat4 flatMatrix, roundMatrix;
uniform vec2 halfViewport;
uniform vec2 isometric;     // the isometric latitude of the view's place, and its change per local pixel
uniform vec3 halfWidth;     // a constant width; then half a unit of width, plain and stretched by latitude
uniform vec4 globe;         // sine and cosine of the latitude, radius, and amount
uniform vec3 eye;
uniform vec3 air;           // a metre in local pixels, the focal length, and 1 where widths shrink with distance
uniform uint wholePhase;    // the phase that a step of distance adds, in 2^-32 of a period
uniform vec2 dashScale;     // periods to a step, and the phase at distance 0

struct Point { ivec3 whole; vec3 part; int word; vec4 color; float width; float height; };

Point fetch(int index) {
  ivec2 texel = ivec2(index & ${rowLength - 1}, index >> ${Math.log2(rowLength)});
  ivec4 place = texelFetch(places, texel, 0);
  Point p = Point(ivec3(place.xy, 0), vec3(place.z & 65535, (place.z >> 16) & 65535, 0) / 65536.0,
                  place.w, vec4(1.0), halfWidth.x, 0.0);
#if defined(COLORS) || defined(WIDTHS) || defined(DASHED) || defined(AIR)
  ivec4 look = texelFetch(looks, texel, 0);
  p.color = vec4((look.xxxx >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
  p.height = intBitsToFloat(look.z) * air.x;
  p.whole.z = look.w;
  p.part.z = float(place.w >> ${word.distanceShift}) / ${word.distanceSteps}.0;
#ifdef WIDTHS
  p.width = intBitsToFloat(look.y);
#endif
#endif
  return p;
}

vec2 placeOf(Point p) { return (vec2(p.whole.xy - middleWhole) + (p.part.xy - middlePart)) * stepPixels; }
vec3 between(Point a, Point b) { return vec3(b.whole - a.whole) + (b.part - a.part); }
vec2 unit(vec2 v) { float size = length(v); return size > 1e-12 ? v / size : vec2(1.0, 0.0); }

// The point at k / 4096 of a segment, found in integers: floats would put a long segment pixels from its place.
Point partWay(Point a, Point b, float k) {
  ivec3 span = b.whole - a.whole, low = (span & 4095) * int(k);
  float t = k / 4096.0;
  return Point(a.whole + (span >> 12) * int(k) + (low >> 12), mix(a.part, b.part, t) + vec3(low & 4095) / 4096.0,
               a.word, mix(a.color, b.color, t), mix(a.width, b.width, t), mix(a.height, b.height, t));
}

float radiusAt(vec2 place, float width) {
#ifdef STRETCHED
  // The stretch has no bound at a pole, where a line would swell far past its width; so stop at one radian.
  float stretched = width * halfWidth.z * cosh(isometric.x - place.y * isometric.y);
  return width * halfWidth.y + min(stretched, 1.0 / isometric.y);
#else
  return width * halfWidth.y;
#endif
}

#ifdef GLOBE
// The built-in functions are good to only 2^-11, which is many pixels on a large globe.
float sine(float x) {
  float s = x * x;
  return x * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0 * (1.0 - s / 72.0 * (1.0 - s / 110.0)))));
}
float hyperbolicSine(float x) {
  float s = x * x;
  return s < 0.25 ? x * (1.0 + s / 6.0 * (1.0 + s / 20.0 * (1.0 + s / 42.0))) : sinh(x);
}
// East, south and up from the view's place on the unit sphere, in a form that subtracts no near-equal numbers.
vec3 onSphere(vec2 place) {
  vec2 halves = vec2(place.x, -place.y) * isometric.y * 0.5;
  halves.x -= 3.14159265 * round(halves.x / 3.14159265);
  float s = sine(halves.x), c = sine(1.57079633 - abs(halves.x)), h = hyperbolicSine(halves.y);
  float sinhRise = 2.0 * h * sqrt(1.0 + h * h), bend = 2.0 * (h * h + s * s);
  float cosLatitude = globe.y / (1.0 + 2.0 * h * h + globe.x * sinhRise);
  return cosLatitude * vec3(2.0 * s * c, -globe.x * bend - sinhRise, -globe.y * bend);
}
#endif

vec4 project(vec2 place, float height) {
  vec4 clip = flatMatrix * vec4(place, height, 1.0);
#ifdef GLOBE
  vec4 curved = roundMatrix * vec4(onSphere(place) * (globe.z + height) + vec3(0.0, 0.0, height), 1.0);
  clip = globe.w < 1.0 ? mix(clip, curved, globe.w) : curved;
#endif
  return clip;
}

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
  int index = firstPoint + (gl_VertexID >> 2);
  Point a = fetch(index);
  int word = a.word;
  if ((word & SEGMENT) == 0) return;
  Point b = fetch(index + 1), c = fetch(index + ((word & JOINS) != 0 ? 2 : 1));
  vec2 start = placeOf(a), along = unit(between(a, b).xy), next = between(b, c).xy * stepPixels;
  float size = length(between(a, b).xy) * stepPixels;

  // Keep the stretch that can be seen. Its cut ends lie out of sight, so they need no cap or join.
  float nearest = -dot(start, along);
  if (nearest < -reach || nearest > size + reach || abs(start.x * along.y - start.y * along.x) > reach + 1e-6 * size) return;
  if (size > reach) {
    vec2 kept = clamp(vec2(floor((nearest - reach) / size * 4096.0), ceil((nearest + reach) / size * 4096.0)), 0.0, 4096.0);
    Point from = a, to = b;
    a = partWay(from, to, kept.x);
    b = partWay(from, to, kept.y);
    start = placeOf(a);
    size *= (kept.y - kept.x) / 4096.0;
  }
  vec2 end = placeOf(b);
  vec3 radii = vec3(radiusAt(start, a.width), radiusAt(end, b.width), radiusAt(end + next, c.width));
  vec2 shown = vec2(0.0, 1.0);

#ifdef AIR
  vec4 clipA = project(start, a.height), clipB = project(end, b.height), clipC = project(end + next, c.height);
  vec3 ahead = vec3(clipA.z + clipA.w, clipB.z + clipB.w, clipC.z + clipC.w);
  if (max(ahead.x, ahead.y) <= 0.0) return;
  if (ahead.x < 0.0) shown.x = ahead.x / (ahead.x - ahead.y);
  if (ahead.y < 0.0) shown.y = ahead.x / (ahead.x - ahead.y);
  if (ahead.z < 0.0 && ahead.y > 0.0) clipC = mix(clipB, clipC, ahead.y / (ahead.y - ahead.z));
  if (ahead.y < 0.0) word &= ~JOINS;
  vec4 nearA = mix(clipA, clipB, shown.x), nearB = mix(clipA, clipB, shown.y);
  radii.xy = mix(radii.xx, radii.yy, shown);
  if (air.z > 0.0) radii *= air.y / abs(vec3(nearA.w, nearB.w, clipC.w));
  start = nearA.xy / nearA.w * halfViewport;
  end = nearB.xy / nearB.w * halfViewport;
  next = clipC.xy / abs(clipC.w) * halfViewport - end;
  along = unit(end - start);
  size = length(end - start);
  recession = nearB.w / nearA.w;
#endif

  vec2 across = vec2(-along.y, along.x);
  turn = unit(vec2(dot(next, along), dot(next, across)));
  segment = vec4(max(size, 1e-6), radii.xy, word & 0x7ffff);
#ifdef HULL
  onward = vec2(max(length(next), 1e-6), radii.z);
#endif
#ifdef COLORS
  colorA = mix(a.color, b.color, shown.x);
  colorB = mix(a.color, b.color, shown.y);
#endif
#ifdef DASHED
  float phase = float(uint(a.whole.z) * wholePhase) / 4294967296.0 + a.part.z * dashScale.x + dashScale.y;
  float periods = between(a, b).z * dashScale.x;
  dashes = vec2(fract(phase + periods * shown.x), max(periods * (shown.y - shown.x), 1e-9));
#endif

  // How far the quad runs past this end, in half widths.
  bool atEnd = (gl_VertexID & 2) != 0;
  float past = 0.0;
  if (atEnd && (word & JOINS) != 0) {
#ifdef ROUND_JOIN
    past = turn.x > 0.0 ? abs(turn.y) : 1.0;
#else
    bool miter = sqrt(max(0.5 + 0.5 * turn.x, 0.0)) >= leastMiter;
    past = abs(turn.y) / (miter ? max(1.0 + turn.x, 1e-6) : 1.0);
#endif
  }
#if defined(HULL) || (defined(DASHED) && !defined(BUTT_CAP))
  past = max(past, 1.0);
#elif !defined(BUTT_CAP)
  if (atEnd ? (word & JOINS) == 0 : (word & OPENS) != 0) past = 1.0;
#endif
  vec2 blur = pixelAt(atEnd ? end : start, along);
  float outer = max(max(radii.x, radii.y), 0.5 * blur.y) + 0.5 * blur.y;
  vec2 offset = vec2(past * outer + 0.5 * blur.x, outer) * vec2(atEnd ? 1.0 : -1.0, (gl_VertexID & 1) != 0 ? 1.0 : -1.0);
  local = offset + vec2(atEnd ? size : 0.0, 0.0);
  vec2 corner = (atEnd ? end : start) + along * offset.x + across * offset.y;

#ifdef AIR
  // Toward the eye by its own thickness, so that ground which the line only touches does not cut it.
  float depth = atEnd ? nearB.z / nearB.w : nearA.z / nearA.w;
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
