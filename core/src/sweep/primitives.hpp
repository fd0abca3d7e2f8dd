#pragma once

#include "raystroke/world.hpp"
#include "sweep/obstacles.hpp"

namespace raystroke::detail::sweep {

/// The triangles or boxes of a World, as bodies.
class Primitives final : public Obstacles {
 public:
  explicit Primitives(const World& world);

  void visit(const SweptVolume& swept, Visitor visitor) const override;
  bool solidBelow() const { return world_.kind() == World::Kind::Terrain; }

  /// How far a ray of unit direction runs in the solid that it starts in, and then how far from its start it
  /// first passes into or through anything else. Surfaces within `slack` of its start do not count.
  struct Passage {
    double buried, blocked;
  };
  Passage passage(const Vec3& from, const Vec3& direction, double slack) const;

 private:
  void visitTree(const SweptVolume& swept, Visitor visitor) const;
  void visitGround(const SweptVolume& swept, Visitor visitor) const;

  const World& world_;
};

}  // namespace raystroke::detail::sweep
