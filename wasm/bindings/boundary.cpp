#include "boundary.hpp"

#include <cstdlib>

namespace raystroke::boundary {

double scratch[scratchLength];

namespace {

constexpr Status failed = -1;
constexpr Status outOfMemory = -2;

struct Output {
  void* items;
  std::size_t bytes;
};

/// Heads each staged block, and keeps what follows it aligned for SIMD.
struct alignas(16) Staged {
  Staged* previous;
};

Error lastError;
Output outputs[16];
Staged* lastStaged = nullptr;

Address stage(std::uint32_t bytes) {
  if (bytes > SIZE_MAX - sizeof(Staged)) return 0;
  auto* block = static_cast<Staged*>(std::malloc(sizeof(Staged) + bytes));
  if (block == nullptr) return 0;
  block->previous = std::exchange(lastStaged, block);
  return addressOf(block + 1);
}

void endCall() {
  while (lastStaged != nullptr) std::free(std::exchange(lastStaged, lastStaged->previous));
  for (Output& output : outputs) std::free(std::exchange(output, {}).items);
}

Address scratchAddress() { return addressOf(scratch); }
Address errorAddress() { return addressOf(&lastError); }
Address outputsAddress() { return addressOf(outputs); }

}  // namespace

Status fail(const Error& error) {
  lastError = error;
  return failed;
}

Status failOutOfMemory() { return outOfMemory; }

void publishOwned(int slot, void* items, std::size_t bytes) {
  std::free(std::exchange(outputs[slot], {items, bytes}).items);
}

EMSCRIPTEN_BINDINGS(boundary) {
  emscripten::function("stage", &stage);
  emscripten::function("endCall", &endCall);
  emscripten::function("scratchAddress", &scratchAddress);
  emscripten::function("errorAddress", &errorAddress);
  emscripten::function("outputsAddress", &outputsAddress);
}

}  // namespace raystroke::boundary
