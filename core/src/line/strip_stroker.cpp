#include "line/strip_stroker.hpp"

namespace raystroke::line {

template class StripStroker<float>;

}  // namespace raystroke::line
