cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(RAYSTROKE_SOURCE)
  add_subdirectory(${RAYSTROKE_SOURCE} raystroke)
else()
  find_package(raystroke 0.1 REQUIRED)
endif()

add_executable(fingerprint fingerprint.cpp)
target_link_libraries(fingerprint PRIVATE raystroke::raystroke)

if(MANUAL_EXAMPLE)
  add_executable(manual_example ${MANUAL_EXAMPLE})
  target_link_libraries(manual_example PRIVATE raystroke::raystroke)
endif()
