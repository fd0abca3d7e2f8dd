#pragma once

#include "raystroke/detail/bvh.hpp"

namespace raystroke {

/// What tree() returns on a Mesh or a BoxSet. No query needs it: it is for drawing or measuring the tree.
using ray::Bvh;

}  // namespace raystroke
