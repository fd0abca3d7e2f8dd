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

 private:
  void visitTree(const SweptVolume& swept, Visitor visitor) const;
  void visitGround(const SweptVolume& swept, Visitor visitor) const;

  const World& world_;
};

}  // namespace raystroke::detail::sweep
