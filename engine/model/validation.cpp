#include "engine/model/validation.h"

#include "engine/anim/pose.h"
#include "engine/core/limits.h"

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

template <typename Vector>
Result<> validateArray(const std::vector<Vector>& array, std::size_t vertexCount, std::string_view what) {
    if (array.empty()) return {};
    if (array.size() != vertexCount) return fail("it has {} positions but {} {}", vertexCount, array.size(), what);
    if (!isFinite(std::span(&array[0][0], array.size() * Vector::length())))
        return fail("its {} hold a NaN or infinite number", what);
    return {};
}

Result<> validateVertices(const Primitive& primitive) {
    const std::size_t count = primitive.positions.size();
    std::vector<Result<>> results = {
        validateArray(primitive.positions, count, "positions"), validateArray(primitive.normals, count, "normals"),
        validateArray(primitive.tangents, count, "tangents"), validateArray(primitive.colors, count, "colours")};
    for (const std::vector<glm::vec2>& uvs : primitive.uvSets)
        results.push_back(validateArray(uvs, count, "texture coordinates"));
    for (const MorphTarget& target : primitive.morphTargets) {
        const std::vector<std::uint32_t>& some = target.vertices;
        if (!some.empty() &&
            (some.back() >= count || std::ranges::adjacent_find(some, std::greater_equal{}) != some.end()))
            return fail("the vertices of a morph target are out of range or out of order");
        results.push_back(validateArray(target.positions, some.empty() ? count : some.size(), "morph offsets"));
        results.push_back(validateArray(target.normals, some.empty() ? count : some.size(), "morph normals"));
        results.push_back(validateArray(target.tangents, some.empty() ? count : some.size(), "morph tangents"));
    }
    const auto failed = std::ranges::find(results, false, &Result<>::has_value);
    return failed == results.end() ? Result<>() : *failed;
}

} // namespace

Result<> validate(const Primitive& primitive, std::size_t materialCount) {
    const std::size_t count = primitive.positions.size();
    if (count > limits::arrayElements)
        return fail("it has {} vertices, over the limit of {}", count, limits::arrayElements);
    for (const std::uint32_t index : primitive.indices)
        if (index >= count) return fail("vertex index {} is out of range: there are {} vertices", index, count);
    if (primitive.material < -1 || std::cmp_greater_equal(primitive.material, materialCount))
        return fail("material {} is out of range", primitive.material);
    for (const VariantMaterial& other : primitive.variantMaterials)
        if (other.material < 0 || std::cmp_greater_equal(other.material, materialCount))
            return fail("material {} of a variant is out of range", other.material);
    if (const std::vector<float>& shares = primitive.dualQuaternionShares;
        !shares.empty() && (shares.size() != count || !isFinite(shares)))
        return fail("its dual-quaternion weights do not match its {} vertices", count);
    if (primitive.influencesPerVertex < 0 || primitive.influences.size() != count * primitive.influencesPerVertex)
        return fail("its skin weights do not match its {} vertices", count);
    for (const Influence& influence : primitive.influences)
        if (!std::isfinite(influence.weight)) return fail("a skin weight is NaN or infinite");
    return validateVertices(primitive);
}

namespace {

Result<> validateInstance(const MeshInstance& instance, const Model& model) {
    const std::span<const Skin> skins = model.skeleton.skins();
    if (!model.skeleton.contains(instance.node) || instance.mesh < 0 || instance.mesh >= std::ssize(model.meshes) ||
        instance.skin < -1 || instance.skin >= std::ssize(skins))
        return fail("a mesh's node, mesh or skin index is out of range");
    for (const Primitive& primitive : model.meshOf(instance).primitives) {
        if (primitive.morphTargets.size() > model.skeleton.node(instance.node).morphs.size())
            return fail("mesh '{}' has more morph targets than weights", model.nameOf(instance));
        if (!instance.skins(primitive)) continue;
        const std::size_t jointCount = skins[instance.skin].joints.size();
        if (jointCount == 0) return fail("the skin of mesh '{}' has no joints", model.nameOf(instance));
        // Exporters leave any number in a slot that has no weight.
        for (const Influence& influence : primitive.influences)
            if (influence.weight != 0 && influence.joint >= jointCount)
                return fail("mesh '{}': joint index {} is out of range: its skin has {} joints", model.nameOf(instance),
                            influence.joint, jointCount);
    }
    return {};
}

Result<> validateMaterial(const Material& material, const Model& model) {
    bool finite = isFinite(std::span(&material.baseColor[0], 4)) && isFinite(std::span(&material.emissive[0], 3)) &&
                  isFinite(std::array{material.metallic, material.roughness, material.normalScale,
                                      material.occlusionStrength, material.alphaCutoff});
    for (const TextureRole role : allTextureRoles) {
        const Texture& texture = material.texture(role);
        if (texture.image < -1 || texture.image >= std::ssize(model.images) || texture.uvSet < 0)
            return fail("material '{}' has an image or texture coordinate index out of range", material.name);
        finite &= isFinite(glm::mat4(texture.uvTransform));
    }
    return finite ? Result<>() : fail("material '{}' has a NaN or infinite number", material.name);
}

} // namespace

Result<> validate(const Model& model) {
    for (const Mesh& mesh : model.meshes)
        for (const Primitive& primitive : mesh.primitives)
            if (const Result<> valid = validate(primitive, model.materials.size()); !valid)
                return fail("mesh '{}': {}",
                            mesh.name.empty() ? std::to_string(&mesh - model.meshes.data()) : mesh.name,
                            valid.error().cause);
    for (const MeshInstance& instance : model.instances)
        if (Result<> valid = validateInstance(instance, model); !valid) return valid;
    for (const Material& material : model.materials)
        if (Result<> valid = validateMaterial(material, model); !valid) return valid;
    for (const Clip& clip : model.clips)
        if (!clip.fits(model.skeleton)) return fail("clip '{}' belongs to another skeleton", clip.label());
    const Pose rest = restPose(model.skeleton);
    for (int node = 0; node < model.skeleton.size(); ++node)
        if (!isFinite(rest.model[node]))
            return fail("the transforms down to node '{}' multiply to an infinite number", model.skeleton.label(node));
    return {};
}

} // namespace rigscope
