#pragma once

#include <cstdint>

#include "sweep/tolerance.hpp"

namespace raystroke::detail::sweep {

/// Refers to a function that is shown an obstacle and its index, and returns the latest time that still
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

/// The way that a body goes: by `velocity` times any time up to `horizon`, give or take `margin`.
struct Passage {
  const Body& mover;
  double margin;
  Vec3 velocity{};
  double horizon = 0;
};

/// One shape, or the primitives of a World.
class Obstacles {
 public:
  /// Shows at least every obstacle that the passage touches, the nearer ones roughly first.
  virtual void visit(const Passage& passage, Visitor visitor) const = 0;

  Extent extent{};

 protected:
  ~Obstacles() = default;
};

}  // namespace raystroke::detail::sweep
