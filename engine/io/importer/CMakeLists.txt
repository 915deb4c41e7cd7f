# Our own part of reading FBX and Collada. It is a library so that it can be fuzzed, and is not installed.
add_library(rigscope_own_readers STATIC
    fbx/animated_value.cpp fbx/bake.cpp fbx/curve.cpp fbx/hierarchy.cpp fbx/notices.cpp fbx/objects.cpp fbx/records.cpp
    fbx/records_ascii.cpp fbx/records_binary.cpp fbx/shapes.cpp fbx/take.cpp fbx/transforms.cpp fbx/visibility.cpp
    collada/channels.cpp collada/clips.cpp collada/document.cpp collada/morphs.cpp collada/node_motion.cpp)
target_link_libraries(rigscope_own_readers PUBLIC rigscope::model pugixml::pugixml PRIVATE PkgConfig::libdeflate)
target_precompile_headers(rigscope_own_readers REUSE_FROM engine_pch)

# Everything that may crash on a bad file is linked into this program alone.
add_executable(rigscope-import
    main.cpp assimp_clips.cpp assimp_materials.cpp assimp_meshes.cpp assimp_reader.cpp assimp_scene.cpp
    collada/import.cpp collada/restore_morphs.cpp draco.cpp other_formats.cpp skins.cpp fbx/deformers.cpp fbx/import.cpp fbx/meshes.cpp
    hdr_formats.cpp
    $<TARGET_OBJECTS:rigscope_io_common>)
target_link_libraries(rigscope-import PRIVATE
    rigscope_own_readers assimp::assimp meshoptimizer::meshoptimizer OpenEXR::OpenEXR draco stb
    Threads::Threads)
if(RIGSCOPE_SANITIZE OR RIGSCOPE_SANITIZE_THREADS)
    set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS RIGSCOPE_SANITIZE)
endif()
rigscope_use_utf8(rigscope-import)
target_precompile_headers(rigscope-import REUSE_FROM engine_pch)
set_target_properties(rigscope-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
