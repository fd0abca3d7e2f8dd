// Keeps the steps that kernels report. The storage is fixed, so recording cannot fail or move the heap in the
// middle of a kernel; wasm/src/explain/trace.ts reads it.

#include <string>
#include <string_view>

#include "boundary.hpp"
#include "math/observe.hpp"

namespace raystroke::math::observer {
namespace {

constexpr std::uint32_t stepCapacity = 100'000;
constexpr std::uint32_t valueCapacity = 1'000'000;

/// `name` and `file` are the addresses of string literals.
struct Step {
  double name, file, line, firstValue, valueCount;
};

Step steps[stepCapacity];
double values[valueCapacity];
std::uint32_t stepCount = 0;
std::uint32_t valueCount = 0;
double dropped = 0;
bool recording = false;

void startRecording() {
  stepCount = valueCount = 0;
  dropped = 0;
  recording = true;
}

void stopRecording() { recording = false; }
std::uint32_t recordedSteps() { return stepCount; }
double droppedSteps() { return dropped; }
auto stepsView() { return bindings::viewOf<Step>({steps, stepCount}); }
auto valuesView() { return bindings::viewOf<double>({values, valueCount}); }
std::string literalAt(bindings::Address address) { return reinterpret_cast<const char*>(address); }
double addressOf(const char* literal) { return reinterpret_cast<bindings::Address>(literal); }

/// A branch in a loop is noted once, so that it does not fill the trace.
bool repeatsBranch(const char* name, const char* file, int line) {
  if (stepCount == 0 || std::string_view(name) != "branch") return false;
  return steps[stepCount - 1].file == addressOf(file) && steps[stepCount - 1].line == line;
}

}  // namespace

void beginStep(const char* name, const char* file, int line) {
  if (!recording || repeatsBranch(name, file, line)) return;
  // Once one step is lost all later ones are, so that a trace has no gaps.
  if (dropped > 0 || stepCount == stepCapacity) {
    ++dropped;
    return;
  }
  steps[stepCount++] = {addressOf(name), addressOf(file), double(line), double(valueCount), 0};
}

void add(double value) {
  if (!recording || dropped > 0) return;
  if (valueCount == valueCapacity) {
    --stepCount;
    ++dropped;
    return;
  }
  values[valueCount++] = value;
  ++steps[stepCount - 1].valueCount;
}

EMSCRIPTEN_BINDINGS(recorder) {
  emscripten::function("startRecording", &startRecording);
  emscripten::function("stopRecording", &stopRecording);
  emscripten::function("recordedSteps", &recordedSteps);
  emscripten::function("droppedSteps", &droppedSteps);
  emscripten::function("stepsView", &stepsView);
  emscripten::function("valuesView", &valuesView);
  emscripten::function("literalAt", &literalAt);
  using bindings::Field;
  bindings::bindLayout("stepLayout", Field{"name", &Step::name}, Field{"file", &Step::file},
                       Field{"line", &Step::line}, Field{"firstValue", &Step::firstValue},
                       Field{"valueCount", &Step::valueCount});
}

}  // namespace raystroke::math::observer
