// In every module: memory, errors, and the types that all capabilities share.

#include "boundary.hpp"

#include <malloc.h>

#include <cstdlib>
#include <string>

#include "raystroke/vec.hpp"

namespace raystroke::bindings {

namespace {

/// Follows the scratch block, so that TypeScript checks a call without making another.
struct Outcome {
  double failed;
  double outOfMemory;
};

Error lastError;

}  // namespace

double scratch[scratchLength + lengthOf<Outcome>];

void fail(const Error& error) {
  lastError = error;
  writeRecord(Outcome{.failed = 1, .outOfMemory = 0}, scratch + scratchLength);
}

void failOutOfMemory() { writeRecord(Outcome{.failed = 1, .outOfMemory = 1}, scratch + scratchLength); }

namespace {

struct ErrorReport {
  ErrorCode code;
  std::string subject;
  std::string problem;
  /// -1 for none.
  double index;
};

ErrorReport reportError() {
  const double index = lastError.index == Error::noIndex ? -1.0 : double(lastError.index);
  return {lastError.code, lastError.subject, lastError.problem, index};
}

/// 0 where there is no room.
Address allocate(std::uint32_t bytes) { return reinterpret_cast<Address>(std::malloc(bytes)); }
void release(Address address) { std::free(reinterpret_cast<void*>(address)); }
std::uint32_t liveBytes() { return mallinfo().uordblks; }
View<double> scratchView() { return viewOf<double>(scratch); }

template <class T>
void bindArray(const char* name) {
  emscripten::class_<Array<T>>(name).property(
      "items", +[](const Array<T>& array) { return viewOf<T>(array); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(boundary) {
  using namespace emscripten;

  register_type<View<double>>("Float64Array");
  register_type<View<float>>("Float32Array");
  register_type<View<std::uint32_t>>("Uint32Array");
  register_type<View<std::int32_t>>("Int32Array");
  register_type<View<std::uint8_t>>("Uint8Array");
  register_optional<double>();
  register_optional<bool>();

  bindSpan<const double>("Float64Input");
  bindSpan<const std::uint32_t>("Uint32Input");
  bindSpan<const std::uint8_t>("Uint8Input");
  bindSpan<double>("Float64Output");
  bindSpan<std::int32_t>("Int32Output");
  bindSpan<std::uint8_t>("Uint8Output");
  value_object<Numbers>("Numbers")
      .field("address", &Numbers::address)
      .field("length", &Numbers::length)
      .field("single", &Numbers::single);
  bindArray<double>("Float64List");
  bindArray<std::uint32_t>("Uint32List");
  bindArray<std::uint8_t>("Uint8List");

  value_array<Vec2>("Vec2").element(&Vec2::x).element(&Vec2::y);
  value_array<Vec3>("Vec3").element(&Vec3::x).element(&Vec3::y).element(&Vec3::z);

  enum_<ErrorCode>("ErrorCode")
      .value("invalidInput", ErrorCode::InvalidInput)
      .value("limitExceeded", ErrorCode::LimitExceeded);
  value_object<ErrorReport>("ErrorReport")
      .field("code", &ErrorReport::code)
      .field("subject", &ErrorReport::subject)
      .field("problem", &ErrorReport::problem)
      .field("index", &ErrorReport::index);
  function("reportError", &reportError);

  constant("scratchLength", scratchLength);
  bindLayout("outcomeLayout", Field{"failed", &Outcome::failed}, Field{"outOfMemory", &Outcome::outOfMemory});
  bindLayout("spanLayout", Field{"address", &SpanRecord::address}, Field{"count", &SpanRecord::length});
  function("scratchView", &scratchView);
  function("allocate", &allocate);
  function("release", &release);
  function("liveBytes", &liveBytes);
}

}  // namespace raystroke::bindings
