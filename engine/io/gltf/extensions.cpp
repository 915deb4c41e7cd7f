#include "engine/io/gltf/extensions.h"

#include <algorithm>

namespace rigscope::gltf {

ExtensionSupport supportFor(std::string_view extension) {
    const auto isAnyOf = [&](std::initializer_list<std::string_view> prefixes) {
        return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
    };
    if (isAnyOf({"KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_unlit",
                 "KHR_materials_emissive_strength", "EXT_texture_webp", "KHR_draco_mesh_compression",
                 "EXT_meshopt_compression"}))
        return ExtensionSupport::shown;
    if (isAnyOf({"EXT_mesh_gpu_instancing", "KHR_animation_pointer", "KHR_node_visibility"}))
        return ExtensionSupport::changesScene;
    if (isAnyOf({"KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_xmp", "VRM"}))
        return ExtensionSupport::looksOnly;
    return ExtensionSupport::unknown;
}

} // namespace rigscope::gltf
