#include "paths.hpp"
#include "support/planar_properties.hpp"

using namespace raystroke;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  const auto choice = [&](int last) { return input.ConsumeIntegralInRange(0, last); };
  const double radius = (1 + choice(23)) / 4.0;
  // No corner between small whole numbers is exactly at one of these limits.
  OutlineOptions options{Join(choice(2)), Cap(choice(2)), 1.0137 + choice(8)};
  if (input.ConsumeBool()) options.tolerance = radius * 0.004 * (1 << choice(6));
  const int kind = choice(4);
  const std::vector<test::Path> paths = fuzz::paths(input);

  test::Random random(size);
  const std::string problem =
      kind < 3 ? test::lineBufferProblem({paths, radius, options, BufferSide(kind)}, random)
               : test::polygonBufferProblem(paths, kind == 3 ? radius : -radius / 2, options, random);
  fuzz::require(problem.empty(), problem.c_str());
  return 0;
}
