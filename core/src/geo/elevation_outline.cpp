#include "geo/elevation_outline.hpp"

#include "terrain/ground.hpp"

namespace raystroke::geo {

namespace {

/// The side of the chosen sample (x, y) that faces its unchosen neighbour (x + outX, y + outY).
struct CellEdge {
  int x, y;
  int outX, outY;

  friend bool operator==(const CellEdge&, const CellEdge&) = default;
};

struct Ring {
  CellEdge start;
  /// Chains a shell to its holes; 0 ends the chain.
  std::uint32_t nextHole;
};

/// Traces the columns of a mask that lie in one turn of longitude, from `west` to `west` + 360.
class ContourTracer {
 public:
  ContourTracer(const Elevation& elevation, const SampleMask& mask, double west)
      : elevation_(elevation), mask_(mask), west_(west) {
    const terrain::Ground ground(elevation.terrain());
    cuts_[0] = ground.toGrid(Vec2{west, 0}).x - mask.firstColumn;
    cuts_[1] = ground.toGrid(Vec2{west + 360, 0}).x - mask.firstColumn;
    eastward_ = cuts_[0] < cuts_[1];
    if (!eastward_) std::swap(cuts_[0], cuts_[1]);
    first_ = int(std::clamp<double>(std::ceil(cuts_[0]), 0, mask.columns));
    last_ = int(std::clamp<double>(std::floor(cuts_[1]), -1, mask.columns - 1));
    handedness_ = eastward_ == (ground.grid().spacing.y > 0) ? 1 : -1;
  }

  void addTo(Polygons& polygons) {
    // A lone column on the cut has no width on this side.
    if (last_ <= cuts_[0] || first_ >= cuts_[1]) return;
    const Array<Ring> rings = findRings();
    for (std::uint32_t shell = 1; shell < rings.size(); ++shell) {
      if (rings[shell].start.outX > 0) continue;
      for (std::uint32_t ring = shell; ring != 0; ring = rings[ring].nextHole)
        write(rings[ring].start, polygons);
      polygons.polygonOffsets.push_back(polygons.ringOffsets.size() - 1);
    }
  }

 private:
  bool chosen(int x, int y) const {
    return x >= first_ && x <= last_ && y >= 0 && y < mask_.rows && mask_.flags[y * mask_.columns + x] != 0;
  }

  /// The next edge with the chosen ground on the left. Samples that meet only at a corner stay apart.
  CellEdge nextEdge(CellEdge edge) const {
    const auto [x, y, outX, outY] = edge;
    const int aheadX = -outY * handedness_;
    const int aheadY = outX * handedness_;
    if (!chosen(x + aheadX, y + aheadY)) return {x, y, aheadX, aheadY};
    if (!chosen(x + aheadX + outX, y + aheadY + outY)) return {x + aheadX, y + aheadY, outX, outY};
    return {x + aheadX + outX, y + aheadY + outY, -aheadX, -aheadY};
  }

  /// A scan along the rows first meets a shell on entering chosen ground, and a hole on leaving it.
  Array<Ring> findRings() const {
    Array<Ring> rings(1);
    // The shell that each edge between two columns belongs to. No two edges lie between the same samples.
    Array<std::uint32_t> shells((mask_.columns + 1) * mask_.rows, 0);
    const auto shellOf = [&](CellEdge edge) -> std::uint32_t& {
      return shells[edge.y * (mask_.columns + 1) + edge.x + (edge.outX > 0)];
    };
    std::uint32_t shell = 0;
    for (int y = 0; y < mask_.rows; ++y) {
      bool inside = false;
      for (int x = first_; x <= last_ + 1; ++x) {
        if (chosen(x, y) == inside) continue;
        inside = !inside;
        const CellEdge start{inside ? x : x - 1, y, inside ? -1 : 1, 0};
        if (shellOf(start) == 0) {
          const auto ring = std::uint32_t(rings.size());
          rings.push_back({start, 0});
          if (inside) {
            shell = ring;
          } else {
            rings[ring].nextHole = rings[shell].nextHole;
            rings[shell].nextHole = ring;
          }
          CellEdge edge = start;
          do {
            if (edge.outX != 0) shellOf(edge) = shell;
            edge = nextEdge(edge);
          } while (edge != start);
        }
        shell = shellOf(start);
      }
    }
    return rings;
  }

  Vec2 lngLatOf(CellEdge edge) const {
    const Vec2 place{edge.x + edge.outX / 2.0, edge.y + edge.outY / 2.0};
    const Vec2 lngLat = elevation_.lngLatOf(place + Vec2{double(mask_.firstColumn), double(mask_.firstRow)});
    // Ground that goes on past the cut reaches it exactly.
    const int beyond = edge.x + edge.outX;
    if (beyond < cuts_[0] || place.x == cuts_[0]) return {eastward_ ? -180.0 : 180.0, lngLat.y};
    if (beyond > cuts_[1] || place.x == cuts_[1]) return {eastward_ ? 180.0 : -180.0, lngLat.y};
    return {lngLat.x - (west_ + 180), lngLat.y};
  }

  void addPoint(CellEdge edge, Polygons& polygons) const {
    const Vec2 point = lngLatOf(edge);
    polygons.coords.push_back(point.x);
    polygons.coords.push_back(point.y);
  }

  /// Writes one closed ring, without the points in the middle of straight runs.
  void write(CellEdge start, Polygons& polygons) const {
    bool arrivesStraight = false;
    CellEdge edge = start;
    do {
      const CellEdge next = nextEdge(edge);
      const bool leavesStraight = next.outX == edge.outX && next.outY == edge.outY;
      if (!arrivesStraight || !leavesStraight) addPoint(edge, polygons);
      arrivesStraight = leavesStraight;
      edge = next;
    } while (edge != start);
    addPoint(start, polygons);
    polygons.ringOffsets.push_back(polygons.coords.size() / 2);
  }

  const Elevation& elevation_;
  const SampleMask& mask_;
  double west_;
  /// Where the turn begins and ends, in the mask's columns and in their order.
  double cuts_[2]{};
  bool eastward_;
  int first_, last_;
  /// 1 where columns and rows turn counter-clockwise on the map, and -1 where they are mirrored.
  int handedness_;
};

}  // namespace

Polygons outline(const Elevation& elevation, const SampleMask& mask) {
  Polygons polygons;
  const double middle = elevation.lngLatOf({mask.firstColumn + mask.columns / 2.0, 0}).x;
  const double nearestCut = 360 * std::floor(middle / 360) + 180;
  for (const double west : {nearestCut - 360, nearestCut})
    ContourTracer(elevation, mask, west).addTo(polygons);
  return polygons;
}

}  // namespace raystroke::geo
