#pragma once

#include "raystroke/scene.hpp"
#include "raystroke/world_sweep.hpp"
#include "sweep/worlds.hpp"

namespace raystroke::test {

/// A shape in a world, and what the static test has to say about the kernel's answers. Each check returns the
/// first rule broken, or "".
struct WorldCheck {
  /// The error allowed in a distance. It covers a Terrain's float32 heights.
  static constexpr double slack = 1e-5;
  /// The gap at which a turning shape may be stopped early.
  static constexpr double lingering = 2e-3;

  const TestWorld& level;
  Shape shape;
  Motion motion;
  const World& world = *level.world;
  Solid solid = solidOf(shape);
  double start = level.distanceTo(solid);

  const char* sweepFault() const {
    const auto result = sweep(world, shape, motion);
    if (!result) return "valid input is refused";
    const std::optional<SweepHit>& hit = *result;
    const bool overlap = hit && hit->status == Impact::Status::Overlap;
    if (start < -slack && !overlap) return "an overlap is missed";
    if (start > slack && overlap) return "an overlap is made up";
    // A crushed shape has no way out.
    if (overlap && slide(world, shape, {})->crushed) return "";
    if (overlap) {
      return level.distanceTo(solid.moved(hit->normal * hit->depth)) < -slack ? "the way out is not free"
                                                                              : "";
    }
    const double end = hit ? hit->time : 1;
    for (const double share : {0.5, 1.0}) {
      if (level.distanceTo(solid.at(motion, end * share)) < -slack) return "it steps past a contact";
    }
    if (!hit) return "";
    const double gap = level.distanceTo(solid.at(motion, end), hit->index);
    if (gap > (motion.spin == Vec3{} ? slack : lingering)) return "it does not touch what it hit";
    return hit->contacts.empty() ? "there are no contacts" : "";
  }

  const char* batchFault() const {
    const Vec3& move = motion.translation;
    const std::vector<double> moves = world.dimensions() == 2
                                          ? std::vector<double>{0, 0, move.x, move.y}
                                          : std::vector<double>{0, 0, 0, move.x, move.y, move.z};
    double time = 0;
    std::int32_t index = 0;
    if (sweepMany(world, shape, moves, {&time, 1}, {&index, 1})) return "a valid batch is refused";
    const std::optional<SweepHit> hit = *sweep(world, shape, {move});
    const bool same = hit ? time == hit->time && index == hit->index : time == HUGE_VAL && index == -1;
    return same ? "" : "a batch differs from a single sweep";
  }

  const char* overlappingFault() const {
    const Array<std::uint32_t> found = *overlapping(world, shape);
    for (std::uint32_t part = 0; part < level.parts.size(); ++part) {
      const double distance = level.distanceTo(solid, part);
      const bool listed = std::find(found.begin(), found.end(), part) != found.end();
      if (listed ? distance > slack : distance < -slack) return "the overlapping primitives are wrong";
    }
    return "";
  }

  const char* slideFault() const {
    const Slide result = *slide(world, shape, motion.translation);
    if (result.crushed)
      return start < slack && result.displacement == Vec3{} ? "" : "a crushed shape moves or was free";
    if (level.distanceTo(solid.moved(result.displacement)) < -slack) return "a slide ends in overlap";
    if (start > slack && length(result.displacement) > length(motion.translation) + slack) {
      return "a slide goes farther than it was asked to";
    }
    if (result.hits.empty() && length(result.displacement - motion.translation) > slack) {
      return "a slide is stopped by nothing";
    }
    return "";
  }

  const char* walkFault() const {
    const Vec3 up = world.dimensions() == 2 ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    const Walk result = *walk(world, shape, motion.translation, {.up = up, .stepHeight = 0.3, .snap = 0.2});
    if (result.crushed) return start < slack ? "" : "a free walker is crushed";
    const Solid end = solid.moved(result.displacement);
    if (level.distanceTo(end) < -slack) return "a walk ends in overlap";
    return result.ground && level.distanceTo(end, result.ground->index) > lingering
               ? "a walker floats over its ground"
               : "";
  }

  const char* sceneFault() const {
    if (world.dimensions() == 2) return "";
    constexpr std::array<double, 16> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    Scene scene;
    if (!scene.add(world, identity)) return "a world cannot be placed";
    scene.update();
    const WorldCheck placed{level, shape, motion, scene};
    for (const char* fault : {placed.sweepFault(), placed.slideFault(), placed.walkFault()}) {
      if (*fault != 0) return fault;
    }
    return "";
  }

  const char* fault() const {
    for (const char* fault :
         {sweepFault(), batchFault(), overlappingFault(), slideFault(), walkFault(), sceneFault()}) {
      if (*fault != 0) return fault;
    }
    return "";
  }
};

}  // namespace raystroke::test
