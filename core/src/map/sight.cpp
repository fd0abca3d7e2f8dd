#include "map/sight.hpp"

#include "map/world.hpp"

namespace raystroke::map {

namespace {

/// A point in CSS pixels from the pointer, times w. On the ground w is 1.
struct Seen {
  Vec2 scaled;
  double z, w;
};

/// `point` is in the terms of `matrix`.
Seen seeThrough(const Query& query, std::span<const double> matrix, Vec3 point) {
  const auto row = [&](int at) {
    return dot({matrix[at], matrix[4 + at], matrix[8 + at]}, point) + matrix[12 + at];
  };
  const Vec2 gap = Vec2{row(0), row(1)} - query.pointer * row(3);
  return {{gap.x * query.camera.halfViewport.x, gap.y * query.camera.halfViewport.y}, row(2), row(3)};
}

Seen between(const Seen& from, const Seen& to, double t) {
  return {from.scaled + (to.scaled - from.scaled) * t, mix(from.z, to.z, t), mix(from.w, to.w, t)};
}

Seen see(const Query& query, Vec2 place, double height) {
  const Camera& camera = query.camera;
  if (camera.flat.empty()) return {(place - query.pointer) * query.scale, 0, 1};
  const Vec2 local = (place - camera.middle) * query.scale;
  const Seen flat = seeThrough(query, camera.flat, {local.x, local.y, height * camera.meter});
  if (camera.globe.empty()) return flat;
  const Vec2 around = math::unitVector(2 * math::pi * (place.x - 0.5));
  const Vec2 up = math::unitVector(latitudeAt(place.y)) * (1 + height / geo::earthRadius);
  const Seen round = seeThrough(query, camera.globe, {up.x * around.y, up.y, up.x * around.x});
  return between(flat, round, camera.roundness);
}

}  // namespace

double pixelSizeAt(const Query& query, const Vertex& vertex) {
  if (query.camera.flat.empty()) return 1;
  return std::abs(see(query, vertex.place, vertex.height).w) / query.camera.focalLength;
}

Vertex offsetOnScreen(const Query& query, bool meters, Vertex vertex, const Joint& joint, double spread) {
  const double weight = dot(joint.velocity, leftOf(Vec2{joint.in.x, joint.in.y}));
  if (weight == 0) return vertex;
  const Seen here = see(query, vertex.place, vertex.height);
  const auto change = [&](Vec2 step, double rise) {
    const Seen there =
        see(query, vertex.place + step / query.scale, vertex.height + rise / query.camera.meter);
    return Vec3{there.scaled.x - here.scaled.x, there.scaled.y - here.scaled.y, there.w - here.w};
  };
  const Vec3 east = change({1, 0}, 0);
  const Vec3 south = change({0, 1}, 0);
  const Vec3 up = change({0, 0}, 1);
  const auto onScreen = [&](Vec2 level, double rise) {
    const Vec3 step = east * level.x + south * level.y + up * rise;
    return Vec2{step.x, step.y} * here.w - here.scaled * step.z;
  };
  const auto normalOf = [&](const Leg& leg) {
    const double counted = std::clamp(leg.run / std::abs(weight * spread) - 1, 0.0, 1.0);
    const Vec2 direction{leg.x, leg.y};
    const Vec2 normal = leftOf(onScreen(direction, counted * leg.climb * query.camera.meter / query.scale));
    const double side = dot(normal, onScreen(leftOf(direction), 0)) * here.w < 0 ? -1 : 1;
    return length(normal) > 0 ? normal * (side / length(normal)) : Vec2{};
  };
  const Vec2 in = normalOf(joint.in);
  const Vec2 out = normalOf(joint.out);
  const double size =
      weight * query.offset * query.unit * (meters ? 1 / magnificationAt(vertex.place.y) : here.w);
  // Pitch may not make a corner longer than six offsets, or than it is on the map.
  const double leastDivisor =
      std::clamp(1.0 + joint.in.x * joint.out.x + joint.in.y * joint.out.y, 1e-4, 0.06);
  const Vec2 miter = (in + out) * (size / std::max(1 + dot(in, out), leastDivisor));
  // Cramer's rule gives the step that makes this shift and keeps w.
  const Vec3 shift = Vec3{miter.x, miter.y, 0} / dot(east, cross(south, up));
  const Vec3 step{dot(shift, cross(south, up)), dot(shift, cross(up, east)), dot(shift, cross(east, south))};
  if (!(length(step) < 1e20)) return vertex;
  vertex.place = vertex.place + Vec2{step.x, step.y} / query.scale;
  vertex.height = float(std::clamp(vertex.height + step.z / query.camera.meter, -1e30, 1e30));
  return vertex;
}

std::optional<Sighting> sight(const Query& query, bool meters, const Vertex& from, const Vertex& to,
                              Ends ends) {
  const Seen a = see(query, from.place, from.height);
  const Seen b = see(query, to.place, to.height);
  const double nearest = std::max(a.w, b.w) / 1000;
  if (!(nearest > 0)) return std::nullopt;
  // An end that lies behind the eye is moved along the segment until it is just in front.
  const double crossing = a.w == b.w ? 0 : (nearest - a.w) / (b.w - a.w);
  const double t0 = a.w <= 0 ? crossing : 0;
  const double t1 = b.w <= 0 ? crossing : 1;
  const auto [scaled0, z0, w0] = between(a, b, t0);
  const auto [scaled1, z1, w1] = between(a, b, t1);
  const Vec2 start = scaled0 / w0;
  const Vec2 span = scaled1 / w1 - start;

  const double size = length(span);
  const double along = size > 0 ? -dot(start, span) / size : 0;
  const double share = size > 0 ? std::clamp(along / size, 0.0, 1.0) : 0;
  const double w = 1 / mix(1 / w0, 1 / w1, share);
  const double t = mix(t0, t1, share * w / w1);
  const Vec2 toward = start + span * share;
  const double off = length(toward);
  if (query.width.value_or(std::max(from.width, to.width)) <= 0) return std::nullopt;

  const double unit = query.unit / (meters ? w : 1);
  const double width = std::max(query.width.value_or(mix(from.width, to.width, t)) * unit, query.minWidth);
  double outside = std::max(0.0, off - width / 2 - query.casing * unit);
  if (query.buttCaps && ends.opens) outside = std::max(outside, -along);
  if (query.buttCaps && ends.closes) outside = std::max(outside, along - size);
  if (!std::isfinite(off + t)) return std::nullopt;

  // The shader draws a line nearer by its own thickness.
  const double thickness =
      std::max(width, query.arrowSize) / 2 + (query.casing + query.farthestOffset) * unit + 0.5;
  double depth = mix(z0 / w0, z1 / w1, share);
  depth -= (1 - depth) * std::min(thickness / std::max(query.camera.halfViewport.y, 1.0), 0.05);
  if (outside == 0 && depth > query.camera.groundDepth) return std::nullopt;
  return Sighting{outside, off, std::clamp(t, 0.0, 1.0), toward, depth};
}

}  // namespace raystroke::map
