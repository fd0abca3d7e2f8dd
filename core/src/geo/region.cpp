#include "geo/region.hpp"

#include <algorithm>
#include <numeric>

#include "planar/collapsed_parts.hpp"
#include "raystroke/detail/packed_lines.hpp"

namespace raystroke::geo {
namespace {

/// The mean sine of the latitude of a ring that goes round the poles.
double levelOf(std::span<const Vec2> ring) {
  double moment = 0;
  for (std::size_t index = 1; index < ring.size(); ++index) {
    const Vec2 from = ring[index - 1];
    const Vec2 to = ring[index];
    moment += (to.x - from.x) * math::sin((from.y + to.y) / 2 * radiansPerDegree);
  }
  return moment / (ring.back().x - ring.front().x);
}

bool liesBeyond(Vec2 from, Vec2 to) { return std::min(from.x, to.x) > 181 || std::max(from.x, to.x) < -181; }

/// An edge of a shell that lies along the antimeridian.
struct Seam {
  double south, north;
  std::uint32_t shell;
};

}  // namespace

void RegionReader::trace(const Feature& feature, std::size_t ring) {
  unwrap(ring_, feature.paths, ring, true, true, edges_ == Edges::Straight);
  if (edges_ == Edges::Geodesic) followGeodesics(ring_, earth_, gap_);
}

bool RegionReader::resolve(const Feature& feature, std::size_t shell, double edge, planar::Overlay& overlay) {
  // The holes are drawn first. One that goes round the poles takes the side away from such a shell.
  const std::size_t end = feature.endOfPolygon(shell);
  std::optional<double> shellLevel, polarHolePole;
  if (end > shell + 1) {
    trace(feature, shell);
    if (turnsOf(ring_) != 0) shellLevel = levelOf(ring_);
  }
  const auto drawRing = [&](std::uint32_t ring, planar::Graph& graph) {
    trace(feature, ring);
    double pole = 90;
    if (turnsOf(ring_) != 0) {
      const double divide = ring == shell ? 0 : shellLevel.value_or(0);
      pole = levelOf(ring_) >= divide ? 90 : -90;
      if (ring != shell) polarHolePole = pole;
      pole = polarHolePole.value_or(pole);
    }
    cutRing(graph, ring_, pole, edge);
  };
  return planar::resolveRings(shell, end, overlay, drawRing, isSimple_);
}

void RegionReader::addCollapsedParts(Paths& out, bool isEmpty) const {
  if ((isSimple_ && !isEmpty) || turnsOf(ring_) != 0) return;
  planar::addCollapsedParts(out, {detail::coordsOf(ring_)}, 0, 4 * chartGrid.step);
}

Array<std::uint32_t> groupsAcrossAntimeridian(const Feature& feature) {
  const Lines& paths = feature.paths;
  Array<Seam> seams[2];
  for (std::uint32_t shell = 0; shell < feature.kinds.size(); ++shell) {
    if (feature.kinds[shell] != PathKind::Shell) continue;
    for (std::size_t index = paths.begin(shell); index < paths.end(shell); ++index) {
      const Vec2 from = paths.point(index);
      const Vec2 to = paths.point(index + 1 < paths.end(shell) ? index + 1 : paths.begin(shell));
      if (std::abs(from.x) != 180 || to.x != from.x) continue;
      seams[from.x > 0].push_back({std::min(from.y, to.y), std::max(from.y, to.y), shell});
    }
  }

  Array<std::uint32_t> groups(feature.kinds.size());
  std::iota(groups.begin(), groups.end(), 0);
  const auto rootOf = [&](std::uint32_t shell) {
    while (groups[shell] != shell) shell = groups[shell] = groups[groups[shell]];
    return shell;
  };
  for (const Seam& west : seams[0]) {
    for (const Seam& east : seams[1]) {
      if (std::max(west.south, east.south) >= std::min(west.north, east.north)) continue;
      const auto [first, second] = std::minmax({rootOf(west.shell), rootOf(east.shell)});
      groups[second] = first;
    }
  }
  for (std::uint32_t path = 0; path < groups.size(); ++path) groups[path] = rootOf(path);
  return groups;
}

void addBorders(Paths& out, const Lines& rings) {
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    const std::size_t edges = rings.end(ring) - rings.begin(ring) - 1;
    const auto corner = [&](std::size_t index) { return rings.point(rings.begin(ring) + index % edges); };
    // Start after a break, if there is one, so that no line is cut in two where the ring closes.
    std::size_t start = 0;
    while (start < edges && !liesBeyond(corner(start), corner(start + 1))) ++start;
    bool drawing = false;
    for (std::size_t index = start; index < start + edges; ++index) {
      const Vec2 from = corner(index);
      const Vec2 to = corner(index + 1);
      // An edge along a pole has no length. It may be a corner of a border, but is none by itself.
      const bool alongPole = from.y == to.y && std::abs(from.y) == 90;
      const bool kept = !liesBeyond(from, to) && (drawing || !alongPole || start == edges);
      if (kept && !drawing) out.add(from);
      if (kept) {
        out.add(to);
      } else {
        out.finish();
      }
      drawing = kept;
    }
    out.finish();
  }
}

}  // namespace raystroke::geo
