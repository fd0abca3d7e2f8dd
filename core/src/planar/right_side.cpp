// The side is made of pieces: a strip for each segment and a triangle for each chord of a join. Across a
// piece, the nearest stretch of line that faces it is an upper envelope.

#include "planar/right_side.hpp"

#include <algorithm>
#include <bit>

#include "planar/envelope.hpp"

namespace raystroke::planar {

namespace {

using math::rightOf;

/// A tree of discs round runs of a path's segments. Each is centred on a vertex, so any LocalLines can place
/// it.
class DiscTree {
 public:
  DiscTree(const LocalLines& lines, const Centerlines::Path& path) : lines_(lines), path_(path) {
    radii_.resize(2 * std::bit_ceil((path.last - path.first) / (segmentsPerLeaf - 1) + 1));
    measure({1, path.first, path.last});
  }

  /// Calls `visit(from, to)` for the segments of each disc that `mayMatter(centre, radius)`, nearest first.
  void search(std::uint32_t viewer, const auto& mayMatter, const auto& visit) const {
    searchNode({1, path_.first, path_.last}, viewer, mayMatter, visit);
  }

 private:
  static constexpr std::uint32_t segmentsPerLeaf = 4;

  struct Node {
    std::uint32_t index, first, last;

    bool isLeaf() const { return last - first <= segmentsPerLeaf; }
    std::uint32_t middle() const { return first + (last - first) / 2; }
    Node lower() const { return {2 * index, first, middle()}; }
    Node upper() const { return {2 * index + 1, middle(), last}; }
  };

  void measure(const Node& node) {
    double radius = 0;
    for (std::uint32_t vertex = node.first; vertex <= node.last; ++vertex) {
      radius = std::max(radius, length(lines_.offset(node.middle(), vertex)));
    }
    radii_[node.index] = radius + lines_.contact;
    if (node.isLeaf()) return;
    measure(node.lower());
    measure(node.upper());
  }

  void searchNode(const Node& node, std::uint32_t viewer, const auto& mayMatter, const auto& visit) const {
    if (node.isLeaf()) {
      Vec2 from = lines_.offset(viewer, node.first);
      for (std::uint32_t vertex = node.first + 1; vertex <= node.last; ++vertex) {
        const Vec2 to = lines_.offset(viewer, vertex);
        visit(std::exchange(from, to), to);
      }
      return;
    }
    const Node children[] = {node.lower(), node.upper()};
    const Vec2 centres[] = {lines_.offset(viewer, children[0].middle()),
                            lines_.offset(viewer, children[1].middle())};
    const int nearer = dot(centres[1], centres[1]) < dot(centres[0], centres[0]);
    for (const int child : {nearer, 1 - nearer}) {
      if (mayMatter(centres[child], radii_[children[child].index]))
        searchNode(children[child], viewer, mayMatter, visit);
    }
  }

  const LocalLines& lines_;
  Centerlines::Path path_;
  Array<double> radii_;
};

/// The coordinates x, y of a point x * first + y * second.
struct Basis {
  Vec2 towardX, towardY;

  Basis(Vec2 first, Vec2 second)
      : towardX(rightOf(second) / cross(first, second)), towardY(leftOf(first) / cross(first, second)) {}

  Vec2 of(Vec2 point) const { return {dot(towardX, point), dot(towardY, point)}; }
};

/// Cuts a segment back to where coordinate `axis` is on the side of `bound` that `sign` points to.
bool clip(Vec2& a, Vec2& b, double Vec2::* axis, double bound, double sign) {
  const double pastA = sign * (a.*axis - bound);
  const double pastB = sign * (b.*axis - bound);
  if (pastA >= 0 && pastB >= 0) return true;
  if (pastA <= 0 && pastB <= 0) return false;
  Vec2& outside = pastA < 0 ? a : b;
  outside = a + (b - a) * (pastA / (pastA - pastB));
  outside.*axis = bound;
  return true;
}

/// Finds the corners of one path.
class SideTracer {
 public:
  SideTracer(const LocalLines& lines, const Centerlines::Path& path, const Pen& pen,
             Array<RightSide::Corner>& corners)
      : lines_(lines), pen_(pen), tree_(lines, path), corners_(corners) {}

  void addJoin(std::uint32_t vertex) {
    const Vec2 in = lines_.arriving(vertex);
    const Vec2 out = lines_.leaving(vertex);
    if (length(out - in) < lines_.finest) return;
    if (math::halfTurnTangent(in, out) < 0) return add(vertex, {});

    struct Fan {
      SideTracer& tracer;
      std::uint32_t vertex;
      Vec2& last;

      void corner(Vec2 radii) const { tracer.addTriangle(vertex, std::exchange(last, radii), radii); }
    };
    Vec2 last = rightOf(in);
    const Fan fan{*this, vertex, last};
    pen_.joinTurn(fan, in, out);
    fan.corner(rightOf(out));
  }

  /// The strip's x runs along the segment and its y outward. The envelope's height is -y.
  void addSegment(std::uint32_t vertex) {
    const Vec2 along = lines_.offset(vertex, vertex + 1);
    const Vec2 outward = rightOf(lines_.leaving(vertex));
    const double width = cross(outward, along);
    if (width < lines_.finest) return;
    const Basis basis(along, outward);
    envelope_.reset(-1);
    const auto mayMatter = [&](Vec2 centre, double radius) {
      const Vec2 at = basis.of(centre);
      const double slackX = radius * lines_.stretch * length(basis.towardX);
      const double slackY = radius * lines_.stretch * length(basis.towardY);
      return length(centre) - radius <= 1 + length(along) && at.x >= -slackX && at.x <= 1 + slackX &&
             at.y >= -slackY && at.y - slackY <= -envelope_.lowest();
    };
    tree_.search(vertex, mayMatter, [&](Vec2 from, Vec2 to) {
      Vec2 a = basis.of(to);
      Vec2 b = basis.of(from);
      if (a.x >= b.x || std::max(a.y, b.y) <= lines_.contact) return;
      if (clip(a, b, &Vec2::x, 0, 1) && clip(a, b, &Vec2::x, 1, -1) && clip(a, b, &Vec2::y, 0, 1) &&
          a.x < b.x) {
        envelope_.add({a.x, -a.y, b.x, -b.y});
      }
    });

    const auto addAt = [&](double x, double height) {
      if ((1 - x) * width < lines_.finest)
        return add(vertex + 1, rightOf(lines_.arriving(vertex + 1)) * -height);
      add(vertex, along * x - outward * height);
    };
    // The strip's first corner is kept, since a run may start here.
    mustAdd_ = true;
    addSpans(width, addAt);
  }

 private:
  /// The triangle is the points x * first + y * second with x + y up to 1. The envelope runs over y / (x +
  /// y), and its height is 1 / (x + y), in which straight lines stay straight.
  void addTriangle(std::uint32_t vertex, Vec2 first, Vec2 second) {
    if (cross(first, second) < lines_.finest) return;
    const Basis basis(first, second);
    const double reach = std::max(length(first), length(second));
    envelope_.reset(1);
    const auto mayMatter = [&](Vec2 centre, double radius) {
      const Vec2 at = basis.of(centre);
      const double slack = radius * lines_.stretch;
      return length(centre) - radius <= reach / envelope_.lowest() &&
             at.x >= -slack * length(basis.towardX) && at.y >= -slack * length(basis.towardY);
    };
    tree_.search(vertex, mayMatter, [&](Vec2 from, Vec2 to) {
      // Neither a segment that faces away, nor one in line with the vertex, hides anything.
      if (cross(to, from) <= lines_.contact * length(to - from)) return;
      Vec2 a = basis.of(to);
      Vec2 b = basis.of(from);
      if (!clip(a, b, &Vec2::x, 0, 1) || !clip(a, b, &Vec2::y, 0, 1)) return;
      const Envelope::Span span{a.y / (a.x + a.y), 1 / (a.x + a.y), b.y / (b.x + b.y), 1 / (b.x + b.y)};
      if (span.x0 < span.x1 && std::isfinite(span.y0 + span.y1)) envelope_.add(span);
    });
    addSpans(length(second - first),
             [&](double x, double height) { add(vertex, (first * (1 - x) + second * x) / height); });
  }

  /// Leaves out spans of no real width, through which a ray would leak as a hair.
  void addSpans(double width, const auto& addAt) {
    for (const Envelope::Span& span : envelope_.spans()) {
      if ((span.x1 - span.x0) * width < lines_.finest) continue;
      addAt(span.x0, span.y0);
      addAt(span.x1, span.y1);
    }
  }

  void add(std::uint32_t vertex, Vec2 radii) {
    const bool repeats = !corners_.empty() && corners_.back().vertex == vertex &&
                         length(corners_.back().radii - radii) < lines_.finest / 16;
    if (!repeats) {
      corners_.push_back({vertex, radii});
    } else if (mustAdd_) {
      corners_.push_back(corners_.back());
    }
    mustAdd_ = false;
  }

  const LocalLines& lines_;
  const Pen& pen_;
  DiscTree tree_;
  Array<RightSide::Corner>& corners_;
  Envelope envelope_;
  bool mustAdd_ = false;
};

}  // namespace

RightSide::RightSide(const LocalLines& lines, std::span<const Centerlines::Path> paths, const Pen& pen) {
  for (const Centerlines::Path& path : paths) {
    SideTracer tracer(lines, path, pen, corners_);
    for (std::uint32_t vertex = path.first; vertex <= path.last; ++vertex) {
      const auto join = std::uint32_t(corners_.size());
      if (vertex > path.first && vertex < path.last) tracer.addJoin(vertex);
      starts_.push_back({join, std::uint32_t(corners_.size())});
      if (vertex < path.last) tracer.addSegment(vertex);
    }
  }
}

}  // namespace raystroke::planar
