// A slide is a chain of sweeps. After each hit, the rest of the step goes in the direction nearest to the one
// that was asked for, among those that press into nothing the shape is touching: along a wall, along the
// crease of two, or nowhere in a corner.

#include "math/observe.hpp"
#include "sweep/slider.hpp"

namespace raystroke::detail::sweep {

namespace {

/// What the shape has met and still touches.
class ContactPlanes {
 public:
  void add(const Contact& contact) {
    if (count_ == capacity) --count_;
    planes_[count_++] = {contact.obstacle, contact.normal};
  }

  void dropSeparated(const Body& mover, double slack) {
    for (int index = count_; index-- > 0;) {
      const Plane& wall = planes_[index];
      if (separation(mover, wall.body).gap > slack || gapAlong(mover, wall.body, wall.normal) < -slack) {
        planes_[index] = planes_[--count_];
      }
    }
  }

  /// The projection of `desired` on the cone of free directions: the longest of its free projections on the
  /// cone's faces and edges.
  Vec3 clip(const Vec3& desired) const {
    Vec3 best{};
    double longest = 0x1p-48 * length(desired);
    for (int first = 0; first < count_; ++first) {
      for (int second = 0; second <= first; ++second) {
        const Vec3 normal = planes_[first].normal;
        const Vec3 crease = perpendicular(normal, planes_[second].normal);
        // Project twice: of a move almost straight at the plane, one projection leaves mostly rounding error.
        const Vec3 move =
            first == second ? along(normal, along(normal, desired)) : crease * dot(crease, desired);
        if (length(move) > longest && isFree(move)) {
          best = move;
          longest = length(move);
        }
      }
    }
    return isFree(desired) ? desired : best;
  }

 private:
  struct Plane {
    Body body;
    Vec3 normal;
  };
  static constexpr int capacity = 8;

  static Vec3 along(const Vec3& normal, const Vec3& move) { return move - normal * dot(normal, move); }

  bool isFree(const Vec3& move) const {
    for (int index = 0; index < count_; ++index) {
      if (dot(planes_[index].normal, move) < -0x1p-48 * length(move)) return false;
    }
    return true;
  }

  Plane planes_[capacity];
  int count_ = 0;
};

}  // namespace

void Slider::glide(const Vec3& desired) {
  ContactPlanes planes;
  Vec3 move = desired;
  double remaining = 1;
  for (int iteration = 0; iteration < maxIterations && move != Vec3{} && !slide_.crushed; ++iteration) {
    Contact contact;
    sweepAlong(move, contact);
    if (contact.overlap) {
      depenetrate();
      continue;
    }
    if (!contact.found()) return;

    remaining *= 1 - contact.time;
    if (keepsTime_) elapsed_ = 1 - remaining;
    record(contact);
    if (stopsAt(contact)) return;
    planes.dropSeparated(mover_, contact.tolerance.touch);
    planes.add(contact);
    move = planes.clip(desired * remaining);
    RAYSTROKE_OBSERVE("slide.leg", slide_.displacement, contact.normal, move);
  }
}

void Slider::depenetrate() {
  const Tolerance tolerance = toleranceOf(mover_, world_.extent);
  const Deepest deepest = deepestOverlap(mover_, world_, tolerance);
  if (-deepest.plane.gap > tolerance.touch) {
    const Escape escape = findEscape(mover_, world_, tolerance, deepest.plane);
    const SweepHit hit = describeOverlap(mover_, world_, tolerance, escape, deepest);
    slide_.crushed = escape.crushed;
    if (!escape.crushed) advance(hit.normal * hit.depth);
    record(hit);
    RAYSTROKE_OBSERVE("slide.push", slide_.displacement, hit.normal, hit.depth);
  } else if (-deepest.plane.gap > tolerance.rest + 2 * tolerance.noise) {
    advance(pushOut(mover_, world_, tolerance));
  }
}

void Slider::sweepAlong(const Vec3& move, Contact& contact) {
  findContact(mover_, {move}, world_, {}, Grazing::Counted, contact);
  if (contact.overlap) return;
  advance(contact.found() ? move * contact.time : move);
  if (contact.found()) preferFace(mover_, move, world_, contact);
}

void Slider::moveTo(const Vec3& displacement) {
  slide_.displacement = displacement;
  mover_.place(start_, displacement);
}

void Slider::record(const Contact& contact) {
  if (!records_) return;
  for (const Impact& hit : slide_.hits) {
    if (contact.time == 0 && hit.status == Impact::Status::Hit &&
        length(hit.normal - contact.normal) < 0x1p-20)
      return;
  }
  record(describeHit(mover_, world_, contact));
}

void Slider::record(const SweepHit& hit) {
  slide_.hits.push_back(hit);
  slide_.hits.back().time = elapsed_;
  slide_.contacts.append(hit.contacts);
  slide_.contactCounts.push_back(hit.contacts.size());
}

}  // namespace raystroke::detail::sweep

namespace raystroke {

using namespace detail::sweep;

Result<Slide> slide(const World& world, const Shape& shape, Vec3 displacement, const Filter& filter) {
  Body mover;
  Motion motion{displacement};
  if (const Failure failure = prepareMover(world, shape, motion, mover)) return *failure;
  Slide result;
  Nearby nearby;
  Primitives primitives(world, filter);
  primitives.prepareStep(mover, motion.translation, {}, nearby);
  Slider slider(mover, primitives, result);
  slider.depenetrate();
  slider.glide(motion.translation);
  if (!result.crushed) slider.depenetrate();
  return result;
}

}  // namespace raystroke
