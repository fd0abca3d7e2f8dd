// Any shape sweeps, slides and walks through any world, bare or placed in a Scene, as an independent static
// test says that it should.

#include "input.hpp"
#include "sweep/world_faults.hpp"

using namespace raystroke;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  test::Scenes scenes{[&] { return fuzz::coordinate(input); },
                      [&](int count) { return input.ConsumeIntegralInRange(0, count - 1); },
                      input.ConsumeIntegralInRange(2, 3)};
  const Shape shape = scenes.shape();
  const Motion motion = scenes.motion(scenes.choice(8) == 7);
  const test::TestWorld level = test::randomWorld(scenes);
  const char* fault = test::WorldCheck{level, shape, motion}.fault();
  fuzz::require(*fault == 0, fault);
  return 0;
}
