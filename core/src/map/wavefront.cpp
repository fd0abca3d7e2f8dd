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
constexpr double hairpin = math::pi * 8 / 9;
/// An area's outline is trimmed as long as floats can hold the speed of the corner.
constexpr double areaHairpin = math::pi - 2e-4;
constexpr std::uint32_t none = UINT32_MAX;

/// Metres to a world, and the length in worlds over which that holds.
struct Grade {
  double climb = 0, run = 0;
};

Grade gradeOf(Vec3 span) {
  const double run = length(Vec2{span.x, span.y});
  return {std::clamp(span.z / run, -1e30, 1e30), run};
}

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
  Grade grade{};
  bool isBridge = false;
  /// The spread since which this has been an end of a bridge. From then its leg counts as shortening at the
  /// speed of the offset, so that a spur that is shallower than the offset goes, and a long one stays.
  double bridgedSince = INFINITY;
  /// The edge's length is intercept + slope * spread.
  double intercept = 0, slope = 0;
  /// When that reaches 0.
  double collapse = INFINITY;
};

class Grower {
 public:
  Grower(const Projected& map, double side, Path& path, Wavefront& wavefront)
      : map_(map),
        side_(side),
        path_(path),
        joints_(wavefront.joints),
        lengthening_(wavefront.lengthening),
        sharpestTrim_(path.boundsArea ? areaHairpin : hairpin),
        leastDivisor_(1 + math::unitVector(sharpestTrim_).x) {}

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
  Vec2 bisectorVelocity(Vec2 in, Vec2 out, double weight) const {
    return leftOf(in + out) * (weight / std::max(1 + dot(in, out), leastDivisor_));
  }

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
      const Vertex& from = given[starts[edge + 1] - 1];
      const Vertex& to = given[starts[edge + 1]];
      return Vec3{to.place.x - from.place.x, to.place.y - from.place.y, double(to.height) - from.height};
    };
    for (std::size_t corner = 0; corner <= edges; ++corner) {
      const std::span<const Vertex> points(&given[starts[corner]], starts[corner + 1] - starts[corner]);
      if (edges == 0 || (isRing_ && corner == edges)) {
        for (const Vertex& point : points) addPoint(point);
        break;
      }
      const Vec3 out = spanOf(std::min(corner, edges - 1));
      const Vec3 in = corner > 0 ? spanOf(corner - 1) : isRing_ ? spanOf(edges - 1) : out;
      addCorner(points, in, out,
                [&] { return path_.boundsArea && isRing_ ? turnAtTip(corner, edges, spanOf) : 0; });
    }
    if (fronts_.empty()) return;
    fronts_.front().previous = isRing_ ? std::uint32_t(fronts_.size() - 1) : none;
    fronts_.back().next = isRing_ ? 0 : none;
    living_ = fronts_.size();
    leaves_.resize(fronts_.size());
    for (std::uint32_t front = 0; front < fronts_.size(); ++front) {
      leaves_[front] = fronts_[front].joint;
      noteLegs(front);
    }
  }

  /// Which way a ring turns at the tip of a spike whose sides coincide: positive to the right. An outline
  /// does not cross itself, so both sides are followed at one pace until they part. 0 where they do not soon.
  template <class SpanOf>
  double turnAtTip(std::size_t corner, std::size_t edges, SpanOf spanOf) const {
    constexpr std::size_t mostSteps = 64;
    const auto levelSpan = [&](std::size_t edge) {
      return Vec2{spanOf(edge % edges).x, spanOf(edge % edges).y};
    };
    std::size_t back = corner + edges - 1;
    std::size_t ahead = corner;
    double backLeft = length(levelSpan(back));
    double aheadLeft = length(levelSpan(ahead));
    Vec2 inward = math::normalized(levelSpan(back));
    Vec2 across{};
    for (std::size_t step = 0; step < std::min(edges - 1, mostSteps); ++step) {
      const double pace = std::min(backLeft, aheadLeft);
      const Vec2 arriving = math::normalized(levelSpan(back));
      const Vec2 leaving = math::normalized(levelSpan(ahead));
      across = across + (arriving + leaving) * pace;
      if (std::abs(cross(inward, across)) > 4 * path_.error + 16 * resolution) return cross(inward, across);
      if (dot(arriving, leaving) < -0.9) inward = arriving;
      backLeft -= pace;
      aheadLeft -= pace;
      if (backLeft == 0) backLeft = length(levelSpan(--back));
      if (aheadLeft == 0) aheadLeft = length(levelSpan(++ahead));
    }
    return 0;
  }

  /// `before` and `after` are the segments that meet there. `tipTurn` is asked where they coincide.
  template <class TipTurn>
  void addCorner(std::span<const Vertex> points, Vec3 before, Vec3 after, TipTurn tipTurn) {
    const Vertex& point = points.front();
    double weight = map_.offsets.empty() ? side_ : point.offset;
    if (map_.options.meters) weight *= magnificationAt(point.place.y);
    Vec2 in = math::normalized(Vec2{before.x, before.y});
    const Vec2 out = math::normalized(Vec2{after.x, after.y});
    const Grade arrival = gradeOf(before);
    const Grade departure = gradeOf(after);
    const double shorter = std::min(arrival.run, departure.run);
    const double side = weight < 0 ? -1 : 1;
    double turn = weight == 0 ? 0 : math::atan2(side * cross(in, out), dot(in, out));
    // Thinning may have swapped the legs of a narrow spike. Rounding its tip by mistake would draw a whole
    // circle.
    const double gap = std::abs(cross(in, out)) * shorter;
    if (std::abs(turn) > hairpin && gap <= 2 * path_.error + resolution) {
      const bool isOuter = shorter > 8 * path_.error && side * tipTurn() < 0;
      if (isOuter == (turn > 0)) turn += isOuter ? -2 * math::pi : 2 * math::pi;
    }
    if (turn > sharpestTrim_) {
      Front& near = addFront({&point, 1}, weight, leftOf(in) * weight, {}, {});
      near.isBridge = true;
      near.bridgedSince = 0;
      near.turn = turn;
      addFront(points, weight, leftOf(out) * weight, out, departure).bridgedSince = 0;
      return;
    }
    const int pieces = turn < 0 ? piecesOfOuterCorner(-turn, dot(in, out)) : 1;
    for (int piece = 1; piece < pieces; ++piece) {
      const Vec2 turned = math::rotated(in, math::unitVector(side * turn / pieces));
      const Grade grade{mix(arrival.climb, departure.climb, double(piece) / pieces), shorter};
      addFront({&point, 1}, weight, bisectorVelocity(in, turned, weight), turned, grade).turn = turn / pieces;
      in = turned;
    }
    addFront(points, weight, bisectorVelocity(in, out, weight), out, departure).turn = turn / pieces;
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

  Front& addFront(std::span<const Vertex> points, double weight, Vec2 velocity, Vec2 direction, Grade grade) {
    const auto first = std::uint32_t(path_.points.size());
    for (const Vertex& point : points) addPoint(point);
    joints_[first].last = std::uint32_t(path_.points.size() - 1);
    joints_[first].velocity = velocity;
    const auto index = std::uint32_t(fronts_.size());
    fronts_.push_back({.joint = first,
                       .previous = index - 1,
                       .next = index + 1,
                       .weight = weight,
                       .direction = direction,
                       .grade = grade});
    return fronts_.back();
  }

  /// The end of a line, or of a bridge, has one edge for both of its legs.
  void noteLegs(std::uint32_t index) {
    if (map_.heights.empty()) return;
    const Front& front = fronts_[index];
    const bool arrives = front.previous != none && !fronts_[front.previous].isBridge;
    const bool leaves = front.next != none && !front.isBridge;
    const auto legOf = [](const Front& from) {
      return Leg{float(from.direction.x), float(from.direction.y), float(from.grade.climb),
                 float(from.grade.run)};
    };
    Joint& joint = joints_[front.joint];
    joint.in = legOf(arrives ? fronts_[front.previous] : front);
    joint.out = leaves ? legOf(front) : joint.in;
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
    if (from.intercept + from.slope * now_ < -resolution) {
      from.collapse = now_;
      from.intercept = from.slope = 0;
    } else if (from.slope < -1e-9 * std::abs(from.weight)) {
      from.collapse = std::max(now_, -from.intercept / from.slope);
    }
    totalIntercept_ += from.intercept;
    totalSlope_ += from.slope;
    // No offset is wider than the world, even one of a thousandth of a unit.
    if (!(from.collapse < 1e6)) return;
    announce(index);
  }

  void announce(std::uint32_t index) {
    events_.push_back({fronts_[index].collapse, index});
    std::push_heap(events_.begin(), events_.end(), std::greater());
  }

  /// Where a bridge ends an inlet of an area's outline, its legs have crossed. The one that ends deeper in
  /// goes now.
  void closeInlet(std::uint32_t bridge) {
    if (!path_.boundsArea || !isRing_ || !fronts_[bridge].isBridge) return;
    const Front& start = fronts_[fronts_[bridge].previous];
    const Front& tip = fronts_[fronts_[bridge].next];
    const Front& end = fronts_[tip.next];
    const Vec2 across = anchorsApart(start, end) + shiftOf(end) - shiftOf(start);
    const bool isStartDeeper = dot(across, tip.direction - start.direction) > 0;
    // A loop in the data, or one that thinning made, also ends in a bridge, but its legs lead apart.
    const double apart = std::abs(cross(across, isStartDeeper ? tip.direction : start.direction));
    if (dot(start.direction, tip.direction) > 0) return;
    if (apart > 2.02 * (std::abs(tip.weight) * now_ + path_.error) + resolution) return;
    const std::uint32_t leg = isStartDeeper ? fronts_[bridge].previous : fronts_[bridge].next;
    fronts_[leg].collapse = now_;
    announce(leg);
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
    for (std::uint32_t front = 0; front < fronts_.size(); ++front) closeInlet(front);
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
      const Front& front = fronts_[event.front];
      const double left = totalIntercept_ - front.intercept + (totalSlope_ - front.slope) * now_;
      if ((path_.boundsArea && left < shortest) || !collapse(event.front)) return stopAll(event.front);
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
    if (turn > sharpestTrim_ && before != none && end.next != none) {
      start.turn = turn;
      forgetEdge(start);
      start.isBridge = true;
      replace(first, first, shiftOf(start), leftOf(in) * start.weight);
      replace(start.next, last, shiftOf(end), leftOf(out) * end.weight);
      for (Front* tip : {&start, &end}) tip->bridgedSince = std::min(tip->bridgedSince, now_);
      noteLegs(first);
    } else {
      replace(first, last, meeting(start, end, in, out, turn), bisectorVelocity(in, out, weight));
      end.weight = weight;
      end.turn = turn;
      end.bridgedSince = INFINITY;
    }
    noteLegs(last);
    scheduleEdge(before);
    scheduleEdge(last);
    if (!isRing_) return true;
    for (const std::uint32_t bridge : {fronts_[before].previous, fronts_[last].previous, fronts_[last].next})
      closeInlet(bridge);
    return true;
  }

  /// Where the edge into `start` meets the edge out of `end`, as a shift of `end`.
  Vec2 meeting(const Front& start, const Front& end, Vec2 in, Vec2 out, double turn) const {
    const Vec2 gap = anchorsApart(start, end) + shiftOf(end) - shiftOf(start);
    if (start.previous == none) return shiftOf(end);
    if (end.next == none) return shiftOf(end) - gap;
    const double sine = cross(in, out);
    // The sides of an inlet may meet far from where it was closed.
    const bool isInlet = path_.boundsArea && turn > hairpin && std::abs(sine) > 1e-4;
    if (isInlet || std::abs(sine) > 0.05) {
      const double along = cross(gap, out) / sine;
      if (isInlet || std::abs(along) <= length(gap) + 8 * std::abs(end.weight) * now_)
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
  /// The sharpest inner turn that is trimmed, and 1 + its cosine.
  double sharpestTrim_, leastDivisor_;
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

Vec2 basePlace(const Path& path, const Joint& joint, std::size_t point) {
  Vec2 anchor = path.points[joint.last].place;
  anchor.x -= std::nearbyint(anchor.x - path.points[point].place.x);
  return anchor + joint.base;
}

}  // namespace raystroke::map
