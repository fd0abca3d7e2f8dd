#include "ray/ray_probe.hpp"

namespace raystroke::ray {

RayProbe::RayProbe(const Bvh& tree, const Ray& ray, Vec3 reach)
    : RayProbe(LocalRay(tree.frame(), ray, reach), ray.far) {}

}  // namespace raystroke::ray
