# A project of its own, because libFuzzer needs Clang and the engine instrumented for it. run.sh builds it.
cmake_minimum_required(VERSION 3.25)
project(rigscope_fuzzers LANGUAGES C CXX)

add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link -Wno-deprecated-declarations)
set(RIGSCOPE_SANITIZE ON CACHE BOOL "")
add_subdirectory(../.. rigscope EXCLUDE_FROM_ALL)

find_package(nlohmann_json REQUIRED)
add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC rigscope::scene rigscope_own_readers nlohmann_json::nlohmann_json)

foreach(target IN ITEMS gltf iqm bvh fbx collada reply workspace)
    add_executable(fuzz-${target} entry.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE RIGSCOPE_FUZZ_TARGET="${target}")
    target_link_libraries(fuzz-${target} PRIVATE fuzz_targets)
    target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer,address,undefined)
endforeach()
