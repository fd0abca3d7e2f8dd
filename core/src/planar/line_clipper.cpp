#include "planar/line_clipper.hpp"

#include <algorithm>

#include "math/sort.hpp"

namespace raystroke::planar {

LineClipper::LineClipper(const Polygons& mask, double margin, Keep keep)
    : edges_(mask.view().rings, 0, mask.ringOffsets.size() - 1), margin_(margin), keep_(keep) {}

bool LineClipper::keeps(Vec2 point) const {
  bool inside = false;
  edges_.visit(Bounds{point, point}.grown(margin_),
               [&](const SegmentIndex::Edge& edge) { inside = inside || edge.isWithin(point, margin_); });
  return (inside || edges_.windingAt(point) > 0) == (keep_ == Keep::Inside);
}

bool LineClipper::findCuts(const SegmentIndex::Edge& segment) {
  cuts_.clear();
  const Vec2 along = segment.to - segment.from;
  const Bounds bounds = segment.bounds().grown(margin_);
  const auto mayMeet = [&](const Bounds& box) {
    const Vec2 half = (box.max - box.min) / 2 + Vec2{2 * margin_, 2 * margin_};
    const double aside = cross(along, (box.min + box.max) / 2 - segment.from);
    return box.meets(bounds) && std::abs(aside) <= half.x * std::abs(along.y) + half.y * std::abs(along.x);
  };
  bool isNear = false;
  edges_.search(mayMeet, [&](const SegmentIndex::Edge& edge) {
    if (!mayMeet(edge.bounds())) return;
    isNear = true;
    if (segment.isWithin(edge.from, margin_))
      return cuts_.push_back({segment.shareNearest(edge.from), edge.from});
    // The next edge makes the cut at this one's end.
    if (segment.isWithin(edge.to, margin_)) return;
    if ((cross(along, edge.from - segment.from) > 0) == (cross(along, edge.to - segment.from) > 0)) return;
    const Vec2 side = edge.to - edge.from;
    const double share = cross(edge.from - segment.from, side) / cross(along, side);
    if (!(share > 0 && share < 1)) return;
    const Vec2 point = segment.from + along * share;
    cuts_.push_back({share, {side.x == 0 ? edge.from.x : point.x, side.y == 0 ? edge.from.y : point.y}});
  });
  math::stableSort(cuts_.data(), cuts_.size(), [](const Cut& a, const Cut& b) { return a.share < b.share; });

  // Cuts that rounding alone tells from each other or from an end are one.
  const double least = 2 * margin_ / length(along);
  std::size_t kept = 0;
  for (const Cut& cut : cuts_) {
    if (cut.share > (kept > 0 ? cuts_[kept - 1].share : 0) + least && cut.share < 1 - least)
      cuts_[kept++] = cut;
  }
  cuts_.resize(kept);
  cuts_.push_back({1, segment.to});
  return isNear;
}

void LineClipper::clip(const Lines& lines, std::size_t line, Polylines& out) {
  const auto addPoint = [&](Vec2 point, double z) {
    const double coords[] = {point.x, point.y, z};
    out.coords.append({coords, out.stride});
  };
  bool drawing = false;
  const auto finish = [&] {
    if (std::exchange(drawing, false)) out.offsets.push_back(std::uint32_t(out.coords.size() / out.stride));
  };

  const std::size_t begin = lines.begin(line);
  bool hasMoved = false;
  // After a segment that was clear of the boundary, the next is on the same side up to its first cut.
  bool wasClear = false;
  for (std::size_t index = begin + 1; index < lines.end(line); ++index) {
    const SegmentIndex::Edge segment{lines.point(index - 1), lines.point(index)};
    const double startZ = lines.z(index - 1);
    const auto zAt = [&](double share) {
      return share == 1 ? lines.z(index) : startZ + (lines.z(index) - startZ) * share;
    };
    if (segment.from == segment.to) {
      if (drawing) addPoint(segment.to, zAt(1));
      continue;
    }
    hasMoved = true;
    const bool isClear = !findCuts(segment);
    Cut start{0, segment.from};
    for (const Cut& end : cuts_) {
      const Vec2 middle = segment.from + (segment.to - segment.from) * ((start.share + end.share) / 2);
      if (wasClear && start.share == 0 ? drawing : keeps(middle)) {
        if (!std::exchange(drawing, true)) {
          addPoint(start.point, zAt(start.share));
        } else if (start.share > 0) {
          // The line only touched the boundary there.
          out.coords.resize(out.coords.size() - out.stride);
        }
        addPoint(end.point, zAt(end.share));
      } else {
        finish();
      }
      start = end;
    }
    wasClear = isClear;
  }
  if (!hasMoved && begin < lines.end(line) && keeps(lines.point(begin))) {
    drawing = true;
    addPoint(lines.point(begin), lines.z(begin));
  }
  finish();
}

}  // namespace raystroke::planar
