#include "engine/inspect/budget.h"

#include <algorithm>
#include <climits>
#include <set>

namespace rigscope {

std::span<const BudgetField> budgetFields() {
    static constexpr auto fields = std::to_array<BudgetField>({
        {"triangles", &Budget::triangles, "Triangles", "triangles", "Simplify the meshes, or leave out hidden ones."},
        {"bones", &Budget::bones, "Bones", "bones", "Remove end and control bones, or export only the deforming ones."},
        {"materials", &Budget::materials, "Materials", "materials", "Merge materials with a texture atlas."},
        {"texture-memory", &Budget::textureMemory, "Textures", "MiB of textures",
         "Use smaller textures, or limit their size when you export."},
    });
    return fields;
}

std::size_t textureBytes(const Image& image) {
    std::size_t bytes = 0;
    for (glm::ivec2 size(image.width, image.height);; size = glm::max(size / 2, 1)) {
        bytes += std::size_t{4} * size.x * size.y;
        if (size.x <= 1 && size.y <= 1) return bytes;
    }
}

Budget costOf(const Model& model) {
    std::set<int> materials;
    std::set<const Image*> images;
    forEachPrimitive(model, [&](const MeshInstance&, const Primitive& primitive, PrimitiveId) {
        materials.insert(primitive.material);
        for (const TextureRole role : allTextureRoles)
            if (const Texture& texture = model.materialOf(primitive).texture(role);
                texture.image >= 0 && model.images[texture.image])
                images.insert(model.images[texture.image].get());
    });
    std::size_t bytes = 0;
    for (const Image* image : images) bytes += textureBytes(*image);
    constexpr std::size_t mebibyte = 1 << 20;
    return {static_cast<int>(std::min<std::size_t>(totalsOf(model).triangles, INT_MAX)),
            static_cast<int>(std::ranges::count(boneNodes(model), true)), static_cast<int>(materials.size()),
            static_cast<int>((bytes + mebibyte - 1) / mebibyte)};
}

Findings checkBudget(const Model& model, const Budget& limits) {
    if (limits == Budget()) return {};
    const Budget cost = costOf(model);
    Findings findings;
    for (const BudgetField& field : budgetFields())
        if (const int limit = limits.*field.value; limit > 0 && cost.*field.value > limit)
            findings.push_back(
                {"over-budget", Severity::error, model.file,
                 fmt::format("It has {} {}, over the budget of {}.", cost.*field.value, field.unit, limit),
                 std::string(field.advice)});
    return findings;
}

} // namespace rigscope
