/**
 * The part of the fragment shader that finds how much of a pixel one segment covers, from its distance to SVG's
 * stroke shape: a body, a wedge at the join, and caps. No shape depends on the segment being longer than the line
 * is wide.
 */
export const shapes = `
uniform float seam;         // how far a join reaches into the bodies beside it, so that rounding leaves no crack
uniform float duty;

vec2 stepX, stepY;
float thinnest;
float grown = 0.0;          // added to every radius, to find the casing
int word;

// The width of this pixel in a direction.
float blur(vec2 normal) {
#ifdef LEVEL
  return pixel;
#else
  return max(length(vec2(dot(normal, stepX), dot(normal, stepY))), 1e-6);
#endif
}

float edge(float outside, vec2 normal) { return clamp(0.5 - outside / blur(normal), 0.0, 1.0); }
float trueRadius(float u) { return mix(segment.y, segment.z, clamp(u / segment.x, 0.0, 1.0)); }
// A line thinner than a pixel is drawn one pixel wide, and paler.
float radius(float u) { return max(trueRadius(u), thinnest) + grown; }

// These give the distance outside a shape, then the direction in which it grows.
vec3 fromDisc(vec2 p, float r) {
  float distance = max(length(p), 1e-9);
  return vec3(distance - r, p / distance);
}

// The hull of a disc at the origin and one at (size, 0).
vec3 fromHull(vec2 p, float size, float r0, float r1) {
  float s = clamp((r0 - r1) / max(size, 1e-9), -1.0, 1.0), c = sqrt(1.0 - s * s);
  float k = p.x * c - abs(p.y) * s;
  if (k <= 0.0 && s > -1.0) return fromDisc(p, r0);
  if (k >= size * c) return fromDisc(p - vec2(size, 0.0), r1);
  return vec3(p.x * s + abs(p.y) * c - r0, s, p.y < 0.0 ? -c : c);
}

float covered(vec3 from) { return edge(from.x, from.yz); }

float join() {
  vec2 p = local - vec2(segment.x, 0.0);
  if (p.x < -seam * blur(vec2(1.0, 0.0)) || dot(p, turn) > seam * blur(turn)) return 0.0;
  float r = radius(segment.x);
#ifdef ROUND_JOIN
  return covered(fromDisc(p, r));
#else
  vec2 normal = vec2(-turn.y, turn.x), outward = vec2(1.0, 0.0) - turn;
  float cover = min(edge(abs(p.y) - r, vec2(0.0, 1.0)), edge(abs(dot(p, normal)) - r, normal));
  float cosHalf = sqrt(max(0.5 + 0.5 * turn.x, 0.0));
  if (length(outward) < 1e-3) return cover;
  // A miter is cut at its own tip too, or the smoothing of a sharp one would run on for pixels.
  outward = normalize(outward);
  return min(cover, edge(dot(p, outward) - (cosHalf >= leastMiter ? r / cosHalf : r * cosHalf), outward));
#endif
}

// The part of the segment from a to b. An end without a cap runs on into the next segment, or out of the last.
float piece(float a, float b, bool capA, bool capB) {
#ifdef HULL
  vec3 from = fromHull(local - vec2(a, 0.0), b - a, radius(a), radius(b));
#ifndef DASHED
  // Where the hull before is nearer it draws this pixel, in the colour that belongs here.
  float size = length(previous.xy);
  vec2 back = previous.xy / max(size, 1e-9), p = vec2(dot(local, back), local.y * back.x - local.x * back.y);
  bool yields = previous.z >= 0.0 && size > 1e-6;
  if (yields && fromHull(p, size, radius(a), max(previous.z, thinnest) + grown).x < from.x - 0.01 * thinnest) return 0.0;
#endif
  return covered(from);
#else
  float u = local.x;
  vec2 normal = normalize(vec2(u > 0.0 && u < segment.x ? segment.y - segment.z : 0.0, segment.x));
  float cover = edge((abs(local.y) - radius(clamp(u, a, b))) * normal.y, vec2(normal.x, local.y < 0.0 ? -normal.y : normal.y));
#ifdef ROUND_CAP
  if (u < a) cover = capA ? covered(fromDisc(local - vec2(a, 0.0), radius(a))) : 0.0;
  if (u > b) cover = capB ? covered(fromDisc(local - vec2(b, 0.0), radius(b))) : 0.0;
#else
#ifndef BUTT_CAP
  if (capA) a -= radius(a);
  if (capB) b += radius(b);
#endif
  cover *= max((capA ? edge(a - u, vec2(1.0, 0.0)) : step(a, u)) + (capB ? edge(u - b, vec2(1.0, 0.0)) : step(u, b)) - 1.0, 0.0);
#endif
  return capB ? cover : max(cover, join());
#endif
}

float solid() {
#ifdef CAPSULE
  // Far cheaper. It overlaps its neighbours, which is harmless where a feature is covered once, in one colour or in opaque ones.
  float u = clamp(local.x, 0.0, segment.x);
  return covered(fromDisc(local - vec2(u, 0.0), radius(u)));
#else
  return piece(0.0, segment.x, (word & OPENS) != 0, (word & JOINS) == 0);
#endif
}

// From a share of the way across the screen to a share of the way in space; with 1 / ratio, back again.
float inPerspective(float t, float ratio) {
#ifdef AIR
  return t > 0.0 && t < 1.0 ? t / (t + (1.0 - t) * ratio) : t;
#else
  return t;
#endif
}

#ifdef DASHED
// One dash, given in periods. A dash that begins or ends on a vertex belongs to the segment that it lies along.
float dash(vec2 span) {
  vec2 t = (span - dashes.x) / dashes.y;
  float a = inPerspective(t.x, 1.0 / recession) * segment.x, b = inPerspective(t.y, 1.0 / recession) * segment.x;
  float slack = 0.02 * thinnest;
  bool opens = (word & OPENS) != 0, isDot = span.x == span.y;
  if (isDot ? a < -slack || a > segment.x + slack : b < slack || (a > segment.x - slack && (!opens || a > slack))) return 0.0;
#ifndef BUTT_CAP
  // Rounding must not lose a cap. A butt end is no loss, and its smoothing would show as a seam beside a join.
  slack *= 2.0;
#endif
  return piece(clamp(a, 0.0, segment.x), clamp(b, 0.0, segment.x), opens || a > ((word & CONTINUES) != 0 ? slack : -slack),
               (word & JOINS) == 0 || b < segment.x + slack);
}

float dashed() {
  float phase = dashes.x + dashes.y * inPerspective(clamp(local.x / segment.x, 0.0, 1.0), recession);
  float period = floor(phase);
  int last = 0;
  for (int index = 1; index < dashCount; index++) if (dashSpans[index].x <= phase - period) last = index;
  float behind = dash(period + dashSpans[last]), ahead = dash(period + dashSpans[last + 1]);
  float periodLength = segment.x / dashes.y;
#ifdef BUTT_CAP
  float cover = min(behind + ahead, 1.0), tone = duty;
#else
  // The cap of the dash before can reach past the segment's end, where the last dash turns the corner.
  if (local.x > segment.x) behind = max(behind, dash(last > 0 ? period + dashSpans[last - 1] : period - 1.0 + dashSpans[dashCount - 1]));
  float cover = max(behind, ahead), tone = min(duty + 2.0 * (trueRadius(local.x) + grown) * float(dashCount) / periodLength, 1.0);
#endif
  // Dashes too fine for the pixels give way to their mean tone.
  float sharp = smoothstep(1.0, 2.0, periodLength / float(dashCount) / blur(vec2(1.0, 0.0)));
  return sharp < 1.0 ? mix(solid() * tone, cover, sharp) : cover;
}
#endif

float body() {
#ifdef DASHED
  return dashed();
#else
  return solid();
#endif
}

#ifdef ARROWS
// Given its middle and its direction, which is 0 where there is none.
float chevron(vec4 pose) {
  float thickness = max(0.22 * arrows.z, 1.2 * thinnest), arm = max(arrows.z - thickness, 0.0);
  vec2 gap = local - pose.xy, across = vec2(-pose.w, pose.z);
  across *= dot(gap, across) < 0.0 ? -1.0 : 1.0;
  vec2 p = vec2(dot(gap, pose.zw) - 0.5 * arm, dot(gap, across));
  vec3 from = fromDisc(p - vec2(-1.0, 1.0) * clamp(0.5 * (p.y - p.x), 0.0, arm), thickness + grown);
  return pose.zw == vec2(0.0) ? 0.0 : edge(from.x, from.y * pose.zw + from.z * across);
}
#endif

// The segment's own nearest chevron, and those of its neighbours where they lie on its body.
float arrow(float onBody) {
#ifdef ARROWS
  float first = ceil(arrows.x), last = floor(arrows.x + arrows.y);
  float nearest = round(arrows.x + arrows.y * inPerspective(local.x / segment.x, recession));
  float t = (min(max(nearest, first), last) - arrows.x) / arrows.y;
  float own = chevron(vec4(inPerspective(t, 1.0 / recession) * segment.x, 0.0, float(first <= last && segment.x > 1e-5), 0.0));
  return max(own, min(max(chevron(arrowBehind), chevron(arrowAhead)), onBody));
#else
  return 0.0;
#endif
}
`;
