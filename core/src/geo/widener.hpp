#pragma once

#include "geo/outline.hpp"
#include "geo/region.hpp"

namespace raystroke::geo {

inline constexpr Error tooFine =
    limitExceeded("the result", "would have too many vertices; raise the tolerance");

/// Whether a ring is small, and thinner on the ground than `width`, as those are that chords leave between
/// arcs.
bool isArtefact(std::span<const Vec2> ring, double width);

/// Buffers or offsets one feature after another, keeping its storage.
class Widener {
 public:
  /// The width's radius is the buffer's distance without its sign.
  Widener(const EarthOptions& options, const Width& width, bool shrinks, BufferSide side);

  Failure addBuffer(const Feature& feature, Polygons& out);
  /// Adds the parallel of one path on the side given, which must be left or right.
  Failure addOffset(const Feature& feature, std::size_t path, Polylines& out);

 private:
  /// Each adds to `parts_`.
  Failure addLines(const Feature& feature);
  Failure addPolygons(const Feature& feature);
  Failure moveBoundary(const Polygons& region);
  Failure addCollapsed(const Lines& lines);
  Failure addTrack(Outline::Purpose purpose);

  void startTrack(const Width& width, bool shortEdges);
  Failure addToTrack(std::span<const Vec2> points, Edges edges, bool closed);
  /// Leaves the track's outline as the overlay's result.
  Failure resolveTrack(Outline::Purpose purpose);
  void keepResult();

  EarthOptions options_;
  Earth earth_;
  Width width_;
  bool shrinks_;
  BufferSide side_;
  RegionReader regions_;
  Track track_;
  RingTracer tracer_;
  planar::Overlay overlay_;
  planar::PolygonWriter writer_;
  Array<Vec2> points_;
  /// About how many points the track's outline will take.
  double trackPoints_ = 0;
  /// The results that are still to be united, and how many overlays gave them.
  Polygons parts_;
  std::size_t sources_ = 0;
};

}  // namespace raystroke::geo
