#include "input.hpp"
#include "stroke/stroke_checks.hpp"

using namespace raystroke;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  const auto choice = [&](int last) { return input.ConsumeIntegralInRange(0, last); };
  StrokeOptions options{.width = choice(40) / 4.0,
                        .join = Join(choice(2)),
                        .cap = Cap(choice(2)),
                        // No corner between small whole numbers is exactly at one of these limits.
                        .miterLimit = 1.0137 + choice(20),
                        .overlap = Overlap(choice(2)),
                        .distances = input.ConsumeBool(),
                        .precision = Precision(choice(1))};
  options.normals = options.overlap == Overlap::Allow && input.ConsumeBool();
  if (input.ConsumeBool()) options.closed = input.ConsumeBool();
  if (input.ConsumeBool()) options.tolerance = 0.002 * (1 << choice(12));

  // A dash that ends within rounding of a corner may or may not take its join, so the reference judges only
  // dashes that end nowhere special.
  std::vector<double> dash(choice(3));
  const bool judged = dash.empty() || input.ConsumeBool();
  for (double& length : dash) length = choice(12) * (judged ? 0.6180339887 : 0.5);
  options.dashOffset = (choice(40) - 20) / 2.0 + (judged ? 0.1234567 : 0);
  options.dash = dash;

  const bool tapered = input.ConsumeBool();
  const bool coloured = input.ConsumeBool();
  const bool perLine = input.ConsumeBool();
  const std::uint32_t stride = 2 + choice(1);
  std::vector<double> coords, widths;
  std::vector<std::uint8_t> colors;
  std::vector<std::uint32_t> offsets{0};
  for (std::uint32_t point = 0; point < 24 && input.remaining_bytes() > 0; ++point) {
    if (choice(7) == 7) offsets.push_back(point);
    for (std::uint32_t axis = 0; axis < stride; ++axis) coords.push_back(fuzz::coordinate(input));
    if (tapered) widths.push_back(choice(40) / 4.0);
    if (coloured) colors.insert(colors.end(), 4, std::uint8_t(choice(255)));
  }
  offsets.push_back(coords.size() / stride);
  options.widths = widths;
  options.colors = colors;
  std::vector<double> lineWidths(offsets.size() - 1);
  for (std::size_t line = 0; line < lineWidths.size(); ++line)
    lineWidths[line] = options.width * double(line % 3) / 2;
  const std::vector<std::uint8_t> lineColors(4 * lineWidths.size(), 9);
  if (perLine && !tapered) options.lineWidths = lineWidths;
  if (perLine && !coloured) options.lineColors = lineColors;

  const Lines lines{coords, offsets, stride};
  const Result<Triangles> triangles = stroke(lines, options);
  fuzz::require(bool(triangles), "valid input is stroked");
  const double margin = options.precision == Precision::Float32 ? 2e-4 : 1e-6;
  const std::string fault = test::faultInStroke(*triangles, lines, options, margin, judged ? 24 : 0);
  fuzz::require(fault.empty(), fault.c_str());
  for (const float z : triangles->z) fuzz::require(std::abs(z) <= 9, "z stays within the input's");
  for (const float distance : triangles->distances)
    fuzz::require(distance >= 0 && distance < 25 * 25, "distances stay on the line");
  return 0;
}
