#include "engine/io/gltf/write_skin.h"

#include <tiny_gltf.h>

namespace rigscope::gltf {

int writeJointSet(Document& document, const Primitive& primitive, int set, std::span<const int> newIndex) {
    const std::size_t count = primitive.positions.size();
    std::vector<std::uint16_t> joints(count * 4);
    for (std::size_t vertex = 0; vertex < count; ++vertex)
        for (int i = set * 4; i < std::min(set * 4 + 4, primitive.influencesPerVertex); ++i) {
            const auto [joint, weight] = primitive.influencesOf(vertex)[i];
            if (weight != 0) joints[vertex * 4 + i % 4] = joint < newIndex.size() ? newIndex[joint] : joint;
        }
    const int accessor = document.addAccessor(bytesOf(joints), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, "VEC4", count);
    document.json["bufferViews"].back()["target"] = TINYGLTF_TARGET_ARRAY_BUFFER;
    return accessor;
}

int writeInverseBinds(Document& document, const std::vector<glm::mat4>& matrices) {
    return document.addAccessor(bytesOf(matrices), TINYGLTF_COMPONENT_TYPE_FLOAT, "MAT4", matrices.size());
}

} // namespace rigscope::gltf
