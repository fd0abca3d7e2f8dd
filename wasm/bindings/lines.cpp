#include "lines.hpp"

namespace raystroke::boundary {

Lines linesAt(Address address) {
  const auto* fields = at<const std::uint32_t>(address);
  return {spanAt<const double>(fields[0], fields[1]), spanAt<const std::uint32_t>(fields[2], fields[3]),
          fields[4]};
}

OutlineOptions outlineAt(Address address) {
  const auto* fields = at<const double>(address);
  OutlineOptions options{Join(int(fields[0])), Cap(int(fields[1])), fields[2]};
  if (!std::isnan(fields[3])) options.closed = fields[3] != 0;
  if (!std::isnan(fields[4])) options.tolerance = fields[4];
  return options;
}

Status publishTriangles(Triangles& triangles) {
  scratch[0] = triangles.origin.x;
  scratch[1] = triangles.origin.y;
  publish(0, std::move(triangles.positions));
  publish(1, std::move(triangles.positions64));
  publish(2, std::move(triangles.indices));
  publish(3, std::move(triangles.ranges));
  publish(4, std::move(triangles.z));
  publish(5, std::move(triangles.colors));
  publish(6, std::move(triangles.distances));
  publish(7, std::move(triangles.normals));
  return 0;
}

Status publishPolylines(Polylines& polylines) {
  scratch[0] = polylines.stride;
  publish(0, std::move(polylines.coords));
  publish(1, std::move(polylines.offsets));
  publish(2, std::move(polylines.ranges));
  return 0;
}

}  // namespace raystroke::boundary
