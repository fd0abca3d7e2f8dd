#include "map/wavefront.hpp"

#include <functional>

#include "map/world.hpp"
#include "math/vec2.hpp"

namespace raystroke::map {

namespace {

/// With this turn between its edges, a round corner strays less than 1% of the offset.
constexpr double arcStep = math::pi / 12;
/// Trimming a turn of over 160 degrees would eat most of both its legs, so they stay, and a bridge joins
/// them.
constexpr double hairpin = math::pi * 8 / 9, hairpinCosine = -0.9397;
constexpr std::uint32_t none = UINT32_MAX;

/// A joint that is still moving, with the edge that leaves it. With y down, leftOf() is to the right of
/// travel.
struct Front {
  std::uint32_t joint, previous, next;
  /// Its own offset, as a multiple of the spread.
  double weight;
  /// How far the path turns toward the offset's side at the corners that it stands for, in radians.
  double turn = 0;
  /// Of the edge. A bridge has none, and nor has the end of a line.
  Vec2 direction{};
  bool isBridge = false;
  /// The spread since which this has been an end of a bridge. From then its leg counts as shortening at the
  /// speed of the offset, so that a spur that is shallower than the offset goes, and a long one stays.
  double bridgedSince = INFINITY;
  /// The edge's length is intercept + slope * spread.
  double intercept = 0, slope = 0;
  /// When that reaches 0.
  double collapse = INFINITY;
};

Vec2 bisectorVelocity(Vec2 in, Vec2 out, double weight) {
  return leftOf(in + out) * (weight / std::max(1 + dot(in, out), 1 + hairpinCosine));
}

class Grower {
 public:
  Grower(const Projected& map, double side, Path& path, Wavefront& wavefront)
      : map_(map), side_(side), path_(path), joints_(wavefront.joints), lengthening_(wavefront.lengthening) {}

  void grow() {
    const Array<Vertex> given = std::move(path_.points);
    joints_.clear();
    lengthening_.clear();
    if (given.empty()) return;
    wraps_ = path_.closed && std::abs(given.back().place.x - given.front().place.x) > 0.5;
    addCorners(given);
    measureLengthening();
    if (fronts_.size() > 1) advance();
    shareJoints();
  }

 private:
  // ---- The start ----

  /// A corner is a run of points in one place.
  void addCorners(const Array<Vertex>& given) {
    Array<std::uint32_t> starts{0};
    for (std::uint32_t point = 1; point < given.size(); ++point) {
      if (given[point].place != given[point - 1].place) starts.push_back(point);
    }
    const std::size_t edges = starts.size() - 1;
    isRing_ = path_.closed && edges > 1;
    starts.push_back(std::uint32_t(given.size()));
    const auto spanOf = [&](std::size_t edge) {
      return given[starts[edge + 1]].place - given[starts[edge]].place;
    };
    for (std::size_t corner = 0; corner <= edges; ++corner) {
      const std::span<const Vertex> points(&given[starts[corner]], starts[corner + 1] - starts[corner]);
      if (edges == 0 || (isRing_ && corner == edges)) {
        for (const Vertex& point : points) addPoint(point);
        break;
      }
      const Vec2 out = spanOf(std::min(corner, edges - 1));
      addCorner(points, corner > 0 ? spanOf(corner - 1) : isRing_ ? spanOf(edges - 1) : out, out);
    }
    if (fronts_.empty()) return;
    fronts_.front().previous = isRing_ ? std::uint32_t(fronts_.size() - 1) : none;
    fronts_.back().next = isRing_ ? 0 : none;
    living_ = fronts_.size();
    leaves_.resize(fronts_.size());
    for (std::size_t front = 0; front < fronts_.size(); ++front) leaves_[front] = fronts_[front].joint;
  }

  /// `before` and `after` are the segments that meet there.
  void addCorner(std::span<const Vertex> points, Vec2 before, Vec2 after) {
    const Vertex& point = points.front();
    double weight = map_.offsets.empty() ? side_ : point.offset;
    if (map_.options.meters) weight *= magnificationAt(point.place.y);
    Vec2 in = math::normalized(before);
    const Vec2 out = math::normalized(after);
    const double side = weight < 0 ? -1 : 1;
    double turn = weight == 0 ? 0 : math::atan2(side * cross(in, out), dot(in, out));
    // Thinning may have swapped the legs of a narrow spike. Rounding its tip by mistake would draw a whole
    // circle.
    const double gap = std::abs(cross(in, out)) * std::min(length(before), length(after));
    if (turn < -hairpin && gap <= 2 * path_.error + resolution) turn += 2 * math::pi;
    if (turn > hairpin) {
      Front& near = addFront({&point, 1}, weight, leftOf(in) * weight, {});
      near.isBridge = true;
      near.bridgedSince = 0;
      near.turn = turn;
      addFront(points, weight, leftOf(out) * weight, out).bridgedSince = 0;
      return;
    }
    const int pieces = turn < 0 ? piecesOfOuterCorner(-turn, dot(in, out)) : 1;
    for (int piece = 1; piece < pieces; ++piece) {
      const Vec2 turned = math::rotated(in, math::unitVector(side * turn / pieces));
      addFront({&point, 1}, weight, bisectorVelocity(in, turned, weight), turned).turn = turn / pieces;
      in = turned;
    }
    addFront(points, weight, bisectorVelocity(in, out, weight), out).turn = turn / pieces;
  }

  int piecesOfOuterCorner(double angle, double cosine) const {
    const Options& options = map_.options;
    const bool fits = angle <= hairpin && (1 + cosine) * options.miterLimit * options.miterLimit >= 2;
    if (options.join == Join::Miter && fits) return 1;
    const int steps = int(std::ceil(angle / arcStep));
    return options.join == Join::Round ? steps : std::min(steps, 2);
  }

  void addPoint(const Vertex& point) {
    const auto index = std::uint32_t(path_.points.size());
    path_.points.push_back(point);
    joints_.push_back({.first = index, .last = index});
  }

  Front& addFront(std::span<const Vertex> points, double weight, Vec2 velocity, Vec2 direction) {
    const auto first = std::uint32_t(path_.points.size());
    for (const Vertex& point : points) addPoint(point);
    joints_[first].last = std::uint32_t(path_.points.size() - 1);
    joints_[first].velocity = velocity;
    const auto index = std::uint32_t(fronts_.size());
    fronts_.push_back(
        {.joint = first, .previous = index - 1, .next = index + 1, .weight = weight, .direction = direction});
    return fronts_.back();
  }

  void measureLengthening() {
    lengthening_.assign(path_.points.size(), 0);
    double sum = 0;
    for (const Front& front : fronts_) {
      const Joint& joint = joints_[front.joint];
      std::fill(&lengthening_[joint.first], &lengthening_[joint.last] + 1,
                float(std::clamp(sum, -1e30, 1e30)));
      if (front.next == none) break;
      const Vec2 apart = joints_[fronts_[front.next].joint].velocity - joint.velocity;
      const double rate = front.isBridge ? length(apart) : dot(apart, front.direction);
      sum += map_.distances.empty() ? rate : rate / magnificationAt(path_.points[joint.last].place.y);
    }
  }

  /// The other points of a corner start where its first does, and so do those that close a ring.
  void shareJoints() {
    for (const std::uint32_t leaf : leaves_) {
      for (std::uint32_t point = leaf + 1; point <= joints_[leaf].last; ++point)
        joints_[point] = joints_[leaf];
    }
    if (!isRing_) return;
    for (std::size_t point = joints_[leaves_.back()].last + 1; point < path_.points.size(); ++point) {
      joints_[point] = joints_[0];
    }
  }

  // ---- The events ----

  Vec2 shiftOf(const Front& front) const {
    return joints_[front.joint].base + joints_[front.joint].velocity * now_;
  }

  /// From the place that one joint is measured from to that of another.
  Vec2 anchorsApart(const Front& from, const Front& to) const {
    Vec2 apart = path_.points[joints_[to.joint].last].place - path_.points[joints_[from.joint].last].place;
    if (wraps_) apart.x -= std::nearbyint(apart.x);
    return apart;
  }

  void forgetEdge(Front& front) {
    totalIntercept_ -= std::exchange(front.intercept, 0);
    totalSlope_ -= std::exchange(front.slope, 0);
    front.collapse = INFINITY;
  }

  void scheduleEdge(std::uint32_t index) {
    if (index == none) return;
    Front& from = fronts_[index];
    forgetEdge(from);
    if (from.next == none || from.isBridge) return;
    const Front& to = fronts_[from.next];
    const Joint& start = joints_[from.joint];
    const Joint& end = joints_[to.joint];
    from.intercept = dot(anchorsApart(from, to) + end.base - start.base, from.direction);
    from.slope = dot(end.velocity - start.velocity, from.direction);
    for (const Front* tip : {&std::as_const(from), &to}) {
      if (std::isinf(tip->bridgedSince)) continue;
      from.intercept += std::abs(tip->weight) * tip->bridgedSince;
      from.slope -= std::abs(tip->weight);
    }
    totalIntercept_ += from.intercept;
    totalSlope_ += from.slope;
    if (from.intercept + from.slope * now_ < -resolution) {
      from.collapse = now_;
    } else if (from.slope < -1e-9 * std::abs(from.weight)) {
      from.collapse = std::max(now_, -from.intercept / from.slope);
    }
    // No offset is wider than the world, even one of a thousandth of a unit.
    if (!(from.collapse < 1e6)) return;
    events_.push_back({from.collapse, index});
    std::push_heap(events_.begin(), events_.end(), std::greater());
  }

  /// A line must not vanish, so its offset stops growing when it is shorter than half of its extent.
  double shortestAllowed() const {
    Vec2 least = path_.points.front().place;
    Vec2 most = least;
    for (const Vertex& point : path_.points) {
      least = {std::min(least.x, point.place.x), std::min(least.y, point.place.y)};
      most = {std::max(most.x, point.place.x), std::max(most.y, point.place.y)};
    }
    return length(most - least) / 2;
  }

  void advance() {
    for (std::uint32_t front = 0; front < fronts_.size(); ++front) scheduleEdge(front);
    const double shortest = shortestAllowed();
    while (!events_.empty()) {
      std::pop_heap(events_.begin(), events_.end(), std::greater());
      const Event event = events_.back();
      events_.pop_back();
      if (event.spread != fronts_[event.front].collapse) continue;
      if (totalSlope_ < 0 && totalIntercept_ + totalSlope_ * event.spread < shortest) {
        now_ = std::max(now_, (shortest - totalIntercept_) / totalSlope_);
        return stopAll(event.front);
      }
      now_ = event.spread;
      if (!collapse(event.front)) return stopAll(event.front);
    }
  }

  /// Gives the fronts from `first` to `last` one new joint, which `last` then stands for.
  void replace(std::uint32_t first, std::uint32_t last, Vec2 shift, Vec2 velocity) {
    const auto successor = std::uint32_t(joints_.size());
    joints_.push_back({.first = joints_[fronts_[first].joint].first,
                       .last = joints_[fronts_[last].joint].last,
                       .base = shift - velocity * now_,
                       .velocity = velocity});
    for (std::uint32_t index = first;; index = fronts_[index].next) {
      joints_[fronts_[index].joint].until = now_;
      joints_[fronts_[index].joint].successor = successor;
      if (index == last) break;
      forgetEdge(fronts_[index]);
      --living_;
    }
    const std::uint32_t previous = fronts_[first].previous;
    fronts_[last].joint = successor;
    fronts_[last].previous = previous;
    if (previous != none) fronts_[previous].next = last;
  }

  void stopAll(std::uint32_t index) {
    while (!isRing_ && fronts_[index].previous != none) index = fronts_[index].previous;
    for (std::size_t count = 0; count < living_; ++count, index = fronts_[index].next) {
      replace(index, index, shiftOf(fronts_[index]), {});
    }
  }

  /// Takes out the edge that leaves a front, with any bridge beside it. False where too little would be left.
  bool collapse(std::uint32_t index) {
    std::uint32_t first = index;
    std::uint32_t last = fronts_[index].next;
    std::size_t count = 2;
    if (const std::uint32_t before = fronts_[first].previous; before != none && fronts_[before].isBridge) {
      first = before;
      ++count;
    }
    if (fronts_[last].isBridge) {
      last = fronts_[last].next;
      ++count;
    }
    if (living_ < count + (isRing_ ? 2 : 1)) return false;

    const std::uint32_t before = fronts_[first].previous;
    Front& start = fronts_[first];
    Front& end = fronts_[last];
    const Vec2 out = end.next == none ? fronts_[before].direction : end.direction;
    const Vec2 in = before == none ? out : fronts_[before].direction;
    const double weight = (start.weight + end.weight) / 2;
    // Directions alone would lose a whole turn where a bay closes, and its mouth would be left as a circle.
    double turn = std::exchange(end.turn, 0);
    for (std::uint32_t front = first; front != last; front = fronts_[front].next) turn += fronts_[front].turn;
    if (turn > hairpin && before != none && end.next != none) {
      start.turn = turn;
      forgetEdge(start);
      start.isBridge = true;
      replace(first, first, shiftOf(start), leftOf(in) * start.weight);
      replace(start.next, last, shiftOf(end), leftOf(out) * end.weight);
      for (Front* tip : {&start, &end}) tip->bridgedSince = std::min(tip->bridgedSince, now_);
    } else {
      replace(first, last, meeting(start, end, in, out), bisectorVelocity(in, out, weight));
      end.weight = weight;
      end.turn = turn;
      end.bridgedSince = INFINITY;
    }
    scheduleEdge(before);
    scheduleEdge(last);
    return true;
  }

  /// Where the edge into `start` meets the edge out of `end`, as a shift of `end`.
  Vec2 meeting(const Front& start, const Front& end, Vec2 in, Vec2 out) const {
    const Vec2 gap = anchorsApart(start, end) + shiftOf(end) - shiftOf(start);
    if (start.previous == none) return shiftOf(end);
    if (end.next == none) return shiftOf(end) - gap;
    const double sine = cross(in, out);
    if (std::abs(sine) > 0.05) {
      const double along = cross(gap, out) / sine;
      if (std::abs(along) <= length(gap) + 8 * std::abs(end.weight) * now_)
        return shiftOf(end) - gap + in * along;
    }
    return shiftOf(end) - gap / 2;
  }

  struct Event {
    double spread;
    std::uint32_t front;

    friend auto operator<=>(const Event&, const Event&) = default;
  };

  const Projected& map_;
  double side_;
  Path& path_;
  Array<Joint>& joints_;
  Array<float>& lengthening_;
  bool isRing_ = false;
  /// Whether the ring goes round a pole.
  bool wraps_ = false;
  Array<Front> fronts_;
  /// The joint that each front began as.
  Array<std::uint32_t> leaves_;
  std::size_t living_ = 0;
  Array<Event> events_;
  double now_ = 0;
  double totalIntercept_ = 0, totalSlope_ = 0;
};

}  // namespace

void growWavefront(const Projected& map, double side, Path& path, Wavefront& wavefront) {
  Grower(map, side, path, wavefront).grow();
}

Vec2 offsetPlace(const Path& path, const Wavefront& wavefront, std::size_t point, double spread) {
  const Joint& joint = wavefront.jointAt(point, spread);
  Vec2 anchor = path.points[joint.last].place;
  anchor.x -= std::nearbyint(anchor.x - path.points[point].place.x);
  return anchor + joint.base + joint.velocity * spread;
}

}  // namespace raystroke::map
