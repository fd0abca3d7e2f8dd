#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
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
class [[nodiscard]] Failure : public std::optional<Error> {
 public:
  using std::optional<Error>::optional;
  constexpr Failure() = default;
  constexpr Failure(const std::optional<Error>& error) : std::optional<Error>(error) {}
};

/// A value, or the reason there is none. A call throws only on a failed allocation, as std::bad_alloc.
///
/// A query that can miss returns Result<std::optional<Hit>>, and has three outcomes:
///
///               if (result)   if (!result)
///     hit()     true          false
///     missed()  false         false
///     failed()  false         true
///
/// So `!result` always means an error, and never a miss. In a Result<bool>, false is the miss.
template <class T>
class [[nodiscard]] Result {
  static constexpr bool holdsOptional = requires(T value) { value.has_value(); };
  static constexpr bool canMiss = holdsOptional || std::is_same_v<T, bool>;

 public:
  Result(T value) : value_(std::move(value)) {}
  Result(const Error& error) : error_(error) {}

  bool ok() const { return value_.has_value(); }
  bool failed() const { return !ok(); }
  bool hit() const
    requires canMiss
  {
    return ok() && static_cast<bool>(*value_);
  }
  bool missed() const
    requires canMiss
  {
    return ok() && !hit();
  }

  explicit operator bool() const {
    if constexpr (canMiss) {
      return hit();
    } else {
      return ok();
    }
  }
  bool operator!() const { return failed(); }

  /// The value or, of a query that can miss, the hit. Throws std::bad_optional_access where there is none.
  const auto& value() const& {
    if constexpr (holdsOptional) {
      return value_.value().value();
    } else {
      return value_.value();
    }
  }
  auto value() && {
    if constexpr (holdsOptional) {
      return std::move(value_).value().value();
    } else {
      return std::move(value_).value();
    }
  }

  /// These need ok(), and do not check it.
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

  /// Unless failed(), it reads "the call did not fail".
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_{ErrorCode::InvalidInput, "the call", "did not fail"};
};

}  // namespace raystroke
