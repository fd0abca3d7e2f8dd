#pragma once

// The strip writes the same six vertices and twelve indices for every corner, and then keeps only as many as
// the corner needs. That way its loop has no branch that depends on the data.
//
// The vertices, in order: the inner point; the miter's tip, if pointed; the outer ends of the two segments;
// their inner ends. A trimmed corner keeps no inner ends, nor outer ends if it is pointed too.

#include <array>
#include <cstdint>

namespace raystroke::detail::stroke {

/// Bits of an index into cornerPatterns.
inline constexpr int rightBit = 1, trimmedBit = 2, pointedBit = 4;

/// Vertices are counted from the corner's first.
struct alignas(16) CornerPattern {
  /// The body before a corner is (last left, last right, in left), (last right, in right, in left). `outLeft`
  /// and `outRight` sit where the next body takes them as its last left and right.
  std::uint32_t outLeft, outRight, inLeft, outRightAgain, inRight, inLeftAgain;
  std::uint32_t wedge[6];
  /// Times a direction's (y, x), it gives the normal on the outside of the turn.
  double outward[2];
  std::uint32_t outerEnds, vertexCount, indexCount;
};

constexpr CornerPattern cornerPattern(unsigned shape) {
  const bool right = shape & rightBit;
  const bool trimmed = shape & trimmedBit;
  const bool pointed = shape & pointedBit;
  constexpr std::uint32_t apex = 0;
  constexpr std::uint32_t tip = 1;
  const std::uint32_t ends = pointed ? 2 : 1;
  const bool shared = trimmed && pointed;
  const std::uint32_t outerIn = shared ? tip : ends;
  const std::uint32_t outerOut = shared ? tip : ends + 1;
  const std::uint32_t innerIn = trimmed ? apex : ends + 2;
  const std::uint32_t innerOut = trimmed ? apex : ends + 3;
  const std::uint32_t inLeft = right ? outerIn : innerIn;
  const std::uint32_t outRight = right ? innerOut : outerOut;
  const std::uint32_t first = right ? outerOut : outerIn;
  const std::uint32_t last = right ? outerIn : outerOut;
  return {.outLeft = right ? outerOut : innerOut,
          .outRight = outRight,
          .inLeft = inLeft,
          .outRightAgain = outRight,
          .inRight = right ? innerIn : outerIn,
          .inLeftAgain = inLeft,
          .wedge = {apex, first, pointed ? tip : last, apex, tip, last},
          .outward = {right ? -1.0 : 1.0, right ? 1.0 : -1.0},
          .outerEnds = ends,
          .vertexCount = ends + (shared    ? 0
                                 : trimmed ? 2
                                           : 4),
          .indexCount = shared    ? 6U
                        : pointed ? 12U
                                  : 9U};
}

inline constexpr std::array cornerPatterns{cornerPattern(0), cornerPattern(1), cornerPattern(2),
                                           cornerPattern(3), cornerPattern(4), cornerPattern(5),
                                           cornerPattern(6), cornerPattern(7)};

}  // namespace raystroke::detail::stroke
