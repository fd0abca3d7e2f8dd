#include "raystroke/overlay.hpp"

#include "boundary.hpp"

namespace raystroke::bindings {

EMSCRIPTEN_BINDINGS(overlay) {
  using namespace emscripten;

  enum_<Operation>("Operation")
      .value("union", Operation::Union)
      .value("intersection", Operation::Intersection)
      .value("difference", Operation::Difference)
      .value("xor", Operation::Xor);
  enum_<Keep>("Keep").value("inside", Keep::Inside).value("outside", Keep::Outside);

  function("overlay", guarded<overlay>);
  function("clip", guarded<clip>);
}

}  // namespace raystroke::bindings
