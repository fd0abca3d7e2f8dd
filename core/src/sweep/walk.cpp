// A character's step is three glides: up, if it is jumping; across, over slopes and steps; and down. Each is
// made of sweeps, so like a slide it passes through nothing.

#include "math/checks.hpp"
#include "math/trig.hpp"
#include "ray/any_world.hpp"
#include "sweep/patch.hpp"
#include "sweep/slider.hpp"

namespace raystroke::detail::sweep {

namespace {

class Walker final : Slider {
 public:
  Walker(const Body& start, const Primitives& world, const Vec3& up, const WalkOptions& options, Walk& walk)
      : Slider(start, world, walk),
        up_(up),
        options_(options),
        // The slack keeps ground that is exactly at the limit from being decided by rounding.
        leastRise_(max(math::cos(options.maxSlope) - 0x1p-30, 0x1p-20)),
        touch_(toleranceOf(start, world.extent).touch),
        walk_(walk) {
    keepsTime_ = false;
  }

  void step(const Vec3& displacement) {
    depenetrate();
    if (slide_.crushed) return;
    const double rise = dot(displacement, up_);
    if (rise > 0) glide(up_ * rise);
    const std::optional<Support> start = rise > 0 ? std::nullopt : probeGround();
    const double startHeight = heightOf(slide_.displacement);
    goAcross(level(displacement), start && options_.stepHeight > 0);

    // Coming over the top of a slope must not launch it, so it may come down again by as much as it climbed.
    const double climbed = max(heightOf(slide_.displacement) - startHeight, 0);
    elapsed_ = 1;
    std::optional<Support> ground = rise < 0 ? fall(-rise) : std::nullopt;
    if (!ground && !slide_.crushed)
      ground = tryFalling(start ? options_.snap + climbed + 8 * touch_ : 8 * touch_);
    if (!slide_.crushed) depenetrate();
    if (ground) walk_.ground = ground->footing;
  }

 private:
  struct Support {
    Footing footing;
    /// Of the point that bears the body.
    double height;
  };

  double heightOf(const Vec3& point) const { return dot(point, up_); }
  /// Twice, since of a vector that is almost upright one projection leaves mostly rounding error.
  Vec3 level(const Vec3& vector) const { return across(up_, across(up_, vector)); }
  static Vec3 across(const Vec3& normal, const Vec3& vector) { return vector - normal * dot(normal, vector); }
  bool isGround(const Vec3& normal) const { return heightOf(normal) >= leastRise_; }
  double heightOfFeet() const { return heightOf(mover_.center + mover_.support(-up_)) - mover_.radius; }

  /// A round body meets the edge of a stair with a steep normal, so there it is the tread behind that counts.
  std::optional<Support> supportAt(const Contact& contact) const {
    if (heightOf(contact.normal) <= 0) return std::nullopt;
    const Vec3 point =
        meanOf(contactPatch(mover_, contact.obstacle, contact.normal, contact.tolerance.touch));
    if (isGround(contact.normal))
      return Support{{contact.normal, contact.index, contact.obstacle.object}, heightOf(point)};
    if (heightOf(point) - heightOfFeet() > options_.stepHeight + 8 * touch_) return std::nullopt;

    const double inward = max(0x1p-10 * mover_.thickness, 64 * touch_);
    const double above = inward / max(leastRise_, 0.1);
    const Ray ray{point - normalize(level(contact.normal)) * inward + up_ * above, -up_, 0, 2 * above};
    const std::optional<WorldHit> tread = ray::firstHit(world_.world(), ray, Side::Both, world_.filter());
    if (!tread || tread->t == 0) return std::nullopt;
    const Vec3 normal = heightOf(tread->normal) < 0 ? -tread->normal : tread->normal;
    if (!isGround(normal)) return std::nullopt;
    return Support{{normal, tread->index, tread->object}, heightOf(point)};
  }

  bool stopsAt(const Contact& contact) override {
    if (isFalling_) landing_ = supportAt(contact);
    return landing_.has_value();
  }

  /// Slides down whatever is too steep to stand on.
  std::optional<Support> fall(double distance) {
    isFalling_ = true;
    glide(up_ * -distance);
    isFalling_ = false;
    return std::exchange(landing_, std::nullopt);
  }

  /// Falls only if that ends on the ground.
  std::optional<Support> tryFalling(double distance) {
    const Vec3 before = slide_.displacement;
    records_ = false;
    const std::optional<Support> ground = fall(distance);
    records_ = true;
    if (!ground) moveTo(before);
    return ground;
  }

  std::optional<Support> probeGround() { return tryFalling(8 * touch_); }

  /// Keeps its speed over the map: up a slope it rises as much as that takes.
  void goAcross(const Vec3& desired, bool canStep) {
    Vec3 move = desired;
    Vec3 lastWall{};
    double lift = 0;
    double remaining = 1;
    for (int iteration = 0; iteration < maxIterations && length(move) > 0x1p-40 * length(desired);
         ++iteration) {
      Contact contact;
      sweepAlong(move + up_ * (lift * length(move)), contact);
      if (contact.overlap || !contact.found()) return;
      const bool hasMoved = contact.time * length(move) > 8 * touch_;
      move = move * (1 - contact.time);
      remaining *= 1 - contact.time;
      elapsed_ = 1 - remaining;

      if (isGround(contact.normal)) {
        record(contact);
        // In the crease of two slopes, it climbs the steeper.
        lift = max(hasMoved ? 0 : lift, -dot(normalize(move), contact.normal) / heightOf(contact.normal));
        continue;
      }
      if (const double share = canStep ? stepOver(move) : 0; share > 0) {
        move = move * (1 - share);
        remaining *= 1 - share;
        lift = 0;
        lastWall = {};
        continue;
      }
      record(contact);
      const Vec3 wall = normalize(level(contact.normal));
      const Vec3 along = across(wall, across(wall, desired * remaining));
      // In a corner the way along each wall leads into the other.
      const bool isCornered = !hasMoved && dot(along, lastWall) < -0x1p-40 * length(along);
      const bool isNoBetter = !hasMoved && dot(move, wall) >= -0x1p-44 * length(move);
      if (isCornered || (isNoBetter && lift == 0)) return;
      if (isNoBetter) lift = 0;
      move = along;
      lastWall = wall;
    }
  }

  /// Tries to go up, on and down again. Returns the share of `move` that it went, or 0 where it stayed.
  double stepOver(const Vec3& move) {
    const Vec3 before = slide_.displacement;
    // Just past the top of a slope it is in the air, and measures from its feet.
    const std::optional<Support> ground = probeGround();
    const double highest = (ground ? ground->height : heightOfFeet()) + options_.stepHeight + 8 * touch_;
    Contact contact;
    sweepAlong(up_ * (highest - heightOfFeet()), contact);
    const Vec3 raised = slide_.displacement;
    sweepAlong(move, contact);
    double share = contact.overlap ? 0 : min(contact.time, 1);
    // A long stride may come down on the stair after next, which is too high for one step.
    for (int attempt = 0; attempt < 5 && share * length(move) > 64 * touch_; ++attempt, share /= 2) {
      moveTo(raised + move * share);
      sweepAlong(up_ * -heightOf(raised - before), contact);
      if (!contact.found()) return share;
      const std::optional<Support> landing = contact.overlap ? std::nullopt : supportAt(contact);
      if (landing && landing->height <= highest) return share;
    }
    moveTo(before);
    return 0;
  }

  Vec3 up_;
  const WalkOptions& options_;
  /// The least upward part of the ground's normal.
  double leastRise_;
  double touch_;
  Walk& walk_;
  bool isFalling_ = false;
  std::optional<Support> landing_;
};

Failure validate(const WalkOptions& options, const Vec3& up) {
  if (!math::inRange(norm1(up) / 3) || up == Vec3{}) return invalidInput("up", "is zero or not finite");
  if (!(options.maxSlope >= 0 && options.maxSlope <= math::pi / 2)) {
    return invalidInput("maxSlope", "is not from 0 to pi / 2: is it in degrees?");
  }
  if (!(options.stepHeight >= 0 && math::inRange(options.stepHeight)))
    return invalidInput("stepHeight", "is negative or not finite");
  if (!(options.snap >= 0 && math::inRange(options.snap)))
    return invalidInput("snap", "is negative or not finite");
  return std::nullopt;
}

}  // namespace

}  // namespace raystroke::detail::sweep

namespace raystroke {

Result<Walk> walk(const World& world, const Shape& shape, Vec3 displacement, const WalkOptions& options) {
  using namespace detail::sweep;

  Body mover;
  Motion motion{displacement};
  if (const Failure failure = prepareMover(world, shape, motion, mover)) return *failure;
  Vec3 up = options.up.value_or(worldAxes[world.dimensions() - 1]);
  if (mover.planar) up.z = 0;
  if (const Failure failure = detail::sweep::validate(options, up)) return *failure;
  Walk result;
  Nearby nearby;
  Primitives primitives(world, options.filter);
  up = normalize(up);
  const double detour = min(max(options.stepHeight, options.snap), mover.thickness);
  primitives.prepareStep(mover, motion.translation, up * detour, nearby);
  Walker(mover, primitives, up, options, result).step(motion.translation);
  return result;
}

}  // namespace raystroke
