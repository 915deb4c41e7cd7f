#include "engine/io/gltf/extensions.h"

#include <algorithm>
#include <array>

namespace rigscope::gltf {

ExtensionSupport supportFor(std::string_view extension) {
    const auto isAnyOf = [&](std::initializer_list<std::string_view> prefixes) {
        return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
    };
    constexpr auto shown = std::to_array<std::string_view>({"EXT_meshopt_compression",
                                                            "EXT_texture_webp",
                                                            "KHR_draco_mesh_compression",
                                                            "KHR_materials_anisotropy",
                                                            "KHR_materials_clearcoat",
                                                            "KHR_materials_emissive_strength",
                                                            "KHR_materials_ior",
                                                            "KHR_materials_iridescence",
                                                            "KHR_materials_sheen",
                                                            "KHR_materials_specular",
                                                            "KHR_materials_transmission",
                                                            "KHR_materials_unlit",
                                                            "KHR_materials_variants",
                                                            "KHR_materials_volume",
                                                            "KHR_mesh_quantization",
                                                            "KHR_texture_transform",
                                                            "VRMC_materials_hdr_emissiveMultiplier",
                                                            "VRMC_materials_mtoon",
                                                            "VRM",
                                                            "VRMC_springBone",
                                                            "VRMC_vrm"});
    if (std::ranges::count(shown, extension) > 0) return ExtensionSupport::shown;
    if (isAnyOf({"EXT_mesh_gpu_instancing", "KHR_animation_pointer", "KHR_node_visibility", "VRMC_node_constraint"}))
        return ExtensionSupport::changesScene;
    if (isAnyOf({"KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_xmp", "VRM"}))
        return ExtensionSupport::looksOnly;
    return ExtensionSupport::unknown;
}

} // namespace rigscope::gltf
