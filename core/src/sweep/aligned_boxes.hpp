#pragma once

#include "raystroke/sweep.hpp"

namespace raystroke::detail::sweep {

/// A fast path for two aligned boxes in straight motion. It answers only where no tolerance could matter, and
/// then exactly as the general search does. Returns false where the general search is needed.
bool sweepAlignedBoxes(const Box& a, const Vec3& moveA, const Box& b, const Vec3& moveB, int dimensions,
                       std::optional<SweepHit>& hit);

}  // namespace raystroke::detail::sweep
