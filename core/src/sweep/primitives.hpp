#pragma once

#include "raystroke/scene.hpp"
#include "sweep/nearby.hpp"

namespace raystroke::detail::sweep {

/// The triangles or boxes of a World that a filter admits, as bodies in the world's coordinates.
class Primitives final : public Obstacles {
 public:
  explicit Primitives(const World& world, const Filter& filter = {});

  void visit(const SweptVolume& swept, Visitor visitor) const override;
  /// Speeds up the searches of a short step from `start`, which may also look `detour` to either side.
  /// `nearby` must outlive them.
  void prepareStep(const Body& start, const Vec3& displacement, const Vec3& detour, Nearby& nearby);
  bool solidBelow() const { return world_.kind() == World::Kind::Terrain; }
  const World& world() const { return world_; }
  const Filter& filter() const { return filter_; }

  /// How far a ray runs in the solid that it is in at its `near`, and where it first passes into or through
  /// anything else. Gaps of up to `slack` between solids do not count.
  struct Passage {
    double buried, blocked;
  };
  Passage passage(Ray ray, double slack) const;

 private:
  void visitTree(const SweptVolume& swept, Visitor visitor) const;
  void visitGround(const SweptVolume& swept, Visitor visitor) const;
  Passage passageThroughScene(Ray ray, double slack) const;

  const World& world_;
  Filter filter_;
  const Nearby* nearby_ = nullptr;
};

/// Visits the primitives of one object of a Scene, placed. Returns the last that the visitor did, or else
/// `limit`.
double visitObject(const Scene::Object& object, const SweptVolume& swept, double limit, Visitor visitor);

}  // namespace raystroke::detail::sweep
