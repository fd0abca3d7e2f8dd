#pragma once

// Boolean operations in the plane. Each operand is the union of its polygons, which may overlap or cross
// themselves. Results are valid by the OGC's rules, and an input vertex that is in one keeps its bits.

#include "raystroke/polygons.hpp"

namespace raystroke {

enum class Operation : std::uint8_t { Union, Intersection, Difference, Xor };

/// Without `dissolve`, which only an intersection or a difference can do without, each polygon of `a` meets
/// the whole of `b` by itself, and `ranges` says what became of it. Errors name "a.coords", "b.offsets" and
/// so on.
Result<Polygons> overlay(const PolygonsView& a, const PolygonsView& b, Operation operation,
                         bool dissolve = true);

enum class Keep : std::uint8_t { Inside, Outside };

/// The stretches of each line inside the mask or outside it, in order and with their z. The boundary is
/// inside. A line of one point is a point.
Result<Polylines> clip(const Lines& lines, const PolygonsView& mask, Keep keep = Keep::Inside);

}  // namespace raystroke
