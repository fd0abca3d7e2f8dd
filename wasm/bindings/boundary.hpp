#pragma once

// What every binding file uses; wasm/src/runtime is the other side. docs/architecture.md says when to pass
// values by name and when through the scratch block.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "raystroke/array.hpp"
#include "raystroke/float_span.hpp"
#include "raystroke/result.hpp"

namespace raystroke::bindings {

// ---- Errors ----

/// Each marks the running call as failed, for TypeScript to throw when the call returns.
void fail(const Error& error);
void failOutOfMemory();

inline void unwrap(Failure failure) {
  if (failure) fail(*failure);
}

/// A number or a boolean comes back as it is, and anything else as an object of a bound class.
template <class T>
auto unwrap(Result<T> result) {
  if (result.failed()) fail(result.error());
  if constexpr (std::is_arithmetic_v<T>) {
    return result.ok() ? *result : T{};
  } else {
    return result.ok() ? std::make_unique<T>(*std::move(result)) : nullptr;
  }
}

template <auto Function>
struct Guarded;

template <class Outcome, class... Arguments, Outcome (*Function)(Arguments...)>
struct Guarded<Function> {
  using Value = decltype(unwrap(std::declval<Outcome>()));

  static Value call(Arguments... arguments) {
    try {
      return unwrap(Function(std::forward<Arguments>(arguments)...));
    } catch (const std::bad_alloc&) {
      failOutOfMemory();
      return Value();
    }
  }
};

/// What to bind in place of a function that returns a Result or a Failure.
template <auto Function>
constexpr auto guarded = &Guarded<Function>::call;

// ---- Arrays going in: TypeScript copies them into the heap and passes {address, length} ----

using Address = std::uint32_t;

template <class T>
void bindSpan(const char* name) {
  using Span = std::span<T>;
  emscripten::value_object<Span>(name)
      .field(
          "address", +[](const Span& span) { return reinterpret_cast<Address>(span.data()); },
          +[](Span& span, Address address) { span = {reinterpret_cast<T*>(address), span.size()}; })
      .field(
          "length", +[](const Span& span) { return std::uint32_t(span.size()); },
          +[](Span& span, std::uint32_t length) { span = {span.data(), length}; });
}

/// Floats or doubles, so that neither is converted on the way in.
struct Numbers {
  Address address;
  std::uint32_t length;
  bool single;

  FloatSpan span() const {
    return single ? FloatSpan(reinterpret_cast<const float*>(address), length)
                  : FloatSpan(reinterpret_cast<const double*>(address), length);
  }
};

// ---- Arrays coming out: views on the heap, which TypeScript copies before it deletes their owner ----

/// A typed array, under its own name in the generated declarations.
template <class T>
struct View : emscripten::val {
  explicit View(const emscripten::val& value) : emscripten::val(value) {}
};

/// Items that are not numbers, such as vectors, must be made of doubles.
template <class T>
auto viewOf(std::span<const T> items) {
  using Number = std::conditional_t<std::is_arithmetic_v<T>, T, double>;
  const auto* numbers = reinterpret_cast<const Number*>(items.data());
  return View<Number>(
      emscripten::val(emscripten::typed_memory_view(items.size_bytes() / sizeof(Number), numbers)));
}

template <auto Member>
struct MemberView;

template <class Owner, class T, Array<T> Owner::* Member>
struct MemberView<Member> {
  static auto get(const Owner& owner) { return viewOf<T>(owner.*Member); }
};

/// The getter for an Array member: `.property("coords", arrayProperty<&Polygons::coords>)`.
template <auto Member>
constexpr auto arrayProperty = &MemberView<Member>::get;

// ---- The scratch block, for calls that must be cheap ----

inline constexpr std::size_t scratchLength = 256;
extern double scratch[];

/// How many doubles a record takes. A record is a struct of nothing but doubles and other records.
template <class Record>
constexpr std::size_t lengthOf = sizeof(Record) / sizeof(double);

/// An array in the heap, as a field of a record.
struct SpanRecord {
  double address, length;

  template <class T>
  static SpanRecord to(const Array<T>& items) {
    return {double(reinterpret_cast<Address>(items.data())), double(items.size())};
  }
  template <class T>
  std::span<const T> of() const {
    return {reinterpret_cast<const T*>(Address(address)), std::size_t(length)};
  }
};

template <class Record>
Record readRecord(const double* from = scratch) {
  Record record;
  std::memcpy(static_cast<void*>(&record), from, sizeof record);
  return record;
}

/// Returns where the next record goes.
template <class Record>
double* writeRecord(const Record& record, double* to = scratch) {
  std::memcpy(to, &record, sizeof record);
  return to + lengthOf<Record>;
}

/// Whether a query found anything. What it found goes to the scratch block, as the record `ToRecord` makes.
template <class T, class ToRecord>
Result<bool> answer(const Result<std::optional<T>>& result, ToRecord toRecord) {
  if (result.failed()) return result.error();
  if (*result) writeRecord(toRecord(**result));
  return result->has_value();
}

/// A list of what a query found, as one record after another.
template <class T, class ToRecord>
Result<Array<double>> recordsOf(const Result<Array<T>>& result, ToRecord toRecord) {
  if (result.failed()) return result.error();
  Array<double> records;
  for (const T& item : *result)
    writeRecord(toRecord(item), records.extend(lengthOf<decltype(toRecord(item))>));
  return records;
}

template <class Record, class T>
struct Field {
  const char* name;
  T Record::* member;
};

template <class Record, std::size_t Count>
struct Layout : std::array<int, Count> {};

/// Exposes a constant that gives the place of each field within a record, and the record's `length`.
template <class Record, class... T>
void bindLayout(const char* name, Field<Record, T>... fields) {
  constexpr std::size_t count = sizeof...(fields);
  const Record record{};
  const auto placeOf = [&](const void* member) {
    return int(static_cast<const double*>(member) - reinterpret_cast<const double*>(&record));
  };
  using Places = Layout<Record, count + 1>;
  [&]<int... Index>(std::integer_sequence<int, Index...>) {
    emscripten::value_object<Places> type(name);
    (type.field(fields.name, emscripten::index<Index>()), ...);
    type.field("length", emscripten::index<count>());
  }(std::make_integer_sequence<int, count>());
  emscripten::constant(name, Places{{placeOf(&(record.*fields.member))..., int(lengthOf<Record>)}});
}

}  // namespace raystroke::bindings
