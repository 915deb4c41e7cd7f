# Tests spend their time in the engine. Optimizing their own code would double the time that they take to build.
add_compile_options($<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0> -UGLM_FORCE_INLINE)

# The corpus is not part of the project. Where it lies beside the checkout, its cases run too.
set(RIGSCOPE_CORPUS "${PROJECT_SOURCE_DIR}/../shared/corpus" CACHE PATH "A folder of models with expected poses")

rigscope_pch(test_pch
    HEADERS <QAction> <QApplication> <QComboBox> <QDoubleSpinBox> <QJsonArray> <QJsonDocument> <QJsonObject> <QLabel>
            <QTemporaryDir> <QTest> <QTreeView> <random>
    LIBRARIES Qt6::Widgets Qt6::Test)

# What the engine's tests need. It stays clear of the window, so that they can be built without it.
rigscope_library(test_fixtures
    SOURCES support/faulty_rig.cpp support/fbx_builder.cpp support/fbx_encoding.cpp support/fixtures.cpp support/format_fixtures.cpp
            support/gltf_builder.cpp support/suite.cpp support/takes.cpp fuzz/seeds.cpp
    PUBLIC rigscope::render rigscope::sample_maker Qt6::Widgets Qt6::Test
    PCH_FROM test_pch)
target_compile_definitions(rigscope_test_fixtures PUBLIC
    RIGSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" RIGSCOPE_PROGRAM="$<TARGET_FILE:rigscope>")

rigscope_library(test_support SOURCES support/driver.cpp PUBLIC rigscope::test_fixtures rigscope::window PCH_FROM test_pch)

# Writes the fuzzers' seeds, and the large files of the import benchmark.
add_executable(rigscope-make-fixtures fixture_maker/main.cpp)
target_link_libraries(rigscope-make-fixtures PRIVATE rigscope::test_fixtures)
target_precompile_headers(rigscope-make-fixtures REUSE_FROM test_pch)

# rigscope_tests(FOLDER [SOURCES ...] [LIBRARIES ...] [LAUNCHER ...]) builds one program from every SUITE_test.cpp
# under FOLDER, and makes each suite a test. The dates of the folders tell when one is added.
function(rigscope_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LAUNCHER")
    add_executable(${folder}_tests ${folder}/main.cpp ${arg_SOURCES})
    target_link_libraries(${folder}_tests PRIVATE rigscope::test_fixtures ${arg_LIBRARIES})
    target_precompile_headers(${folder}_tests REUSE_FROM test_pch)
    set(mocs "${CMAKE_CURRENT_BINARY_DIR}/${folder}_tests_autogen/include")
    file(MAKE_DIRECTORY "${mocs}")
    target_include_directories(${folder}_tests PRIVATE "${mocs}")
    file(GLOB_RECURSE suites LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" ${folder}/*_test.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder})
    foreach(suite IN LISTS suites)
        if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${suite}")
            set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${suite})
            continue()
        endif()
        string(REPLACE _test.cpp "" suite ${suite})
        cmake_path(GET suite FILENAME name)
        set(source "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${suite}_test.cpp")
        # A suite's slots need no header. AUTOMOC would parse them all, for most of a second each time.
        add_custom_command(OUTPUT "${mocs}/${name}_test.moc" DEPENDS "${source}"
            COMMAND Qt6::moc "${source}" -o "${mocs}/${name}_test.moc" VERBATIM)
        target_sources(${folder}_tests PRIVATE "${source}" "${mocs}/${name}_test.moc")
        add_test(NAME ${folder}/${suite} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${folder}_tests> ${name})
        set_tests_properties(${folder}/${suite} PROPERTIES TIMEOUT 300
            ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/driver_leaks.txt")
    endforeach()
endfunction()

rigscope_tests(engine
    SOURCES support/allocations.cpp fuzz/targets.cpp
    LIBRARIES rigscope_own_readers meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json draco
              PkgConfig::libwebp)

add_executable(rigscope-test-child child/main.cpp)
target_link_libraries(rigscope-test-child PRIVATE rigscope::core)
rigscope_use_utf8(rigscope-test-child)
add_dependencies(engine_tests rigscope-test-child)

rigscope_tests(commands)
add_dependencies(commands_tests rigscope)

rigscope_tests(window
    LIBRARIES rigscope::test_support
    # Mesa's X11 driver leaks a few bytes and is unloaded before the leak check, so no suppression can name it.
    LAUNCHER env ASAN_OPTIONS=detect_leaks=0 ${PROJECT_SOURCE_DIR}/cmake/with_display.sh)
add_dependencies(window_tests rigscope)
add_test(NAME window/journeys_at_150_percent
    COMMAND env ASAN_OPTIONS=detect_leaks=0 QT_SCALE_FACTOR=1.5 SCREEN=2400x1400
            ${PROJECT_SOURCE_DIR}/cmake/with_display.sh $<TARGET_FILE:window_tests> journeys)

set_property(TEST engine/crowd/crowd_corpus engine/scene/pipeline commands/fix_command
    APPEND PROPERTY ENVIRONMENT "RIGSCOPE_CORPUS=${RIGSCOPE_CORPUS}")
add_test(NAME corpus COMMAND sh -c [[test -f "$1/check" || exit 77; python3 "$1/check" "$2"]]
    sh "${RIGSCOPE_CORPUS}" $<TARGET_FILE:rigscope>)
add_test(NAME corpus_retarget COMMAND sh -c [[test -f "$1/check_retarget" || exit 77; /usr/bin/python3 "$1/check_retarget" "$2"]]
    sh "${RIGSCOPE_CORPUS}" $<TARGET_FILE:rigscope>)
add_test(NAME corpus_engines COMMAND sh -c [[test -f "$1/check_engines" || exit 77; python3 "$1/check_engines" "$2"]]
    sh "${RIGSCOPE_CORPUS}" $<TARGET_FILE:rigscope>)
add_test(NAME corpus_reports COMMAND sh -c [[test -f "$1/check_reports" || exit 77; python3 "$1/check_reports" "$2"]]
    sh "${RIGSCOPE_CORPUS}" $<TARGET_FILE:rigscope>)
add_test(NAME blender COMMAND sh -c [[command -v blender || exit 77; blender "$@"]] sh --background --factory-startup
    --python-exit-code 1 --python "${CMAKE_CURRENT_SOURCE_DIR}/blender/check.py" -- $<TARGET_FILE:rigscope>)
set_tests_properties(blender corpus corpus_retarget corpus_engines corpus_reports PROPERTIES SKIP_RETURN_CODE 77)
set_tests_properties(commands/real_engines PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP  ")

if(RIGSCOPE_SANITIZE OR RIGSCOPE_SANITIZE_THREADS)
    target_compile_definitions(engine_tests PRIVATE RIGSCOPE_SANITIZE)
elseif(NOT DEFINED ENV{CONDA_PREFIX} OR NOT CMAKE_PREFIX_PATH STREQUAL "$ENV{CONDA_PREFIX}")
    # It checks the Debian packages.
    add_test(NAME install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh" "${PROJECT_BINARY_DIR}")
endif()

add_executable(rigscope-benchmarks benchmarks/main.cpp)
target_link_libraries(rigscope-benchmarks PRIVATE rigscope::test_support)
target_precompile_headers(rigscope-benchmarks REUSE_FROM test_pch)
