import type { Format } from '../../../wasm/src/map/levels.js';

/** The flags of a point's word, for both shaders. */
export const wordFlags = ({ segment, opens, joins, pause }: Format) => `
const int SEGMENT = ${segment}, OPENS = ${opens}, JOINS = ${joins}, PAUSE = ${pause};
`;

/** The part of the vertex shader that reads a level's points, and moves them by the offset. */
export const pointReader = ({ rowLength, distanceShift, stepsPerWorld }: Format) => `
uniform isampler2D places, looks, extras, joints, legs;
uniform int firstLeaf;
uniform ivec2 middleWhole;  // the view's place, in steps
uniform vec2 middlePart;
uniform float stepPixels;
uniform vec4 sizes;         // a constant width, the least width, the casing's width, and the arrows' size
uniform vec3 spreading;     // worlds to a unit of offset, plain and stretched; and 1 where distances are on the ground
uniform vec2 offsets;       // a unit of offset and the greatest offset, in units of width
uniform vec3 air;           // a metre in local pixels, the focal length, and 1 where widths shrink with distance
uniform vec4 window;        // its start and end, then what rounding them to floats left over
const float STEPS = ${stepsPerWorld}.0;

// x, y and the distance along the line are in steps. The times are those since the window's start and its end.
struct Point { ivec3 whole; vec3 part; int word; vec4 color; float width, height, value, lengthening; vec2 time; };

ivec2 texelOf(int index) { return ivec2(index & ${rowLength - 1}, index >> ${Math.log2(rowLength)}); }
int wordAt(int index) { return index < 0 ? 0 : texelFetch(places, texelOf(index), 0).w; }

Point fetch(int index) {
  ivec2 texel = texelOf(index);
  ivec4 place = texelFetch(places, texel, 0);
  Point p = Point(ivec3(place.xy, 0), vec3(place.z & 65535, (place.z >> 16) & 65535, 0) / 65536.0,
                  place.w, vec4(1.0), sizes.x, 0.0, 0.0, 0.0, vec2(0.0));
#if defined(COLORS) || defined(WIDTHS) || defined(MEASURED) || defined(AIR)
  ivec4 look = texelFetch(looks, texel, 0);
  p.color = vec4((look.xxxx >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
  p.height = intBitsToFloat(look.z) * air.x;
  p.whole.z = look.w;
  p.part.z = float(uint(place.w) >> ${distanceShift}) / ${2 ** (32 - distanceShift)}.0;
#ifdef WIDTHS
  p.width = intBitsToFloat(look.y);
#endif
#endif
#if defined(RAMP) || defined(WINDOW) || (defined(OFFSET) && defined(MEASURED))
  vec4 extra = intBitsToFloat(texelFetch(extras, texel, 0));
  p.lengthening = extra.x;
  p.value = extra.y;
  p.time = (extra.z - window.xy) + (extra.w - window.zw);
#endif
  return p;
}

vec2 placeOf(Point p) { return (vec2(p.whole.xy - middleWhole) + (p.part.xy - middlePart)) * stepPixels; }
vec3 between(Point a, Point b) { return vec3(b.whole - a.whole) + (b.part - a.part); }

// The copy of a point that lies in the same world as another. They differ across the seam of a ring round a pole.
Point beside(Point p, Point other) {
  p.whole.x -= ((p.whole.x - other.whole.x + ${stepsPerWorld / 2}) >> ${Math.log2(stepsPerWorld)}) * ${stepsPerWorld};
  return p;
}

#if defined(OFFSET) && defined(AIR)
// The step east, south and up that puts a joint at its offset from both legs on the screen, as a width is measured
// there. offsetOnScreen in core/src/map/sight.cpp does the same.
vec3 offsetOnScreen(vec2 place, float height, int joint, vec2 velocity, float spread) {
  vec4 ends[2] = vec4[](intBitsToFloat(texelFetch(legs, texelOf(2 * joint), 0)), intBitsToFloat(texelFetch(legs, texelOf(2 * joint + 1), 0)));
  float weight = dot(velocity, leftOf(ends[0].xy));
  if (weight == 0.0) return vec3(0.0);
  vec3 here = project(place, height).xyw;
#ifdef GLOBE
  float apart = 1.0 + 1e-3 * (length(place) + abs(height));
  mat3 change = mat3(project(place + vec2(apart, 0.0), height).xyw - here, project(place + vec2(0.0, apart), height).xyw - here,
                     project(place, height + apart).xyw - here) / apart;
#else
  mat3 change = mat3(flatMatrix[0].xyw, flatMatrix[1].xyw, flatMatrix[2].xyw);
#endif
  vec2 normals[2];
  for (int end = 0; end < 2; end++) {
    vec4 leg = ends[end];
    // Over less than the offset, a climb is noise that the offset would magnify.
    float rise = clamp(leg.w / abs(weight * spread) - 1.0, 0.0, 1.0) * leg.z * air.x / (stepPixels * STEPS);
    vec3 ahead = change * vec3(leg.xy, rise), aside = change * vec3(leftOf(leg.xy), 0.0);
    vec2 normal = unit(leftOf((ahead.xy * here.z - here.xy * ahead.z) * halfViewport));
    // Seen from below, the right of travel is the screen's left.
    normals[end] = dot(normal, (aside.xy * here.z - here.xy * aside.z) * halfViewport) * here.z < 0.0 ? -normal : normal;
  }
  float size = lengthAt(place, abs(weight) * offsets.x, units.xy) * (air.z > 0.0 ? air.y / stretchAt(place) : here.z);
  float leastDivisor = clamp(1.0 + dot(ends[0].xy, ends[1].xy), 1e-4, 0.06);
  vec2 miter = (normals[0] + normals[1]) / max(1.0 + dot(normals[0], normals[1]), leastDivisor);
  return inverse(change) * vec3(sign(weight) * size * miter / halfViewport, 0.0);
}
#endif

// A point where it is drawn. 'together' is the first and last of the consecutive points that are drawn there.
Point placed(int index, out ivec2 together) {
  Point p = fetch(index);
#if defined(OFFSET)
  float spread = min(spreading.x + spreading.y * stretchAt(placeOf(p)), 1e30);
#ifdef AIR
  if (air.z == 0.0) spread = min(spread * abs(project(placeOf(p), p.height).w) * units.z / air.y, 1e30);
#endif
  int joint = firstLeaf + index;
  ivec4 life = texelFetch(joints, texelOf(2 * joint), 0);
  while (intBitsToFloat(life.x) <= spread) {
    joint = life.y;
    life = texelFetch(joints, texelOf(2 * joint), 0);
  }
  together = life.zw;
  vec4 motion = intBitsToFloat(texelFetch(joints, texelOf(2 * joint + 1), 0));
  Point anchor = beside(fetch(together.y), p);
  p.whole.xy = anchor.whole.xy;
#ifdef AIR
  p.part.xy = anchor.part.xy + motion.xy * STEPS;
  vec3 shift = offsetOnScreen(placeOf(p), p.height, joint, motion.zw, spread);
  p.part.xy += shift.xy / stepPixels;
  p.height += shift.z;
#else
  p.part.xy = anchor.part.xy + (motion.xy + motion.zw * spread) * STEPS;
#endif
  p.part.z += p.lengthening * (spreading.x + spreading.y * stretchAt(vec2(0.0))) * STEPS;
#elif defined(PAUSES)
  together = index + ivec2((wordAt(index - 1) & PAUSE) != 0 ? -1 : 0, (p.word & PAUSE) != 0 ? 1 : 0);
#else
  together = ivec2(index);
#endif
  return p;
}

// The end of a segment, at the distance that it has once the offset has made the segment longer or shorter.
Point remeasured(Point a, Point b) {
#if defined(OFFSET) && defined(MEASURED)
  float run = length(vec3(between(a, b).xy, (b.height - a.height) / stepPixels));
  b.part.z += run / (spreading.z > 0.0 ? stretchAt(0.5 * (placeOf(a) + placeOf(b))) : 1.0) - between(a, b).z;
#endif
  return b;
}

// The point at a share of a segment. Most of the way is found in integers: floats would put a long segment pixels from its place.
Point partWay(Point a, Point b, float t) {
  int k = int(t * 4096.0);
  ivec3 span = b.whole - a.whole, low = (span & 4095) * k;
  vec3 rest = vec3(low & 4095) / 4096.0 + vec3(span) * (t - float(k) / 4096.0);
  return Point(a.whole + (span >> 12) * k + (low >> 12), mix(a.part, b.part, t) + rest, a.word, mix(a.color, b.color, t),
               mix(a.width, b.width, t), mix(a.height, b.height, t), mix(a.value, b.value, t), 0.0, mix(a.time, b.time, t));
}
`;
