cmake_minimum_required(VERSION 3.21)
project(native_bench LANGUAGES CXX)

add_subdirectory(../../.. raystroke)
add_executable(time_job time_job.cpp)
target_link_libraries(time_job PRIVATE raystroke::raystroke)
