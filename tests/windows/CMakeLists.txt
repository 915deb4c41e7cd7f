# The engine, cross-compiled by run.sh. Debian has no Windows builds of Qt or of the engine's libraries, so:
#   - ICU, libdeflate and libwebp are conda-forge's, whose C interfaces suit any compiler;
#   - of the other libraries there are only the headers, and the code that calls them is compiled but not run;
#   - qt_stand_in.h stands in for the little of Qt Test that the suites below use.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# GNU's archiver and linker take minutes over this many sections.
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)
project(rigscope_windows CXX)
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE "${PROJECT_SOURCE_DIR}/../..")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(BuildSettings)
include(Embed)
add_compile_options(-Wa,-mbig-obj)
add_compile_definitions(FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
list(GET CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES 0 runtime)
string(REPLACE "<CMAKE_CXX_COMPILER>" "clang++-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -static -pthread -L${runtime}"
    CMAKE_CXX_LINK_EXECUTABLE "${CMAKE_CXX_LINK_EXECUTABLE}")

# /usr/include itself would hide MinGW's C library.
set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(name IN ITEMS assimp draco epoxy fmt glm hwy Imath meshoptimizer.h nlohmann oneapi OpenEXR pugiconfig.hpp
        pugixml.hpp stb tl uriparser)
    file(CREATE_LINK /usr/include/${name} "${headers}/${name}" SYMBOLIC)
endforeach()
set(libraries "${PROJECT_BINARY_DIR}/libraries/Library")
include_directories(SYSTEM "${headers}" "${headers}/stb" "${headers}/Imath" "${headers}/OpenEXR" "${libraries}/include")

foreach(target IN ITEMS assimp::assimp draco fmt::fmt glm::glm hwy::hwy meshoptimizer::meshoptimizer
        nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::epoxy PkgConfig::icu-i18n PkgConfig::icu-uc
        PkgConfig::libdeflate PkgConfig::liburiparser PkgConfig::libwebp pugixml::pugixml stb TBB::tbb Threads::Threads
        tl::expected)
    add_library(${target} INTERFACE IMPORTED)
endforeach()
foreach(library IN ITEMS icuin icuuc deflate libwebp)
    target_link_libraries(PkgConfig::icu-uc INTERFACE "${libraries}/lib/${library}.lib")
endforeach()

add_subdirectory("${PROJECT_SOURCE_DIR}/engine" engine)
set_target_properties(rigscope-import PROPERTIES RULE_LAUNCH_LINK "${CMAKE_COMMAND} -E true")

set(tests "${PROJECT_SOURCE_DIR}/tests")
add_executable(rigscope-test-child "${tests}/child/main.cpp")
target_link_libraries(rigscope-test-child PRIVATE rigscope::core)
rigscope_use_utf8(rigscope-test-child)

file(GLOB sample "${PROJECT_SOURCE_DIR}/resources/sample/*.cpp")
list(FILTER sample EXCLUDE REGEX main.cpp)
rigscope_library(sample_maker SOURCES ${sample} PUBLIC rigscope::io PCH_FROM engine_pch)

add_executable(engine_tests absent_libraries.cpp "${tests}/engine/main.cpp" "${tests}/support/fixtures.cpp"
    "${tests}/support/allocations.cpp" "${tests}/support/suite.cpp")
target_include_directories(engine_tests PRIVATE "${PROJECT_BINARY_DIR}/qt")
foreach(header IN ITEMS QJsonArray QJsonDocument QJsonObject QTemporaryDir QTest)
    file(CONFIGURE OUTPUT qt/${header} CONTENT "#include \"tests/windows/qt_stand_in.h\"\n")
endforeach()
target_link_libraries(engine_tests PRIVATE rigscope::scene rigscope::sample_maker shlwapi)
target_precompile_headers(engine_tests REUSE_FROM engine_pch)
# A test that called one of the absent libraries would crash.
target_link_options(engine_tests PRIVATE -Wl,-Xlink=-force:unresolved)
rigscope_use_utf8(engine_tests)

enable_testing()
foreach(suite IN ITEMS
        anim/allocation anim/binding anim/blending anim/events anim/mix_order anim/player anim/pose anim/sampling
        core/bone_names core/parallel core/system
        edit/in_place
        inspect/reload_report
        io/model_cache
        model/skinning
        rig/chain_map rig/contacts rig/ik rig/retarget rig/retarget_options rig/same_rig
        scene/foreign_paths)
    set(source "${tests}/engine/${suite}_test.cpp")
    cmake_path(GET suite FILENAME name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
    # In moc's place: a list of the suite's slots.
    file(READ "${source}" text)
    string(REGEX MATCH "suiteOf<([A-Za-z]+)>" _ "${text}")
    set(class ${CMAKE_MATCH_1})
    string(REGEX MATCH "namespace (rigscope[a-z:]*) " _ "${text}")
    set(class ${CMAKE_MATCH_1}::${class})
    string(REGEX REPLACE ".*private slots:" "" text "${text}")
    string(REGEX MATCHALL "\n    (static )?void [A-Za-z0-9]+\\(\\)" slots "${text}")
    list(TRANSFORM slots REPLACE ".* (.+)\\(\\)" "    {\"\\1\", [](QObject& suite) { static_cast<${class}&>(suite).\\1()@end@ }},\n")
    list(JOIN slots "" slots)
    string(REPLACE "@end@" ";" slots "${slots}")
    file(CONFIGURE OUTPUT "qt/${name}_test.moc" CONTENT "QTest::Slots ${class}::testSlots() const { return {\n@slots@}; }\n" @ONLY)
    target_sources(engine_tests PRIVATE "${source}")
    add_test(NAME ${suite} COMMAND engine_tests ${name})
    set_tests_properties(${suite} PROPERTIES TIMEOUT 600)
endforeach()
