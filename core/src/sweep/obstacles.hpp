#pragma once

#include <cstdint>

#include "sweep/tolerance.hpp"

namespace raystroke::detail::sweep {

/// A reference to a callback, which takes an obstacle and its index and returns the latest time that still
/// matters.
class Visitor {
 public:
  static constexpr double stop = -1;

  template <class Function>
  Visitor(const Function& function)
      : function_(&function), call_([](const void* self, const Body& obstacle, std::int32_t index) -> double {
          return (*static_cast<const Function*>(self))(obstacle, index);
        }) {}

  double operator()(const Body& obstacle, std::int32_t index) const {
    return call_(function_, obstacle, index);
  }

 private:
  const void* function_;
  double (*call_)(const void*, const Body&, std::int32_t);
};

/// The space that a body covers as it moves at `velocity` until the time `horizon`, grown by `margin`.
struct SweptVolume {
  const Body& mover;
  double margin;
  Vec3 velocity{};
  double horizon = 0;
};

/// One shape, or the primitives of a World.
class Obstacles {
 public:
  /// Visits at least every obstacle that the volume touches, roughly nearest first.
  virtual void visit(const SweptVolume& swept, Visitor visitor) const = 0;

  Extent extent{};

 protected:
  ~Obstacles() = default;
};

}  // namespace raystroke::detail::sweep
