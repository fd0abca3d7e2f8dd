#pragma once

#include "boundary.hpp"
#include "raystroke/filter.hpp"

namespace raystroke::bindings {

/// Most queries have no filter, so one crosses as the address of this record in the heap, or 0.
struct FilterRecord {
  SpanRecord ignore;
  double mask;
};

inline Filter filterAt(Address address) {
  if (address == 0) return {};
  const auto record = readRecord<FilterRecord>(reinterpret_cast<const double*>(address));
  return {record.ignore.of<std::uint32_t>(), std::uint32_t(record.mask)};
}

}  // namespace raystroke::bindings
