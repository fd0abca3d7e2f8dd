#pragma once

#include "geo/chart.hpp"
#include "geo/features.hpp"
#include "planar/polygon_io.hpp"

namespace raystroke::geo {

/// Reads polygons onto the chart, as valid planar ones. Of the two sides of a ring that goes round the poles,
/// the smaller is its inside, unless a hole goes round them too: then the polygon lies between the two.
class RegionReader {
 public:
  /// Far enough past the antimeridian that a region cut there has no edge on it that is not on the ground.
  static constexpr double overhang = 182;

  RegionReader(const Earth& earth, Edges edges, double gap) : earth_(earth), edges_(edges), gap_(gap) {}

  /// Leaves the polygon with this shell as the overlay's result, within longitudes -edge to edge.
  bool resolve(const Feature& feature, std::size_t shell, double edge, planar::Overlay& overlay);
  /// Adds the parts of the last shell that have no area, as unwrapped lines. `isEmpty` says that it left no
  /// area.
  void addCollapsedParts(Paths& out, bool isEmpty) const;

 private:
  void trace(const Feature& feature, std::size_t ring);

  const Earth& earth_;
  Edges edges_;
  double gap_;
  Array<Vec2> ring_;
  bool isSimple_ = true;
};

/// For each path that is a shell, the first shell of those that it meets edge to edge across the
/// antimeridian. They are the parts of one polygon that was cut there.
Array<std::uint32_t> groupsAcrossAntimeridian(const Feature& feature);

/// Adds the lines that bound a region with an overhang on the ground, which leaves out the edges of the
/// chart. A line that ends on its first point is a ring.
void addBorders(Paths& out, const Lines& rings);

}  // namespace raystroke::geo
