#pragma once

// The compilers' vector extensions, so that native tests and sanitizers run the code that wasm runs.
// Arithmetic, comparisons, `mask ? a : b` and __builtin_shufflevector work on these types as they are.

#include <cmath>
#include <cstdint>
#include <cstring>

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace raystroke::simd {

using F32x4 = float __attribute__((vector_size(16)));
using F64x2 = double __attribute__((vector_size(16)));
using I32x4 = std::int32_t __attribute__((vector_size(16)));
using U32x4 = std::uint32_t __attribute__((vector_size(16)));
using U8x16 = std::uint8_t __attribute__((vector_size(16)));
using Mask64x2 = decltype(F64x2{} < F64x2{});

template <class Vector>
Vector load(const void* from) {
  Vector value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class Vector>
void store(void* to, Vector value) {
  std::memcpy(to, &value, sizeof value);
}

inline F32x4 splat(float value) { return F32x4{value, value, value, value}; }
inline F64x2 splat(double value) { return F64x2{value, value}; }

/// Gives `a` where either is NaN. This exact form compiles to one pmin or pmax instruction.
template <class Vector>
Vector min(Vector a, Vector b) {
  return b < a ? b : a;
}

template <class Vector>
Vector max(Vector a, Vector b) {
  return a < b ? b : a;
}

inline F64x2 swapped(F64x2 a) { return __builtin_shufflevector(a, a, 1, 0); }

/// Four doubles, rounded to nearest.
inline F32x4 narrowed(F64x2 low, F64x2 high) {
  using F64x4 = double __attribute__((vector_size(32)));
  return __builtin_convertvector(F64x4(__builtin_shufflevector(low, high, 0, 1, 2, 3)), F32x4);
}

inline F32x4 abs(F32x4 a) { return F32x4(I32x4(a) & INT32_MAX); }
inline F64x2 abs(F64x2 a) { return F64x2(Mask64x2(a) & INT64_MAX); }

// bits() sets bit i where lane i of a comparison is true.
#if defined(__wasm_simd128__)
inline unsigned bits(I32x4 mask) { return wasm_i32x4_bitmask(v128_t(mask)); }
inline unsigned bits(Mask64x2 mask) { return wasm_i64x2_bitmask(v128_t(mask)); }
inline F32x4 sqrt(F32x4 a) { return F32x4(wasm_f32x4_sqrt(v128_t(a))); }
inline F64x2 sqrt(F64x2 a) { return F64x2(wasm_f64x2_sqrt(v128_t(a))); }
#elif defined(__SSE2__)
inline unsigned bits(I32x4 mask) { return _mm_movemask_ps(__m128(mask)); }
inline unsigned bits(Mask64x2 mask) { return _mm_movemask_pd(__m128d(mask)); }
inline F32x4 sqrt(F32x4 a) { return _mm_sqrt_ps(a); }
inline F64x2 sqrt(F64x2 a) { return _mm_sqrt_pd(a); }
#else
inline unsigned bits(I32x4 mask) { return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8); }
inline unsigned bits(Mask64x2 mask) { return unsigned((mask[0] & 1) | (mask[1] & 2)); }
inline F32x4 sqrt(F32x4 a) {
  return F32x4{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
inline F64x2 sqrt(F64x2 a) { return F64x2{std::sqrt(a[0]), std::sqrt(a[1])}; }
#endif

/// Compilers differ in which 32-bit integer type a comparison's lanes have.
template <class Mask>
  requires(sizeof(Mask{}[0]) == 4)
unsigned bits(Mask mask) {
  return bits(I32x4(mask));
}

/// Sets bit i where lane order[i] of sixteen comparisons is true.
inline unsigned bitsInOrder(const I32x4 (&masks)[4], U8x16 order) {
#if defined(__wasm_simd128__)
  const v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(masks[0], masks[1]),
                                               wasm_i16x8_narrow_i32x4(masks[2], masks[3]));
  return wasm_i8x16_bitmask(wasm_i8x16_swizzle(bytes, v128_t(order)));
#else
  const unsigned all = bits(masks[0]) | bits(masks[1]) << 4 | bits(masks[2]) << 8 | bits(masks[3]) << 12;
  unsigned ordered = 0;
  for (int bit = 0; bit < 16; ++bit) ordered |= (all >> order[bit] & 1) << bit;
  return ordered;
#endif
}

}  // namespace raystroke::simd
