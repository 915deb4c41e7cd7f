cmake_minimum_required(VERSION 3.25)
project(crossfade LANGUAGES CXX)

find_package(rigscope REQUIRED)

add_executable(crossfade main.cpp)
target_link_libraries(crossfade PRIVATE rigscope::anim rigscope::io)

# The program that reads FBX, Collada and BVH. A game would ship it in a libexec folder beside its own bin.
target_compile_definitions(crossfade PRIVATE IMPORTER="$<TARGET_FILE:rigscope::importer>")
