#include "input.hpp"
#include "stroke/offset_checks.hpp"

using namespace raystroke;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  const double distance = input.ConsumeIntegralInRange(-24, 24) / 4.0;
  const OutlineOptions options{.join = Join(input.ConsumeIntegralInRange(0, 2)),
                               .closed = input.ConsumeBool()};
  const std::uint32_t stride = 2 + input.ConsumeBool();
  std::vector<double> coords;
  while (coords.size() < 20 * stride && input.remaining_bytes() > 0) {
    for (std::uint32_t axis = 0; axis < stride; ++axis) coords.push_back(fuzz::coordinate(input));
  }

  const Lines line{coords, {}, stride};
  const Result<Polylines> result = offset(line, distance, options);
  fuzz::require(bool(result), "valid input is offset");
  fuzz::require(!validate(result->view()), "the result is valid input");
  for (std::size_t point = 0; point < result->view().pointCount(); ++point) {
    fuzz::require(std::abs(result->view().z(point)) <= 9, "z stays within the input's");
  }
  if (options.join == Join::Round && !*options.closed && distance != 0) {
    const std::string fault = test::faultInOffset(*result, line, distance, 0.01 * std::abs(distance), 1e-6);
    fuzz::require(fault.empty(), fault.c_str());
  }
  return 0;
}
