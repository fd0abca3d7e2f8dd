#include "paths.hpp"
#include "support/overlay_properties.hpp"

using namespace raystroke;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  test::Random random(size);
  const std::string problem = test::overlayProblem(fuzz::paths(input), random);
  fuzz::require(problem.empty(), problem.c_str());
  return 0;
}
