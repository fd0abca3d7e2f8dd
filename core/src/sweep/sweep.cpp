#include "raystroke/sweep.hpp"

#include "sweep/aligned_boxes.hpp"
#include "sweep/contact.hpp"
#include "sweep/pair.hpp"
#include "sweep/patch.hpp"
#include "sweep/shapes.hpp"

namespace raystroke::detail::sweep {

namespace {

constexpr Names namesA = RAYSTROKE_SHAPE_NAMES("a", "motionA");
constexpr Names namesB = RAYSTROKE_SHAPE_NAMES("b", "motionB");

struct Pair final : Obstacles {
  Body a, b;

  Failure read(const Shape& first, const Shape& second, int dimensions) {
    if (dimensions != 2 && dimensions != 3) return invalidInput("dimensions", "is neither 2 nor 3");
    if (const Failure failure = makeBody(first, dimensions == 2, namesA, a)) return failure;
    if (const Failure failure = makeBody(second, dimensions == 2, namesB, b)) return failure;
    extent = {b.bounds, 0, b.thickness, b.core == Body::Core::Aligned};
    return std::nullopt;
  }

  void visit(const SweptVolume& /*swept*/, Visitor visitor) const override { visitor(b, -1); }

  /// The patch is where the two would touch once parted, taken back to where `a` is.
  SweepHit overlap(const Separation& plane, double slack) const {
    const Vec3 way = plane.normal * -plane.gap;
    Array<Vec3> contacts = contactPatch(a.moved(way), b, plane.normal, slack);
    for (Vec3& contact : contacts) contact = contact - way;
    return {{Impact::Status::Overlap, 0, plane.normal, meanOf(contacts), -plane.gap, -1},
            std::move(contacts)};
  }
};

}  // namespace

}  // namespace raystroke::detail::sweep

namespace raystroke {

using namespace detail::sweep;

Result<std::optional<SweepHit>> sweep(const Shape& a, const Motion& motionA, const Shape& b,
                                      const Motion& motionB, int dimensions) {
  std::optional<SweepHit> hit;
#ifndef RAYSTROKE_RECORD  // A lesson shows the steps of the general search.
  const Box* const boxA = std::get_if<Box>(&a);
  const Box* const boxB = std::get_if<Box>(&b);
  if (boxA != nullptr && boxB != nullptr && motionA.spin == Vec3{} && motionB.spin == Vec3{} &&
      (dimensions == 2 || dimensions == 3) &&
      sweepAlignedBoxes(*boxA, motionA.translation, *boxB, motionB.translation, dimensions, hit)) {
    return hit;
  }
#endif

  Pair pair;
  Motion ofA = motionA;
  Motion ofB = motionB;
  if (const Failure failure = pair.read(a, b, dimensions)) return *failure;
  if (const Failure failure = prepareMotion(ofA, pair.a, namesA.motion)) return *failure;
  if (const Failure failure = prepareMotion(ofB, pair.b, namesB.motion)) return *failure;

  Contact contact;
  findContact(pair.a, ofA, pair, ofB, Grazing::Counted, contact);
  if (contact.overlap) {
    hit = pair.overlap(separation(pair.a, pair.b), contact.tolerance.touch);
  } else if (contact.found()) {
    const double time = contact.time;
    pair.a.advance(ofA, time);
    pair.b.advance(ofB, time);
    const Vec3 patchNormal = contact.patchNormal(pair.a, pair.b);
    Array<Vec3> contacts = contactPatch(pair.a, pair.b, patchNormal, contact.tolerance.touch);
    hit = {{Impact::Status::Hit, time, contact.normal, meanOf(contacts), 0, -1}, std::move(contacts)};
  }
  return hit;
}

Result<std::optional<Penetration>> penetration(const Shape& a, const Shape& b, int dimensions) {
  Pair pair;
  if (const Failure failure = pair.read(a, b, dimensions)) return *failure;
  const double touch = toleranceOf(pair.a, pair.extent).touch;
  const Separation plane = separation(pair.a, pair.b);
  if (-plane.gap <= touch) return std::optional<Penetration>();
  return std::optional<Penetration>({plane.normal, -plane.gap, pair.overlap(plane, touch).point});
}

}  // namespace raystroke
