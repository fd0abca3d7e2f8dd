#pragma once

#include "raystroke/map.hpp"

namespace raystroke::map {

Failure check(const Features& features, const Options& options);
Failure check(const Query& query);

}  // namespace raystroke::map
