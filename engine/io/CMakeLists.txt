include(GNUInstallDirs)

# What both the library and the importer program need.
add_library(rigscope_io_common OBJECT companion_finder.cpp draft/space.cpp)
target_link_libraries(rigscope_io_common PRIVATE rigscope::model)
target_precompile_headers(rigscope_io_common REUSE_FROM engine_pch)

rigscope_library(io
    SOURCES file_kind.cpp file_signature.cpp image_codec.cpp load.cpp load_images.cpp model_cache.cpp image_encoder.cpp
            hdr_image.cpp loose_maps.cpp non_finite.cpp bvh/read.cpp bvh/words.cpp
            gltf/decoded_size.cpp gltf/resolve_pointers.cpp gltf/samplers.cpp gltf/untangle_scenes.cpp
            draft/finish.cpp gltf/accessors.cpp gltf/decompress_draco.cpp gltf/decompress_meshopt.cpp gltf/document.cpp
            gltf/export_source.cpp gltf/extensions.cpp gltf/import.cpp gltf/import_clips.cpp gltf/import_materials.cpp
            gltf/import_meshes.cpp gltf/import_skeleton.cpp gltf/read_document.cpp gltf/rewrite.cpp gltf/structure.cpp
            gltf/import_face.cpp gltf/import_springs.cpp gltf/import_storage.cpp gltf/import_vrm.cpp
            gltf/json_values.cpp gltf/material_fields.cpp gltf/old_mtoon.cpp
            gltf/outline.cpp gltf/uri.cpp gltf/write_clip.cpp gltf/write_model.cpp gltf/write_mesh.cpp iqm/meshes.cpp
            iqm/read.cpp process/ask_importer.cpp gltf/original.cpp gltf/patch_clips.cpp gltf/patch_meshes.cpp
            gltf/patch_nodes.cpp gltf/shrink_images.cpp gltf/write_material.cpp
            $<TARGET_OBJECTS:rigscope_io_common>
    PUBLIC rigscope::model
    PRIVATE nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer PkgConfig::libdeflate PkgConfig::libwebp
            PkgConfig::liburiparser $<BUILD_INTERFACE:stb> Threads::Threads
    PCH_FROM json_pch)

rigscope_unroll(image_codec.cpp)
rigscope_unroll(image_encoder.cpp)
set_property(SOURCE process/ask_importer.cpp PROPERTY COMPILE_DEFINITIONS
    RIGSCOPE_INSTALLED_IMPORTER="${CMAKE_INSTALL_FULL_LIBEXECDIR}/rigscope/rigscope-import${CMAKE_EXECUTABLE_SUFFIX}")

# Whoever builds the library gets the program that it runs.
add_subdirectory(importer)
add_dependencies(rigscope_io rigscope-import)
