#pragma once

#include <cstddef>

/// Past a count, a call fails at once with ErrorCode::LimitExceeded.
namespace raystroke::limits {

/// Input points of one call, and rays, sweeps or look-ups of one batch.
inline constexpr std::size_t points = 50'000'000;
/// Triangles of a Mesh, or boxes of a BoxSet.
inline constexpr std::size_t primitives = 30'000'000;
/// Samples of a Terrain or an Elevation.
inline constexpr std::size_t samples = 400'000'000;
/// Vertices that one call may produce.
inline constexpr std::size_t outputVertices = 100'000'000;
/// The largest coordinate or length, so that products of several of them stay finite. Larger is invalid
/// input.
inline constexpr double magnitude = 1e30;

}  // namespace raystroke::limits
