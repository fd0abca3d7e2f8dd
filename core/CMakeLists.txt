include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB recipes CONFIGURE_DEPENDS src/recipes/*.cpp)
# The recipes are wrong on purpose, so only the recording build has them.
list(REMOVE_ITEM sources ${recipes})

add_library(raystroke STATIC ${sources})
add_library(raystroke::raystroke ALIAS raystroke)
# The same sources with their steps recorded, for the lessons.
add_library(raystroke_recording STATIC EXCLUDE_FROM_ALL ${sources} ${recipes})
target_compile_definitions(raystroke_recording PUBLIC RAYSTROKE_RECORD)

foreach(library raystroke raystroke_recording)
  target_compile_features(${library} PUBLIC cxx_std_20)
  # Native and wasm builds give the same bytes only without fused multiply-add.
  target_compile_options(${library} PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
  target_include_directories(
    ${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> PRIVATE src)
endforeach()
target_compile_options(raystroke_recording PRIVATE -Os -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

install(TARGETS raystroke EXPORT raystroke)
install(DIRECTORY include/ TYPE INCLUDE)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/raystroke)
install(EXPORT raystroke NAMESPACE raystroke:: FILE raystrokeConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(raystrokeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/raystrokeConfigVersion.cmake DESTINATION ${package_folder})
