// Stands in for the C++ exception runtime. The kernel throws one thing, a failed allocation, and the bindings
// catch it with `...`, so there is no object to keep and no type to match.

#include <cstdlib>
#include <exception>
#include <new>

#include "raystroke/array.hpp"

void raystroke::detail::failAllocation() {
  __builtin_wasm_throw(0, nullptr);
  __builtin_unreachable();
}

void* operator new(std::size_t bytes) {
  void* const object = std::malloc(bytes);
  if (object == nullptr) raystroke::detail::failAllocation();
  return object;
}

void operator delete(void* object) noexcept { std::free(object); }
void operator delete(void* object, std::size_t /*bytes*/) noexcept { std::free(object); }

void std::terminate() noexcept { __builtin_trap(); }

extern "C" {
void* __cxa_begin_catch(void* thrown) noexcept { return thrown; }
void __cxa_end_catch() {}
void __cxa_pure_virtual() { __builtin_trap(); }
}
