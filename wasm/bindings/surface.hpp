#pragma once

// The single ray that Mesh and Terrain share. ray.cpp binds the layout of its answer.

#include "filter.hpp"
#include "raystroke/world.hpp"

namespace raystroke::bindings {

struct TriangleHitRecord {
  double t, u, v;
  Vec3 point, normal;
  double frontFace, triangle;
};

inline TriangleHitRecord triangleHitRecord(const TriangleHit& hit) {
  return {hit.t, hit.u, hit.v, hit.point, hit.normal, double(hit.frontFace), 0};
}

inline TriangleHitRecord meshHitRecord(const MeshHit& hit) {
  TriangleHitRecord record = triangleHitRecord(hit);
  record.triangle = hit.triangle;
  return record;
}

/// Bound on each class by itself: embind pays a call into the wasm to reach a method of a base class.
template <class Surface>
Result<bool> raycastSurface(const Surface& surface, Side side, Address filter) {
  return answer(surface.raycast(readRecord<Ray>(), side, filterAt(filter)), meshHitRecord);
}

}  // namespace raystroke::bindings
