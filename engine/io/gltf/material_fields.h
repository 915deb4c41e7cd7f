#pragma once

#include "engine/model/material.h"

#include <span>
#include <variant>

/// Where the material extensions keep each value. Reading and writing both go by these lists.
namespace rigscope::gltf {

constexpr const char* mtoonExtension = "VRMC_materials_mtoon";

struct MapField {
    const char* extension;
    const char* key;
    TextureRole role;
};

template <typename Owner>
struct FactorField {
    const char* extension;
    const char* key;
    std::variant<float Owner::*, glm::vec3 Owner::*> value;
    float least = 0;
    float most = 1;
};

[[nodiscard]] std::span<const MapField> extensionMaps();
[[nodiscard]] std::span<const FactorField<Layers>> layerFactors();
[[nodiscard]] std::span<const FactorField<Toon>> toonFactors();

} // namespace rigscope::gltf
