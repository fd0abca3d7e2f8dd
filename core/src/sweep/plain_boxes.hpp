#pragma once

#include "raystroke/sweep.hpp"

namespace raystroke::detail::sweep {

/// A short cut for two aligned boxes in straight motion, which is what games ask most. It answers only where
/// no tolerance could matter, and then exactly as the general search does. False leaves the case to that.
bool sweepPlainBoxes(const Box& a, const Vec3& moveA, const Box& b, const Vec3& moveB, int dimensions,
                     std::optional<SweepHit>& hit);

}  // namespace raystroke::detail::sweep
