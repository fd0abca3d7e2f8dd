#pragma once

#include <cmath>
#include <cstdint>

#include "math/vec2.hpp"
#include "planar/graph.hpp"
#include "raystroke/limits.hpp"
#include "raystroke/lines.hpp"

namespace raystroke::planar {

/// Where an edge that lies `normal` from the centre line meets the next one, given the tangent of half the
/// turn. It takes SIMD lanes too.
auto miterPoint(auto normal, auto direction, auto halfTangent) { return normal + direction * halfTangent; }

/// Unit vectors from the two ends of a segment to its sides.
struct Sides {
  Vec2 left, right;
};

/// The sides of a hull of two discs lean toward the smaller. This is the sine of that angle, for a radius
/// that falls by `shrink`: 1 or -1 where one disc swallows the other.
inline double leanOf(double shrink, double length) {
  if (shrink == 0) return 0;
  return std::abs(shrink) < length ? shrink / length : std::copysign(1, shrink);
}

inline Sides sidesOf(Vec2 direction, double lean) {
  const Vec2 ahead = direction * lean;
  const Vec2 aside = leftOf(direction) * std::sqrt((1 - lean) * (1 + lean));
  return {ahead + aside, ahead - aside};
}

/// The one definition of joins, caps and the steps of arcs, for triangles and outlines alike.
/// It draws counter-clockwise, so on the right of travel. Each call adds the corners strictly
/// between the shape's two ends, and the caller adds those.
struct Pen {
  /// The point of the centre line that a join or cap is drawn round.
  struct Pivot {
    Graph& graph;
    Vec2 centre;
    double radius;
    std::uint32_t label;

    void corner(Vec2 radii) const { graph.addCorner(centre + radii * radius, label); }
  };

  static constexpr double maxCorners = limits::outputVertices;
  /// A grid must hold the longest miter, so there has to be one.
  static constexpr double longestOnGrid = 0x1p16;

  Join join;
  Cap cap;
  double miterLimit;
  // Each is the tangent of half a turn.
  /// Past this a miter becomes a bevel. No turn is within it for the other joins.
  double miterTangent;
  /// Up to this, no join can be told from a miter.
  double slightTangent;
  /// Up to this, a round join is one chord.
  double chordTangent;
  /// The sides of a whole circle: a multiple of four, so that it touches its bounding square.
  double sides;
  /// The rotation from one corner of an arc to the next.
  Vec2 rotation;
  /// The length of a chord, squared, and its distance from the centre, both in radii.
  double squaredChord, apothem;

  /// Arcs of up to `radius` stay within the options' tolerance, or within `finest` if that is more.
  Pen(const OutlineOptions& options, double radius, double finest, double longestMiter = longestOnGrid);

  /// How far the outline can lie from the centre line, in radii.
  static double reach(const OutlineOptions& options);

  /// Whether arcs through so many radians, or the caps of so many lines, stay within the limit on vertices.
  bool fitsJoins(double radians) const { return join != Join::Round || radians / 6 * sides <= maxCorners; }
  bool fitsCaps(std::size_t lines) const { return cap != Cap::Round || double(lines) * sides <= maxCorners; }

  bool miters(double halfTangent) const { return halfTangent <= miterTangent; }
  bool isOneChord(Vec2 from, Vec2 to) const { return dot(to - from, to - from) <= squaredChord; }

  // A pivot is anything with Pivot's corner(), so that triangles and the globe draw with the same pen.
  // Inlining keeps a pivot in registers.

  /// Between two unit vectors at most half a circle apart.
  [[gnu::always_inline]] void arc(auto&& pivot, Vec2 from, Vec2 to) const {
    for (double left = sides / 2; left > 0 && !isOneChord(from, to); --left) {
      from = math::rotated(from, rotation);
      pivot.corner(from);
    }
  }

  /// The same by way of a third, which makes up to a whole circle.
  [[gnu::always_inline]] void arcThrough(auto&& pivot, Vec2 from, Vec2 middle, Vec2 to) const {
    arc(pivot, from, middle);
    pivot.corner(middle);
    arc(pivot, middle, to);
  }

  /// For a turn to the left.
  void joinTurn(auto&& pivot, Vec2 in, Vec2 out) const {
    if (join == Join::Round) return arc(pivot, math::rightOf(in), math::rightOf(out));
    const double tangent = math::halfTurnTangent(in, out);
    if (miters(tangent)) pivot.corner(miterPoint(math::rightOf(in), in, tangent));
  }

  [[gnu::always_inline]] void capEnd(auto&& pivot, Vec2 direction, Cap shape) const {
    if (shape == Cap::Round) arcThrough(pivot, math::rightOf(direction), direction, leftOf(direction));
    if (shape != Cap::Square) return;
    pivot.corner(direction + math::rightOf(direction));
    pivot.corner(direction + leftOf(direction));
  }
};

}  // namespace raystroke::planar
