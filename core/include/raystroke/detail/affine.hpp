#pragma once

#include "raystroke/vec.hpp"

namespace raystroke::detail {

/// A linear map by its columns, and then a shift.
struct Affine {
  Vec3 columns[3];
  Vec3 shift;

  Vec3 ofVector(Vec3 vector) const {
    return columns[0] * vector.x + columns[1] * vector.y + columns[2] * vector.z;
  }
  Vec3 ofPoint(Vec3 point) const { return ofVector(point) + shift; }
  double determinant() const { return dot(columns[0], cross(columns[1], columns[2])); }
};

/// The way back, by its rows.
struct InverseAffine {
  Vec3 rows[3];
  Vec3 shift;

  explicit InverseAffine(const Affine& map) : shift(map.shift) {
    const double scale = 1 / map.determinant();
    for (int row = 0; row < 3; ++row)
      rows[row] = cross(map.columns[(row + 1) % 3], map.columns[(row + 2) % 3]) * scale;
  }

  Vec3 ofVector(Vec3 vector) const {
    return {dot(rows[0], vector), dot(rows[1], vector), dot(rows[2], vector)};
  }
  Vec3 ofPoint(Vec3 point) const { return ofVector(point - shift); }
  /// Where the map itself takes a surface's normal, which is by this one's transpose. It is no longer unit.
  Vec3 normalFromLocal(Vec3 normal) const {
    return rows[0] * normal.x + rows[1] * normal.y + rows[2] * normal.z;
  }
};

}  // namespace raystroke::detail
