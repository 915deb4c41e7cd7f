cmake_minimum_required(VERSION 3.25)
project(rigscope VERSION 0.1.0 DESCRIPTION "Viewer and inspector for skeletal animation" LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(BuildSettings)
include(Dependencies)
include(Embed)

add_subdirectory(engine)
add_subdirectory(resources)
add_subdirectory(widgets)
add_subdirectory(app)

option(RIGSCOPE_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
if(RIGSCOPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
