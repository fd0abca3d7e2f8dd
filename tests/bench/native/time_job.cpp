// Prints the median milliseconds of one job of rows/native.js, and a count that shows it did the same work.
// Arguments: the job, then files that hold its arrays.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <raystroke/mesh.hpp>
#include <raystroke/stroke.hpp>
#include <raystroke/world_sweep.hpp>
#include <string_view>
#include <vector>

using namespace raystroke;

namespace {

template <class T>
std::vector<T> read(const char* path) {
  std::vector<T> items(std::filesystem::file_size(path) / sizeof(T));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(items.data()), std::streamsize(items.size() * sizeof(T)));
  return items;
}

template <class Work>
void report(const Work& work) {
  std::vector<double> times(15);
  std::size_t count = 0;
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    count = work();
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  std::printf("[%f, %zu]\n", times[times.size() / 2], count);
}

void timeStroke(bool once, char** files) {
  const auto coords = read<double>(files[0]);
  const auto offsets = read<std::uint32_t>(files[1]);
  StrokeOptions options{.width = 4, .tolerance = 0.1};
  if (once) options.join = Join::Round, options.cap = Cap::Round, options.overlap = Overlap::OncePerLine;
  report([&] { return stroke({coords, offsets}, options)->indices.size(); });
}

void timeQueries(bool sweeps, char** files) {
  const auto indices = read<std::uint32_t>(files[1]);
  const Result<Mesh> mesh = Mesh::create(read<float>(files[0]), indices);
  const auto rays = read<double>(files[2]);
  std::vector<double> t(rays.size() / 6);
  std::vector<std::int32_t> index(t.size());
  report([&] {
    const Failure failure =
        sweeps ? sweepMany(*mesh, Sphere{{}, 2}, rays, t, index) : mesh->raycastMany(rays, t, index);
    return failure ? 0 : std::ranges::count_if(index, [](std::int32_t each) { return each >= 0; });
  });
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 4) return 1;
  const std::string_view job = arguments[1];
  if (job == "miter" || job == "once") {
    timeStroke(job == "once", arguments + 2);
  } else {
    timeQueries(job == "sweeps", arguments + 2);
  }
}
