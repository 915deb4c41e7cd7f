cmake_minimum_required(VERSION 3.25)
project(rigscope VERSION 0.1.0 DESCRIPTION "Viewer and inspector for skeletal animation" LANGUAGES C CXX)

option(RIGSCOPE_BUILD_APP "Build the program; without it, the engine needs no Qt" ${PROJECT_IS_TOP_LEVEL})
option(RIGSCOPE_BUILD_TESTS "Build the tests and benchmarks, with the program" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(BuildSettings)
include(Dependencies)
include(Embed)

add_subdirectory(engine)
if(NOT RIGSCOPE_BUILD_APP)
    return()
endif()

add_subdirectory(resources)
add_subdirectory(widgets)
add_subdirectory(app)
if(RIGSCOPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
