#pragma once

// How values cross between TypeScript and C++; wasm/src/runtime/boundary.ts is the other side.
// Bound functions take only numbers. Small values pass through `scratch`, input arrays are staged in the
// heap, and output arrays are published in numbered slots. endCall() frees what was staged and published.

#include <emscripten/bind.h>

#include <cstdint>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/result.hpp"

namespace raystroke::boundary {

using Address = std::uint32_t;
/// What a bound function returns: zero or more on success, or the value of fail().
using Status = int;

inline constexpr std::size_t scratchLength = 256;
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it starts as zeros.
extern double scratch[scratchLength];

Status fail(const Error& error);
Status failOutOfMemory();
void publishOwned(int slot, void* items, std::size_t bytes);

template <class T>
void publish(int slot, Array<T> items) {
  const std::size_t bytes = items.size() * sizeof(T);
  publishOwned(slot, items.release(), bytes);
}

template <class T>
T* at(Address address) {
  return reinterpret_cast<T*>(address);
}

template <class T>
std::span<T> spanAt(Address address, std::uint32_t length) {
  return {at<T>(address), length};
}

inline Address addressOf(const void* pointer) { return reinterpret_cast<Address>(pointer); }

template <auto Function>
struct Guarded;

template <class... Arguments, Status (*Function)(Arguments...)>
struct Guarded<Function> {
  static Status call(Arguments... arguments) {
    try {
      return Function(arguments...);
    } catch (...) {  // The kernel throws only for a failed allocation.
      return failOutOfMemory();
    }
  }
};

/// Exposes a function so that a failed allocation becomes an error instead of an abort.
template <auto Function>
void bind(const char* name) {
  emscripten::function(name, &Guarded<Function>::call);
}

}  // namespace raystroke::boundary
