# The recipes are wrong on purpose, so only the recording build has them.
target_sources(raystroke_recording PRIVATE bodies.cpp capsules.cpp clamped_slabs.cpp corner_rays.cpp half_steps.cpp
                                           miter_strip.cpp moller_trumbore.cpp overlap.cpp)
