#pragma once

#include "raystroke/array.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::terrain {

/// The skyline of the edges added so far, for an eye at the origin that looks along x. A point appears at the
/// bearing y / x and the rise z / x, so a straight edge appears straight and the skyline is exact.
/// It is quickest when each call is close in bearing to the one before.
class Horizon {
 public:
  /// The bearings that it covers, each way.
  static constexpr double width = 3;

  /// A point, and how it appears if it is in view.
  struct Vertex {
    Vec3 point;
    double bearing;
    double rise;

    static Vertex of(Vec3 point) { return {point, point.y / point.x, point.z / point.x}; }
    bool inView() const { return point.x > 0 && std::abs(bearing) <= width; }
  };

  Horizon();
  void add(const Vertex& a, const Vertex& b);
  double riseAt(double bearing);

 private:
  /// A straight stretch of the skyline, which lasts until the next one starts.
  struct Piece {
    double start;
    /// The edge's higher end, so that rounding cannot lift any of it above that.
    Vec2 top;
    double slope;

    double riseAt(double bearing) const { return top.y + slope * (bearing - top.x); }
  };

  void addInView(Vec2 left, Vec2 right);
  void seek(double bearing);

  // A gap buffer: the current piece and those before it, then the rest in reverse.
  Array<Piece> behind_;
  Array<Piece> ahead_;
};

}  // namespace raystroke::terrain
