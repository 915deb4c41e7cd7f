set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Most of a file's build time goes into the templates of Qt and the standard library, so files are compiled in batches.
# Names in the unnamed namespaces of one target must therefore differ.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

# Qt needs -fPIC in programs too, and a precompiled header is only shared between targets with equal flags.
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
else()
    add_compile_options(-fPIC)
endif()
if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers)
endif()

# At -O2 GCC leaves glm's operators out of line, which makes a matrix product several times slower.
add_compile_options($<$<CONFIG:Release>:-DGLM_FORCE_INLINE>)

option(RIGSCOPE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
if(RIGSCOPE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

option(RIGSCOPE_SANITIZE_THREADS "Build with the thread sanitizer" OFF)
if(RIGSCOPE_SANITIZE_THREADS)
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # These settings let ccache cache files that use a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE_PROGRAM})
endif()

# rigscope_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...] [PCH_FROM target]) defines rigscope::NAME.
function(rigscope_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH_FROM" "SOURCES;PUBLIC;PRIVATE")
    add_library(rigscope_${name} STATIC ${arg_SOURCES})
    add_library(rigscope::${name} ALIAS rigscope_${name})
    target_compile_features(rigscope_${name} PUBLIC cxx_std_20)
    target_include_directories(rigscope_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
    target_link_libraries(rigscope_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(arg_PCH_FROM)
        target_precompile_headers(rigscope_${name} REUSE_FROM ${arg_PCH_FROM})
    endif()
endfunction()

# rigscope_use_utf8(PROGRAM) makes its arguments and narrow paths UTF-8 on Windows, as they are elsewhere.
function(rigscope_use_utf8 program)
    if(MSVC)
        target_sources(${program} PRIVATE "${PROJECT_SOURCE_DIR}/engine/core/windows/utf8.manifest")
    elseif(WIN32)
        target_sources(${program} PRIVATE "${PROJECT_SOURCE_DIR}/engine/core/windows/utf8.rc")
    endif()
endfunction()

# rigscope_unroll(SOURCE) is for a SIMD kernel, whose short loops only stay in registers when they are unrolled, and for
# loops over pixels, which GCC vectorizes only at -O3.
function(rigscope_unroll source)
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    if(NOT MSVC)
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3>")
    endif()
endfunction()

# rigscope_pch(NAME HEADERS ... [LIBRARIES ...]) builds a precompiled header that other targets reuse.
function(rigscope_pch name)
    set(CMAKE_UNITY_BUILD OFF)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
    file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" CONTENT "")
    add_library(${name} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    target_link_libraries(${name} PRIVATE fmt::fmt ${arg_LIBRARIES})
    target_precompile_headers(${name} PRIVATE
        <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <span> <string> <unordered_map>
        <vector> <fmt/format.h> <tl/expected.hpp> <glm/glm.hpp> <glm/gtc/quaternion.hpp> ${arg_HEADERS})
endfunction()
