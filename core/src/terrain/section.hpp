#pragma once

#include "terrain/ground.hpp"

namespace raystroke::terrain {

/// The ground under a segment, as straight pieces that end on the triangle edges it crosses.
class Section {
 public:
  /// Both in grid coordinates. A segment of no length is one piece.
  Section(const Terrain& terrain, Vec2 start, Vec2 end);

  /// Moves to the next piece. False once there is none.
  bool next();

  /// The ends of the piece, in grid coordinates. Each z is NaN over a hole or off the grid.
  Vec3 from() const { return {from_.x, from_.y, facet_.heightAt(from_)}; }
  Vec3 to() const { return {to_.x, to_.y, facet_.heightAt(to_)}; }
  bool onGround() const { return !facet_.isHole(); }
  bool isLast() const { return done_; }

 private:
  /// One of the three sets of parallel edges: those on which x, y or x - y is a whole number.
  struct Edges {
    double start;
    double span;
    double slack;
    /// The value on the next edge to cross.
    double ahead;
  };

  Ground ground_;
  Edges edges_[3]{};
  Vec2 end_{};
  Vec2 from_{};
  Vec2 to_{};
  Facet facet_{};
  bool done_ = false;
};

}  // namespace raystroke::terrain
