rigscope_library(io
    SOURCES file_kind.cpp image_codec.cpp load.cpp model_cache.cpp png_encoder.cpp gltf/accessors.cpp
            gltf/decompress_draco.cpp gltf/decompress_meshopt.cpp gltf/document.cpp gltf/import.cpp
            gltf/import_clips.cpp gltf/import_materials.cpp gltf/import_meshes.cpp gltf/import_skeleton.cpp
            gltf/read_document.cpp gltf/rewrite.cpp gltf/structure.cpp gltf/tinygltf.cpp gltf/uri.cpp
            gltf/write_clip.cpp gltf/write_model.cpp gltf/write_skin.cpp
    PUBLIC rigscope::model
    PRIVATE nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer PkgConfig::libdeflate PkgConfig::libwebp
            PkgConfig::stb PkgConfig::draco Threads::Threads
    PCH_FROM json_pch)

# libdraco exports the symbols of an older tinygltf, whose structs differ. Ours is therefore compiled here, under a
# namespace of its own. It reads no files and no images.
target_compile_definitions(rigscope_io PRIVATE
    tinygltf=rigscope_tinygltf TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
