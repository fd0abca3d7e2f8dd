#pragma once

#include "planar/segment_index.hpp"
#include "raystroke/overlay.hpp"

namespace raystroke::planar {

/// Cuts lines by valid polygons.
class LineClipper {
 public:
  /// What is within `margin` of the mask's boundary is on it.
  LineClipper(const Polygons& mask, double margin, Keep keep);

  /// Adds the kept stretches of a line to `out`, whose stride must be the line's.
  void clip(const Lines& lines, std::size_t line, Polylines& out);
  bool keeps(Vec2 point) const;

 private:
  struct Cut {
    double share;
    Vec2 point;
  };

  /// False where the segment comes near no edge.
  bool findCuts(const SegmentIndex::Edge& segment);

  SegmentIndex edges_;
  double margin_;
  Keep keep_;
  /// In order, ending with the segment's end.
  Array<Cut> cuts_;
};

}  // namespace raystroke::planar
