#pragma once

// SVG 2's stroke shape as a test of single points, written from the specification and sharing no code with
// the kernel.

#include <algorithm>
#include <cmath>
#include <vector>

#include "raystroke/stroke.hpp"

namespace raystroke::test {

inline double widthAt(const StrokeOptions& options, std::size_t line, std::size_t point) {
  if (!options.widths.empty()) return options.widths[point];
  return options.lineWidths.empty() ? options.width : options.lineWidths[line];
}

class ReferenceStroke {
 public:
  ReferenceStroke(const Lines& lines, std::size_t line, const StrokeOptions& options) : options_(options) {
    std::vector<Knot> knots;
    const auto add = [&](std::size_t index) {
      const Vec2 point = lines.point(index);
      const double distance = knots.empty() ? 0 : knots.back().distance + length(point - knots.back().point);
      knots.push_back({point, widthAt(options, line, index) / 2, distance});
    };
    for (std::size_t index = lines.begin(line); index < lines.end(line); ++index) add(index);
    if (knots.empty()) return;
    const bool ring = knots.back().distance > 0 && options.outline().isRing(lines, line);
    if (ring && knots.back().point != knots.front().point) add(lines.begin(line));
    aim(knots);
    std::vector<double> dash(options.dash.begin(), options.dash.end());
    if (std::ranges::none_of(dash, [](double each) { return each > 0; })) {
      addPath(knots, ring);
    } else {
      if (dash.size() % 2 == 1) dash.insert(dash.end(), options.dash.begin(), options.dash.end());
      addDashes(knots, ring, dash);
    }
  }

  /// About how far inside a piece the point is; negative outside all. `shrinkArcs` takes the tolerance off
  /// them.
  double depth(Vec2 point, bool shrinkArcs) const {
    double deepest = -HUGE_VAL;
    for (const Piece& piece : pieces_) {
      double inside = HUGE_VAL;
      if (piece.radius > 0) {
        const double shrink = shrinkArcs ? options_.outline().toleranceFor(piece.radius) : 0;
        inside = piece.radius - shrink - length(point - piece.center);
      }
      for (const auto& [on, inward] : piece.sides) inside = std::min(inside, dot(point - on, inward));
      deepest = std::max(deepest, inside);
    }
    return deepest;
  }

 private:
  struct Knot {
    Vec2 point;
    double radius, distance;
    Vec2 direction{1, 0};
  };
  /// Half planes, and a disc if `radius` is set.
  struct Piece {
    std::vector<std::pair<Vec2, Vec2>> sides;
    Vec2 center{};
    double radius = 0;
  };

  static Vec2 unit(Vec2 vector) { return vector / length(vector); }

  static void aim(std::vector<Knot>& knots) {
    std::size_t unaimed = 0;
    for (std::size_t index = 0; index < knots.size(); ++index) {
      if (index + 1 < knots.size() && knots[index + 1].point != knots[index].point) {
        for (; unaimed <= index; ++unaimed)
          knots[unaimed].direction = unit(knots[index + 1].point - knots[index].point);
      } else if (unaimed > 0) {
        knots[unaimed++].direction = knots[index - 1].direction;
      }
    }
  }

  static std::vector<Knot> cut(const std::vector<Knot>& knots, double from, double to) {
    if (knots.back().distance == 0) return knots;
    const bool toEnd = to == knots.back().distance;
    std::vector<Knot> part;
    for (std::size_t index = 0; index + 1 < knots.size(); ++index) {
      const Knot &a = knots[index], &b = knots[index + 1];
      const auto at = [&](double distance) {
        const double share = (distance - a.distance) / (b.distance - a.distance);
        return Knot{a.point + (b.point - a.point) * share, a.radius + (b.radius - a.radius) * share, distance,
                    a.direction};
      };
      const bool inside = to > from && (from == 0 || from < a.distance) && (a.distance < to || toEnd);
      if (from > 0 && a.distance <= from && from < b.distance)
        part.push_back(at(from));
      else if ((index == 0 && from == 0) || inside)
        part.push_back(a);
      if (!toEnd && a.distance < to && to <= b.distance && to > from) part.push_back(at(to));
    }
    if (toEnd) part.push_back(knots.back());
    return part;
  }

  void addDashes(const std::vector<Knot>& knots, bool ring, const std::vector<double>& dash) {
    double period = 0;
    for (const double each : dash) period += each;
    const double total = knots.back().distance;
    std::vector<std::pair<double, double>> drawn;
    double position = -std::fmod(std::fmod(options_.dashOffset, period) + period, period);
    for (std::size_t index = 0; position < total || position <= 0; position += dash[index++ % dash.size()]) {
      const double end = position + dash[index % dash.size()];
      if (index % 2 == 0 && (end > 0 || position >= 0))
        drawn.emplace_back(std::max(position, 0.0), std::min(end, total));
    }
    std::vector<std::vector<Knot>> parts;
    parts.reserve(drawn.size());
    for (const auto& [from, to] : drawn) parts.push_back(cut(knots, from, to));
    if (ring && drawn.size() > 1 && drawn[0].first == 0 && drawn[0].second > 0 &&
        drawn.back().second == total) {
      parts[0].insert(parts[0].begin(), parts.back().begin(), parts.back().end());
      parts.pop_back();
      aim(parts[0]);
    }
    for (const auto& part : parts) addPath(part, false);
  }

  void addPath(const std::vector<Knot>& knots, bool ring) {
    const bool discs = options_.join == Join::Round && options_.cap == Cap::Round;
    bool hasLength = false;
    for (std::size_t index = 0; index < knots.size(); ++index) {
      const Knot& knot = knots[index];
      const bool last = index + 1 == knots.size();
      if (!last && knots[index + 1].distance > knot.distance) {
        addBody(knot, knots[index + 1], discs);
        hasLength = true;
      }
      if (discs)
        addDisc(knot, {});
      else if (index > 0 ? !last || ring : ring)
        addJoin(knots[(index + knots.size() - 1) % knots.size()].direction, knot);
    }
    if (ring || discs) return;
    const Knot& widest = *std::ranges::max_element(knots, {}, &Knot::radius);
    addCap(hasLength ? knots.front() : widest, -knots.front().direction);
    addCap(hasLength ? knots.back() : widest, knots.back().direction);
  }

  void addBody(const Knot& a, const Knot& b, bool tangent) {
    const double lean = tangent ? (a.radius - b.radius) / (b.distance - a.distance) : 0;
    if (std::abs(lean) >= 1) return;
    for (const double side : {1, -1}) {
      const Vec2 normal = a.direction * lean + leftOf(a.direction) * (side * std::sqrt(1 - lean * lean));
      const Vec2 across = leftOf(a.direction) * side;
      const Vec2 forward = leftOf(normal) * -side;
      const Vec2 edge = a.direction * (b.distance - a.distance) + normal * (b.radius - a.radius);
      if (a.radius + b.radius == 0 || length(edge) == 0) continue;
      pieces_.push_back({{{a.point, across},
                          {a.point, forward},
                          {b.point, -forward},
                          {a.point + normal * a.radius, leftOf(unit(edge)) * -side}}});
    }
  }

  void addDisc(const Knot& knot, std::initializer_list<Vec2> inwards) {
    if (knot.radius == 0) return;
    Piece piece{{}, knot.point, knot.radius};
    for (const Vec2 inward : inwards) piece.sides.emplace_back(knot.point, inward);
    pieces_.push_back(piece);
  }

  void addJoin(Vec2 in, const Knot& knot) {
    const Vec2 out = knot.direction;
    if (in == out || knot.radius == 0) return;
    const double side = cross(in, out) > 0 ? -1 : 1;
    const double halfTurn = std::abs(std::atan2(cross(in, out), dot(in, out))) / 2;
    const Vec2 outward = leftOf(in) * (side * std::cos(halfTurn)) + in * std::sin(halfTurn);
    if (options_.join == Join::Round) return addDisc(knot, {in, -out, outward});
    Piece piece{{{knot.point, in}, {knot.point, -out}, {knot.point, outward}}};
    for (const Vec2 direction : {in, out}) {
      const Vec2 normal = leftOf(direction) * side;
      piece.sides.emplace_back(knot.point + normal * knot.radius, -normal);
    }
    if (options_.join == Join::Bevel || 1 / std::cos(halfTurn) > options_.miterLimit) {
      piece.sides.emplace_back(knot.point + outward * (knot.radius * std::cos(halfTurn)), -outward);
    }
    pieces_.push_back(piece);
  }

  void addCap(const Knot& knot, Vec2 outward) {
    if (options_.cap == Cap::Round) addDisc(knot, {outward});
    if (options_.cap != Cap::Square || knot.radius == 0) return;
    Piece piece{{{knot.point, outward}}};
    for (const Vec2 side : {outward, leftOf(outward), -leftOf(outward)}) {
      piece.sides.emplace_back(knot.point + side * knot.radius, -side);
    }
    pieces_.push_back(piece);
  }

  StrokeOptions options_;
  std::vector<Piece> pieces_;
};

}  // namespace raystroke::test
