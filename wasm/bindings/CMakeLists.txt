set(RAYSTROKE_LINK_LEVEL -O3 CACHE STRING "-O1 links in seconds, into a larger module")

file(GLOB kernel_bindings CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE explain_bindings CONFIGURE_DEPENDS explain/*.cpp)

function(compile_bindings target library)
  target_link_libraries(${target} PRIVATE ${library})
  target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/core/src)
  target_compile_definitions(${target} PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  target_compile_options(${target} PRIVATE -Oz -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endfunction()

# Both modules link the same objects, each against its own build of the core.
add_library(kernel_bindings OBJECT ${kernel_bindings} runtime/heap.cpp runtime/number_types.cpp)
compile_bindings(kernel_bindings raystroke)

function(add_module target file_name library)
  add_executable(${target} $<TARGET_OBJECTS:kernel_bindings> ${ARGN})
  compile_bindings(${target} ${library})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE embind)
  target_link_options(
    ${target} PRIVATE ${RAYSTROKE_LINK_LEVEL} -Wno-version-check --no-entry "SHELL:--emit-tsd ${file_name}.d.ts"
    -sMODULARIZE -sEXPORT_ES6 -sEMBIND_AOT -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2
    -sMALLOC=none -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=2MB -sSTACK_SIZE=512KB
    # The names stay until wasm/toolchain/finish-wasm.ts has used them.
    --profiling-funcs
    # Our loader supplies the bytes, so the glue imports nothing from Node that would trouble a bundler.
    -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm)
endfunction()

add_module(kernel_module raystroke raystroke runtime/exceptions.cpp)
# Emscripten links its exception runtime unasked. Ours comes first and wins, and the rest is then dropped.
target_link_options(kernel_module PRIVATE LINKER:--allow-multiple-definition)
add_module(explain_module raystroke-explain raystroke_recording ${explain_bindings})
