#pragma once

#include <cstdint>
#include <span>

#include "ray/ray_probe.hpp"
#include "ray/sieve.hpp"
#include "ray/waiting_list.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

/// One ray of a batch on its way through a mesh.
struct Traveller {
  RayProbe probe;
  Sieve sieve;
  /// Its `far` is the nearest hit so far.
  Ray ray;
  std::int32_t triangle;
  /// What to visit next.
  Bvh::Child current;
  /// The lanes of the current leaf that passed the sieve.
  unsigned kept;
  WaitingList waiting;
};

/// What all the rays of a batch are asked.
struct Quest {
  const Mesh& mesh;
  Side side;
  /// Stop at the first hit to turn up.
  bool any;

  /// Puts some lanes of a leaf to the exact test. True if the traveller has a new nearest hit.
  bool test(Traveller& traveller, std::uint32_t leaf, unsigned lanes) const;
};

inline constexpr std::size_t packetSize = 16;
inline constexpr std::size_t longestStream = 64;

/// Finishes packetSize travellers that run close together. False if they do not, and have more to do.
bool travelAsPacket(const Quest& quest, Traveller* travellers);
/// Finishes up to longestStream travellers, however they run.
void travelAsStream(const Quest& quest, std::span<Traveller*> travellers);

}  // namespace raystroke::ray
