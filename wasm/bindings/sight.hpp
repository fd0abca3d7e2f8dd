#pragma once

// The records of a sight line, which Terrain and Elevation share. terrain.cpp binds their layouts.

#include "boundary.hpp"
#include "raystroke/terrain.hpp"

namespace raystroke::bindings {

struct SightQuery {
  Vec3 from, to;
};

struct SightRecord {
  double blocked, unknown;
  Vec3 blockedAt;
};

inline Failure answerSight(const Result<Sight>& sight) {
  if (sight.failed()) return sight.error();
  writeRecord(SightRecord{.blocked = double(sight->status == Sight::Status::Blocked),
                          .unknown = double(sight->status == Sight::Status::Unknown),
                          .blockedAt = sight->blockedAt});
  return {};
}

}  // namespace raystroke::bindings
