#include "map/sight.hpp"

#include "map/world.hpp"

namespace raystroke::map {

namespace {

/// A point in CSS pixels from the pointer, times w. On the ground w is 1.
struct Seen {
  Vec2 scaled;
  double w;
};

/// The x, y and w of matrix * (point, 1).
Vec3 toClip(std::span<const double> matrix, Vec3 point) {
  const auto row = [&](int at) {
    return dot({matrix[at], matrix[4 + at], matrix[8 + at]}, point) + matrix[12 + at];
  };
  return {row(0), row(1), row(3)};
}

Seen see(const Query& query, const Vertex& vertex) {
  const Camera& camera = query.camera;
  if (camera.flat.empty()) return {(vertex.place - query.pointer) * query.scale, 1};
  const Vec2 local = (vertex.place - camera.middle) * query.scale;
  Vec3 clip = toClip(camera.flat, {local.x, local.y, vertex.height * camera.meter});
  if (!camera.globe.empty()) {
    const Vec2 around = math::unitVector(2 * math::pi * (vertex.place.x - 0.5));
    const Vec2 up = math::unitVector(latitudeAt(vertex.place.y)) * (1 + vertex.height / geo::earthRadius);
    clip = clip + (toClip(camera.globe, {up.x * around.y, up.y, up.x * around.x}) - clip) * camera.roundness;
  }
  const Vec2 gap = Vec2{clip.x, clip.y} - query.pointer * clip.z;
  return {{gap.x * camera.halfViewport.x, gap.y * camera.halfViewport.y}, clip.z};
}

}  // namespace

std::optional<Sighting> sight(const Query& query, bool meters, const Vertex& from, const Vertex& to,
                              Ends ends) {
  const Seen a = see(query, from);
  const Seen b = see(query, to);
  const double nearest = std::max(a.w, b.w) / 1000;
  if (!(nearest > 0)) return std::nullopt;
  // An end that lies behind the eye is moved along the segment until it is just in front.
  const double crossing = a.w == b.w ? 0 : (nearest - a.w) / (b.w - a.w);
  const double t0 = a.w <= 0 ? crossing : 0;
  const double t1 = b.w <= 0 ? crossing : 1;
  const double w0 = mix(a.w, b.w, t0);
  const double w1 = mix(a.w, b.w, t1);
  const Vec2 start = (a.scaled + (b.scaled - a.scaled) * t0) / w0;
  const Vec2 span = (a.scaled + (b.scaled - a.scaled) * t1) / w1 - start;

  const double size = length(span);
  const double along = size > 0 ? -dot(start, span) / size : 0;
  const double share = size > 0 ? std::clamp(along / size, 0.0, 1.0) : 0;
  const double w = 1 / mix(1 / w0, 1 / w1, share);
  const double t = mix(t0, t1, share * w / w1);
  const double off = length(start + span * share);
  if (w > query.camera.farthest || query.width.value_or(std::max(from.width, to.width)) <= 0)
    return std::nullopt;

  const double unit = query.unit / (meters ? w : 1);
  const double width = std::max(query.width.value_or(mix(from.width, to.width, t)) * unit, query.minWidth);
  double outside = std::max(0.0, off - width / 2 - query.casing * unit);
  if (query.buttCaps && ends.opens) outside = std::max(outside, -along);
  if (query.buttCaps && ends.closes) outside = std::max(outside, along - size);
  if (!std::isfinite(off + t)) return std::nullopt;
  return Sighting{outside, off, std::clamp(t, 0.0, 1.0)};
}

}  // namespace raystroke::map
