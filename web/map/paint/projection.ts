/** The part of the vertex shader that takes places and lengths in local pixels to the screen. */
export const projection = `
uniform mat4 flatMatrix, roundMatrix;
uniform vec2 halfViewport;
uniform vec4 units;         // a unit of width, plain and stretched by latitude; then a CSS pixel
uniform vec4 globe;         // sine and cosine of the latitude, radius, and amount
uniform vec2 isometric;     // the isometric latitude of the view's place, and its change per local pixel

float stretchAt(vec2 place) {
#ifdef STRETCHED
  return cosh(isometric.x - place.y * isometric.y);
#else
  return 1.0;
#endif
}

vec2 leftOf(vec2 v) { return vec2(-v.y, v.x); }
vec2 unit(vec2 v) { float size = length(v); return size > 1e-12 ? v / size : vec2(1.0, 0.0); }

float lengthAt(vec2 place, float size, vec2 scale) {
#ifdef STRETCHED
  // The stretch has no bound at a pole, where a line would swell far past its width; so stop at one radian.
  return size * scale.x + min(size * scale.y * stretchAt(place), 1.0 / isometric.y);
#else
  return size * scale.x;
#endif
}

float radiusAt(vec2 place, float width) { return lengthAt(place, 0.5 * width, units.xy); }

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
`;
