#pragma once

#include "raystroke/terrain.hpp"

#include "boundary.hpp"

namespace raystroke::boundary {

/// For readSight(): the status as a number, with blockedAt in the scratch block.
Status answerSight(const Result<Sight>& sight);

}  // namespace raystroke::boundary
