#pragma once

#include <optional>

#include "geo/ring_tracer.hpp"
#include "planar/overlay.hpp"
#include "planar/right_side.hpp"

namespace raystroke::geo {

/// Widened lines as rings of the chart. The rules are those of planar::Outline and planar::RightSide, applied
/// in the plane of each vertex, so the size of a feature changes nothing but how many points its curves take.
class Outline final : public planar::Shapes, planar::LocalLines {
 public:
  enum class Purpose : std::uint8_t {
    Area,
    /// One side, which stops at the line. The track must have short edges.
    Side,
    /// The edges are labelled as a planar::Outline's are, and all but the right side is drawn a little
    /// thinner.
    Offset,
  };

  Outline(const Track& track, const planar::Pen& pen, RingTracer& tracer, Purpose purpose);

  std::size_t count() const override { return track_.vertices().size(); }
  void draw(std::size_t first, std::size_t last, planar::Graph& graph) const override;

 private:
  /// Where the pen draws a join or a cap.
  struct Pivot {
    RingTracer& tracer;
    std::uint32_t vertex;

    void corner(Vec2 radii) const { tracer.corner(vertex, radii); }
  };

  Vec2 arriving(std::uint32_t vertex) const override { return track_.vertices()[vertex].in; }
  Vec2 leaving(std::uint32_t vertex) const override { return track_.vertices()[vertex].out; }
  Vec2 offset(std::uint32_t from, std::uint32_t to) const override {
    return track_.radiiTo(from, track_.vertices()[to].place);
  }

  void drawRun(std::uint32_t from, std::uint32_t to, const Track::Path& path) const;
  void drawLoops(const Track::Path& ring, planar::Graph& graph) const;
  void drawJoins(const Track::Path& run, bool forward, bool shortSpokes) const;
  void drawEnd(std::uint32_t vertex, bool forward, Cap cap) const;
  void startPart(planar::Part part, std::uint32_t vertex, bool isThinner) const;

  const Track& track_;
  const planar::Pen& pen_;
  RingTracer& tracer_;
  Purpose purpose_;
  std::optional<planar::RightSide> side_;
};

}  // namespace raystroke::geo
