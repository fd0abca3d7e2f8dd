#pragma once

#include "raystroke/result.hpp"
#include "raystroke/shapes.hpp"
#include "sweep/body.hpp"

namespace raystroke::detail::sweep {

/// What errors call a shape, its parts and its motion.
struct Names {
  const char *shape, *min, *halfExtents, *rotation, *radius, *vertices, *motion;
};

#define RAYSTROKE_SHAPE_NAMES(shape, motion) \
  {shape, shape ".min", shape ".halfExtents", shape ".rotation", shape ".radius", shape ".vertices", motion}

/// Brings the bounds of a box or a hull up to date after a turn.
void fitBounds(Body& body);

/// Checks a caller's shape and writes it as a body, which refers to a Convex's vertices.
Failure makeBody(const Shape& shape, bool planar, const Names& names, Body& body);
/// Checks a caller's motion and drops what cannot matter: a sphere's spin, and in 2D the third dimension.
Failure prepareMotion(Motion& motion, const Body& body, const char* name);

}  // namespace raystroke::detail::sweep
