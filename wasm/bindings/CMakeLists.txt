set(RAYSTROKE_LINK_LEVEL -O3 CACHE STRING "-O1 links in seconds, into a larger module")

# A module is a list of binding files; the linker drops whatever of the core they do not reach.
set(lines_files lines.cpp triangles.cpp stroke.cpp planar.cpp overlay.cpp)
set(space_files lines.cpp ray.cpp terrain.cpp sweep.cpp scene.cpp)
set(map_files lines.cpp map.cpp)
file(GLOB all_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
file(GLOB explain_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} explain/*.cpp)

# Each file is compiled once, as a target of its own, however many modules list it.
foreach(file ${all_files} ${explain_files})
  string(MAKE_C_IDENTIFIER ${file} target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${file})
  if(file IN_LIST explain_files)
    target_link_libraries(${target} PRIVATE raystroke_recording)
  else()
    target_link_libraries(${target} PRIVATE raystroke)
  endif()
  target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/core/src)
  target_compile_definitions(${target} PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
endforeach()

# Writes NAME.wasm, its glue NAME.js and its declarations NAME.d.ts. The target is NAME.module.
function(add_module name library)
  set(objects)
  foreach(file boundary.cpp ${ARGN})
    string(MAKE_C_IDENTIFIER ${file} target)
    list(APPEND objects $<TARGET_OBJECTS:${target}>)
  endforeach()
  list(REMOVE_DUPLICATES objects)
  add_executable(${name}.module ${objects})
  set_target_properties(${name}.module PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${name}.module PRIVATE ${library} embind)
  target_link_options(
    ${name}.module PRIVATE ${RAYSTROKE_LINK_LEVEL} -fno-rtti -Wno-version-check --no-entry "SHELL:--emit-tsd ${name}.d.ts"
    -sMODULARIZE -sEXPORT_ES6 -sEMBIND_AOT -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=2MB -sSTACK_SIZE=512KB
    # Our loader supplies the bytes, so the glue imports nothing from Node that would trouble a bundler.
    -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm)
endfunction()

add_module(raystroke raystroke ${all_files})
add_module(raystroke-lines raystroke ${lines_files})
add_module(raystroke-space raystroke ${space_files})
add_module(raystroke-map raystroke ${map_files})
# The map layers report no steps, and every lesson downloads this module.
set(recorded_files ${all_files})
list(REMOVE_ITEM recorded_files map.cpp)
add_module(raystroke-explain raystroke_recording ${recorded_files} ${explain_files})
