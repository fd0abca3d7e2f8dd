#pragma once

#include <cstdint>

#include "planar/graph.hpp"
#include "raystroke/limits.hpp"
#include "raystroke/lines.hpp"

namespace raystroke::planar {

/// Draws joins and caps counter-clockwise, so on the right of travel. Each call adds the corners strictly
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

  Join join;
  Cap cap;
  /// Past this tangent of half the turn, a miter becomes a bevel.
  double miterTangent;
  /// The sides of a whole circle: a multiple of four, so that it touches its bounding square.
  double sides;
  /// The rotation from one corner of an arc to the next.
  Vec2 rotation;
  /// The length of a chord, squared, and its distance from the centre, both in radii.
  double squaredChord, apothem;

  /// Arcs of up to `radius` stay within the options' tolerance, or within `finest` if that is more.
  Pen(const OutlineOptions& options, double radius, double finest);

  /// How far the outline can lie from the centre line, in radii.
  static double reach(const OutlineOptions& options);

  /// Whether arcs through so many radians, or the caps of so many lines, stay within the limit on vertices.
  bool fitsJoins(double radians) const { return join != Join::Round || radians / 6 * sides <= maxCorners; }
  bool fitsCaps(std::size_t lines) const { return cap != Cap::Round || double(lines) * sides <= maxCorners; }

  bool miters(double halfTangent) const { return join == Join::Miter && halfTangent <= miterTangent; }
  bool isOneChord(Vec2 from, Vec2 to) const { return dot(to - from, to - from) <= squaredChord; }

  // A pivot is anything with Pivot's corner(), so that the globe draws with the same pen.

  /// Between two unit vectors at most half a circle apart.
  void arc(const auto& pivot, Vec2 from, Vec2 to) const {
    for (double left = sides / 2; left > 0 && !isOneChord(from, to); --left) {
      from = math::rotated(from, rotation);
      pivot.corner(from);
    }
  }

  /// The same by way of a third, which makes up to a whole circle.
  void arcThrough(const auto& pivot, Vec2 from, Vec2 middle, Vec2 to) const {
    arc(pivot, from, middle);
    pivot.corner(middle);
    arc(pivot, middle, to);
  }

  /// For a turn to the left.
  void joinTurn(const auto& pivot, Vec2 in, Vec2 out) const {
    if (join == Join::Round) return arc(pivot, math::rightOf(in), math::rightOf(out));
    const double tangent = math::halfTurnTangent(in, out);
    if (miters(tangent)) pivot.corner(math::rightOf(in) + in * tangent);
  }

  void capEnd(const auto& pivot, Vec2 direction, Cap shape) const {
    if (shape == Cap::Round) arcThrough(pivot, math::rightOf(direction), direction, leftOf(direction));
    if (shape != Cap::Square) return;
    pivot.corner(direction + math::rightOf(direction));
    pivot.corner(direction + leftOf(direction));
  }
};

}  // namespace raystroke::planar
