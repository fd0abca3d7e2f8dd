#include "math/observe.hpp"

namespace raystroke::observer {

void beginStep(const char* /*name*/, const char* /*file*/, int /*line*/) {}
void add(double /*value*/) {}

}  // namespace raystroke::observer
