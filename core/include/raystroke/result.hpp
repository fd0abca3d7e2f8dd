#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace raystroke {

enum class ErrorCode : std::uint32_t { InvalidInput, LimitExceeded };

/// Reads as "subject[index] problem", such as "positions[14] is not finite". The strings are literals.
struct Error {
  static constexpr std::size_t noIndex = SIZE_MAX;

  ErrorCode code;
  const char* subject;
  const char* problem;
  std::size_t index = noIndex;
};

constexpr Error invalidInput(const char* subject, const char* problem, std::size_t index = Error::noIndex) {
  return {ErrorCode::InvalidInput, subject, problem, index};
}

constexpr Error limitExceeded(const char* subject, const char* problem) {
  return {ErrorCode::LimitExceeded, subject, problem};
}

/// The outcome of a call that returns no value: empty on success.
using Failure = std::optional<Error>;

/// A value, or the reason there is none. Only a failed allocation throws, as std::bad_alloc.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(const Error& error) : error_(error) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_{};
};

}  // namespace raystroke
