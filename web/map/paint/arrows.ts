/**
 * The part of the vertex shader that finds the arrows of nearby segments. An arrow lies along the segment that holds
 * its middle. The segments beside that paint the very same shape on their own bodies, so a corner cannot bend it.
 */
export const neighbouringArrows = `
#ifdef ARROWS
const int MOST_NEIGHBOURS = 24;

// In the plane of the quads; z is negative behind the eye.
vec3 inPlane(Point p) {
#ifdef AIR
  vec4 clip = project(placeOf(p), p.height);
  return vec3(clip.xy / clip.w * halfViewport, clip.w);
#else
  return vec3(placeOf(p), 1.0);
#endif
}

// The first arrow forward or backward of a point, in the frame of a segment. The search ends with nothing once the
// line is farther than 'touching' from that point, which is at 'origin'.
vec4 arrowFrom(int index, int way, vec2 start, vec2 along, vec2 origin, float touching) {
  ivec2 together;
  Point near = placed(index, together);
  for (int count = 0; count < MOST_NEIGHBOURS; count++) {
    if ((wordAt(min(index, index + way)) & SEGMENT) == 0) break;
    Point far = placed(index + way, together), a = far, b = near;
    if (way > 0) { a = near; b = far; }
    b = remeasured(a, b);
    vec2 phase = phases(a, b, vec2(0.0, 1.0), arrowStep, arrowScale);
    float t = ((way > 0 ? ceil(phase.x) : floor(phase.x + phase.y)) - phase.x) / phase.y;
    if (t >= 0.0 && t <= 1.0) {
      Point middle = partWay(a, b, t);
#ifdef WINDOW
      if (middle.time.x < 0.0 || middle.time.y > 0.0) break;
#endif
      vec3 place = inPlane(middle), from = inPlane(a), to = inPlane(b);
      if (place.z <= 0.0) break;
      mat2 frame = mat2(along, leftOf(along));
      return vec4((place.xy - start) * frame, unit((to.xy - from.xy) * sign(from.z * to.z)) * frame);
    }
    if (distance(inPlane(far).xy, origin) > touching) break;
    index = way > 0 ? together.y : together.x;
    near = far;
#ifdef OFFSET
    // The points of a joint share a place, but not a distance.
    near = placed(index, together);
#endif
  }
  return vec4(0.0);
}
#endif
`;
