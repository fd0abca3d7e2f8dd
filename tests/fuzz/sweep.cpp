#include "input.hpp"
#include "sweep/pair_faults.hpp"
#include "sweep/scenes.hpp"

using namespace raystroke;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  test::Scenes scenes{[&] { return fuzz::coordinate(input); },
                      [&](int count) { return input.ConsumeIntegralInRange(0, count - 1); },
                      input.ConsumeIntegralInRange(2, 3)};
  const int turning = scenes.choice(8);
  const test::PairCheck check{scenes.shape(),
                              scenes.motion(turning >= 6),
                              scenes.shape(),
                              scenes.motion(turning == 7),
                              scenes.dimensions,
                              1e-9,
                              2e-3};
  const char* fault = check.fault(4);
  fuzz::require(*fault == 0, fault);
  return 0;
}
