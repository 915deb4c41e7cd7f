rigscope_library(sample_maker
    SOURCES sample/body.cpp sample/brute.cpp sample/clips.cpp sample/posture.cpp sample/rig.cpp sample/sample.cpp
            sample/shapes.cpp sample/weights.cpp
    PUBLIC rigscope::io
    PCH_FROM engine_pch)

add_executable(rigscope-make-sample sample/main.cpp)
target_link_libraries(rigscope-make-sample PRIVATE rigscope::sample_maker)
target_precompile_headers(rigscope-make-sample REUSE_FROM engine_pch)

set(sample_folder "${PROJECT_BINARY_DIR}/sample")
set(sample_files "${sample_folder}/mannequin.glb" "${sample_folder}/right_first_clips.glb" "${sample_folder}/sword.glb"
    "${sample_folder}/brute.glb")
add_custom_command(OUTPUT ${sample_files} COMMAND rigscope-make-sample "${sample_folder}"
    DEPENDS rigscope-make-sample VERBATIM)

rigscope_library(resources PUBLIC rigscope::core)
rigscope_embed(rigscope_resources embeddedSample ${sample_files})
rigscope_embed_folder(rigscope_resources embeddedIcons "${CMAKE_CURRENT_SOURCE_DIR}/icons")
target_compile_options(rigscope_resources PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-overlength-strings>)
