// A slide is a chain of sweeps. After each hit, the rest of the step goes in the direction nearest to the one
// that was asked for, among those that press into nothing the shape is touching: along a wall, along the
// crease of two, or nowhere in a corner.

#include "math/observe.hpp"
#include "raystroke/world_sweep.hpp"
#include "sweep/describe.hpp"
#include "sweep/escape.hpp"

namespace raystroke {

using namespace detail::sweep;

namespace {

constexpr int maxLegs = 128;

/// What the shape has met and still touches.
class Walls {
 public:
  void add(const Contact& contact) {
    count_ -= int(count_ == most);
    walls_[count_++] = {contact.obstacle, contact.normal};
  }

  void forgetThoseLeft(const Body& mover, double slack) {
    for (int index = count_; index-- > 0;) {
      const Wall& wall = walls_[index];
      if (separation(mover, wall.body).gap > slack || gapAlong(mover, wall.body, wall.normal) < -slack) {
        walls_[index] = walls_[--count_];
      }
    }
  }

  /// The projection of `wish` on the cone of free directions: the longest of its free projections on the
  /// cone's faces and edges.
  Vec3 deflect(const Vec3& wish) const {
    Vec3 best{};
    double longest = 0x1p-48 * length(wish);
    for (int first = 0; first < count_; ++first) {
      for (int second = 0; second <= first; ++second) {
        const Vec3 normal = walls_[first].normal;
        const Vec3 crease = perpendicular(normal, walls_[second].normal);
        // Twice, so that what is left of a wish almost straight at the wall still lies along it.
        const Vec3 way = first == second ? along(normal, along(normal, wish)) : crease * dot(crease, wish);
        if (length(way) > longest && isFree(way)) best = way, longest = length(way);
      }
    }
    return isFree(wish) ? wish : best;
  }

 private:
  struct Wall {
    Body body;
    Vec3 normal;
  };
  static constexpr int most = 8;

  static Vec3 along(const Vec3& normal, const Vec3& way) { return way - normal * dot(normal, way); }

  bool isFree(const Vec3& way) const {
    for (int index = 0; index < count_; ++index) {
      if (dot(walls_[index].normal, way) < -0x1p-48 * length(way)) return false;
    }
    return true;
  }

  Wall walls_[most];
  int count_ = 0;
};

class Slider {
 public:
  Slider(const Body& start, const World& world, Slide& slide)
      : start_(start), mover_(start), world_(world), slide_(slide) {}

  void glide(const Vec3& wish) {
    Walls walls;
    Vec3 way = wish;
    for (int leg = 0; leg < maxLegs && way != Vec3{}; ++leg) {
      Contact contact;
      findContact(mover_, {way}, world_, {}, Grazing::Counted, contact);
      if (contact.overlap) {
        settle();
        continue;
      }
      if (!contact.found()) return advance(way);

      advance(way * contact.time);
      preferFace(mover_, way, world_, contact);
      left_ *= 1 - contact.time;
      if (isNews(contact)) record(describeHit(mover_, world_, contact));
      walls.forgetThoseLeft(mover_, contact.tolerance.touch);
      walls.add(contact);
      way = walls.deflect(wish * left_);
      RAYSTROKE_OBSERVE("slide.leg", slide_.displacement, contact.normal, way);
    }
  }

  /// Pushes out of an overlap, and takes back what rounding has let the shape sink, so that it never adds up.
  void settle() {
    const Tolerance tolerance = toleranceOf(mover_, world_.extent);
    const Deepest deepest = deepestOverlap(mover_, world_, tolerance);
    if (-deepest.plane.gap > tolerance.touch) {
      const SweepHit hit = describeOverlap(mover_, world_, tolerance, deepest.index);
      advance(hit.normal * hit.depth);
      record(hit);
      RAYSTROKE_OBSERVE("slide.push", slide_.displacement, hit.normal, hit.depth);
    } else if (-deepest.plane.gap > tolerance.rest + 2 * tolerance.noise) {
      advance(nudge(mover_, world_, tolerance));
    }
  }

 private:
  void advance(const Vec3& by) {
    slide_.displacement = slide_.displacement + by;
    mover_ = start_.moved(slide_.displacement);
  }

  /// False for the next tile of a floor that the shape has been gliding on.
  bool isNews(const Contact& contact) const {
    for (const Impact& hit : slide_.hits) {
      if (contact.time == 0 && hit.status == Impact::Status::Hit &&
          length(hit.normal - contact.normal) < 0x1p-20)
        return false;
    }
    return true;
  }

  void record(const SweepHit& hit) {
    slide_.hits.push_back(hit);
    slide_.hits.back().time = 1 - left_;
    slide_.contacts.append(hit.contacts);
    slide_.contactCounts.push_back(hit.contacts.size());
  }

  const Body& start_;
  Body mover_;
  Primitives world_;
  Slide& slide_;
  /// The share of the step still to go.
  double left_ = 1;
};

}  // namespace

Result<Slide> slide(const World& world, const Shape& shape, Vec3 displacement) {
  Body mover;
  Motion motion{displacement};
  if (const Failure failure = prepareMover(world, shape, motion, mover)) return *failure;
  Slide result;
  Slider slider(mover, world, result);
  slider.settle();
  slider.glide(motion.translation);
  slider.settle();
  return result;
}

}  // namespace raystroke
