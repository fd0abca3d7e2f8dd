// Stands in for embind's start-up code, which would register strings, views and `val` too, and pull in the
// JavaScript for each. Our bindings pass only numbers.

#include <emscripten/bind.h>

#include <cstring>
#include <limits>

using namespace emscripten::internal;

namespace {

InitFunc* lastBindings = nullptr;

template <class T>
void registerInteger(const char* name) {
  using Limits = std::numeric_limits<T>;
  _embind_register_integer(TypeID<T>::get(), name, sizeof(T), Limits::min(), Limits::max());
}

}  // namespace

extern "C" {

void _embind_register_bindings(InitFunc* bindings) {
  bindings->next = lastBindings;
  lastBindings = bindings;
}

void _embind_initialize_bindings() {
  for (const InitFunc* each = lastBindings; each != nullptr; each = each->next) each->init_func();
}

const char* __getTypeName(const void* /*type*/) { return strdup("not a number"); }
}

EMSCRIPTEN_BINDINGS(number_types) {
  _embind_register_void(TypeID<void>::get(), "void");
  _embind_register_bool(TypeID<bool>::get(), "bool", true, false);
  registerInteger<int>("int");
  registerInteger<unsigned>("unsigned int");
  _embind_register_float(TypeID<double>::get(), "double", sizeof(double));
}
