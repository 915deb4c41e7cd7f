find_package(pugixml REQUIRED)

# Everything that may crash on a bad file. It is linked into this program alone.
add_executable(rigscope-import
    main.cpp assimp_materials.cpp assimp_meshes.cpp assimp_clips.cpp assimp_reader.cpp assimp_scene.cpp collada.cpp
    draco.cpp other_formats.cpp skins.cpp
    fbx/animated_value.cpp fbx/bake.cpp fbx/curve.cpp fbx/deformers.cpp fbx/hierarchy.cpp fbx/import.cpp
    fbx/meshes.cpp fbx/notices.cpp fbx/objects.cpp fbx/records.cpp fbx/records_ascii.cpp fbx/records_binary.cpp
    fbx/shapes.cpp fbx/take.cpp fbx/transforms.cpp
    $<TARGET_OBJECTS:rigscope_io_common>)
target_link_libraries(rigscope-import PRIVATE
    rigscope::model assimp::assimp meshoptimizer::meshoptimizer pugixml::pugixml PkgConfig::draco PkgConfig::libdeflate
    Threads::Threads)
target_precompile_headers(rigscope-import REUSE_FROM engine_pch)
set_target_properties(rigscope-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
