#pragma once

// Every corner stores the same three pairs of vertices and the same triangles, and then keeps only as many as
// its pattern needs. That way no branch depends on how a line bends.
//
// The pairs, in the order stored: the wedge's apex and the miter's tip; the outer and inner end of the
// segment that arrives; the same of the one that leaves. A pair overwrites what is not kept of the one
// before.

#include <array>
#include <cstdint>

namespace raystroke::detail::stroke {

/// A station's shape. Its low bits choose a pattern.
enum Shape : std::uint16_t {
  TurnsRight = 1,
  /// Both segments end where their inner edges meet, and so do not overlap.
  Trimmed = 2,
  /// It has a miter.
  Pointed = 4,
  /// The width or an attribute changes next to it. Its wedge then starts on the centre line, and each
  /// segment has vertices of its own.
  Centered = 8,

  /// With this bit, the three lowest name a station that has no wedge.
  Empty = 16,
  LineStart = Empty | 1,
  LineEnd = Empty | 2,
  /// The next station lies on the same point, and its wedge meets this one's centre.
  BeforeGap = Empty | 3,
  Straight = Empty | Pointed,
  /// A plain ring is back at its first corner, whose vertices it uses again.
  RingEnd = Empty | 5,
  /// It has no width. These bits cover those of the others.
  Pinched = Empty | 7,

  /// No segment arrives.
  AfterGap = 32,
  PatternBits = 63,
  /// It only gives a direction to the station beside it.
  Neighbor = Empty | AfterGap,

  // What takes more vertices than a pattern has.
  Rounded = 64,
  Capped = 128,
  /// The segments here cover the hulls of their end discs.
  Disc = 256,
};

/// The vertices across one end of a segment, and how many indices they add to it: a triangle for each edge
/// between them. One with no centre lends a side in its place.
struct alignas(16) Rib {
  std::uint32_t left, center, right, indexCount;
};

/// Vertices are counted from the station's first.
struct CornerPattern {
  Rib in{}, out{};
  /// Times a direction's (y, x), it gives the normal on the outside of the turn.
  double outward[2]{1, -1};
  std::uint32_t wedge[6]{};
  /// Where each pair is stored.
  std::uint32_t apexAt = 2, inAt = 2, outAt = 2;
  std::uint32_t vertexCount = 0, wedgeIndexCount = 0;
  // All ones or none.
  std::int32_t hasSegment = 0, isCentered = 0, isCut = 0;
};

constexpr CornerPattern patternWithWedge(unsigned shape) {
  const bool right = shape & TurnsRight;
  const bool trimmed = shape & Trimmed;
  const bool pointed = shape & Pointed;
  const bool centered = shape & Centered;
  // A plain corner that is trimmed has its apex for inner ends and, if pointed, its tip for outer ones.
  const bool sharesInner = trimmed && !centered;
  const bool sharesOuter = sharesInner && pointed;
  constexpr std::uint32_t apex = 0, tip = 1;
  const std::uint32_t inAt = pointed ? 2 : 1;
  const std::uint32_t outAt = inAt + (sharesInner ? 1 : 2);
  const auto ribAt = [&](std::uint32_t at, bool arrives) {
    const std::uint32_t outer = sharesOuter ? tip : at;
    const std::uint32_t inner = sharesInner ? apex : at + 1;
    const std::uint32_t onLeft = right ? outer : inner;
    const std::uint32_t onRight = right ? inner : outer;
    return centered ? Rib{onLeft, apex, onRight, 6} : Rib{onLeft, arrives ? onLeft : onRight, onRight, 3};
  };
  const std::uint32_t first = right ? outAt : inAt;
  const std::uint32_t last = right ? inAt : outAt;
  return {.in = ribAt(inAt, true),
          .out = ribAt(outAt, false),
          .outward = {right ? -1.0 : 1.0, right ? 1.0 : -1.0},
          .wedge = {apex, first, pointed ? tip : last, apex, tip, last},
          .apexAt = apex,
          .inAt = inAt,
          .outAt = outAt,
          .vertexCount = sharesOuter ? 2 : outAt + (sharesInner ? 1 : 2),
          .wedgeIndexCount = sharesOuter ? 0U : (pointed ? 6U : 3U),
          .isCentered = centered ? -1 : 0,
          .isCut = centered && trimmed ? -1 : 0};
}

constexpr CornerPattern patternWithoutWedge(unsigned shape) {
  constexpr CornerPattern square{.in = {1, 1, 0, 3}, .out = {1, 0, 0, 3}, .inAt = 0, .vertexCount = 2};
  constexpr CornerPattern centered{.in = {2, 0, 1, 6},
                                   .out = {2, 0, 1, 6},
                                   .apexAt = 0,
                                   .inAt = 1,
                                   .outAt = 3,
                                   .vertexCount = 3,
                                   .isCentered = -1};
  switch (shape & Pinched) {
    case BeforeGap:
      return centered;
    case Straight:
      return (shape & AfterGap) && (shape & Centered) ? centered : square;
    case Pinched:
      return {.apexAt = 0, .vertexCount = 1, .isCentered = -1};
    default:
      return {};
  }
}

inline constexpr auto cornerPatterns = [] {
  std::array<CornerPattern, PatternBits + 1> patterns{};
  for (unsigned shape = 0; shape < patterns.size(); ++shape) {
    patterns[shape] = shape & Empty ? patternWithoutWedge(shape) : patternWithWedge(shape);
    patterns[shape].hasSegment = shape & AfterGap ? 0 : -1;
  }
  return patterns;
}();

}  // namespace raystroke::detail::stroke
