raystroke_sources(
  FAST box_search.cpp closest_point.cpp exact_volume.cpp local_ray.cpp mesh_search.cpp mesh_storage.cpp mesh_batch.cpp packet.cpp stream.cpp ray_probe.cpp
       refit.cpp slabs.cpp split.cpp triangle.cpp world.cpp
  SMALL box_set.cpp bvh.cpp checks.cpp intersect.cpp mesh.cpp mesh_hits.cpp)
