#pragma once

#include "raystroke/world_sweep.hpp"
#include "sweep/describe.hpp"

namespace raystroke::detail::sweep {

/// Moves a body through a world by sweeps alone, so that it passes through nothing, and keeps the record.
class Slider {
 public:
  Slider(const Body& start, const Primitives& world, Slide& slide)
      : start_(start), mover_(start), world_(world), slide_(slide) {}
  virtual ~Slider() = default;

  /// Goes as far as it can, along whatever it meets.
  void glide(const Vec3& desired);
  /// Pushes out of an overlap, and undoes any sinking from rounding error, so that it cannot add up over many
  /// steps.
  void depenetrate();

 protected:
  static constexpr int maxIterations = 128;

  /// Whether a glide ends at what the body has just reached.
  virtual bool stopsAt(const Contact& /*contact*/) { return false; }

  /// Goes straight, up to the first contact, which it leaves in `contact`. In overlap it does not move.
  void sweepAlong(const Vec3& move, Contact& contact);
  void advance(const Vec3& by) { moveTo(slide_.displacement + by); }
  void moveTo(const Vec3& displacement);
  /// Leaves out the next tile of a floor that the body has been gliding on.
  void record(const Contact& contact);

  const Body& start_;
  Body mover_;
  const Primitives& world_;
  Slide& slide_;
  /// The share of the step that a hit is recorded at, and whether a glide moves it on.
  double elapsed_ = 0;
  bool keepsTime_ = true;
  bool records_ = true;

 private:
  void record(const SweepHit& hit);
};

}  // namespace raystroke::detail::sweep
