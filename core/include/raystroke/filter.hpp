#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace raystroke {

/// What a query of a World passes through.
struct Filter {
  /// Triangles, boxes or, in a Scene, objects. In rising order.
  std::span<const std::uint32_t> ignore;
  /// A Scene's objects count only if their layers share a bit with this.
  std::uint32_t mask = UINT32_MAX;

  bool ignores(std::uint32_t index) const {
    return !ignore.empty() && std::ranges::binary_search(ignore, index);
  }
};

}  // namespace raystroke
