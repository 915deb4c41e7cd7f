#include "engine/io/importer/assimp_parts.h"

namespace rigscope {
namespace {

template <typename Key>
Curve curveOfKeys(std::span<Key> keys, double ticksPerSecond) {
    constexpr bool isRotation = std::is_same_v<Key, aiQuatKey>;
    Curve curve{Interpolation::linear, isRotation ? 4 : 3};
    for (const Key& key : keys) {
        curve.times.push_back(static_cast<float>(key.mTime / ticksPerSecond));
        auto value = key.mValue;
        if constexpr (isRotation) {
            // The file has angles or matrices, so a flip of the sign is not the artist's doing.
            if (!curve.values.empty() && glm::dot(glm::make_vec4(&curve.values[curve.values.size() - 4]),
                                                  glm::vec4(value.x, value.y, value.z, value.w)) < 0)
                value = aiQuaternion(-value.w, -value.x, -value.y, -value.z);
            curve.values.insert(curve.values.end(), {value.x, value.y, value.z, value.w});
        } else {
            curve.values.insert(curve.values.end(), {value.x, value.y, value.z});
        }
    }
    return curve;
}

} // namespace

DraftClip convertClip(const aiAnimation& animation, const NodesByName& nodes, Draft& draft) {
    constexpr double assimpsDefaultRate = 25;
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : assimpsDefaultRate;
    DraftClip clip{textOf(animation.mName)};
    const auto add = [&](int node, Property property, Curve curve) {
        if (!curve.values.empty()) clip.channels.push_back({node, property, std::move(curve)});
    };
    // Joints may share a name. Their channels come in the same order as they do.
    NodesByName unanimated = nodes;
    const auto find = [&](const aiString& name) {
        if (const auto [found, end] = unanimated.equal_range(name.C_Str()); found != end)
            return unanimated.extract(found).mapped();
        draft.warnings.push_back(
            {"unsupported-channel", Severity::warning,
             fmt::format("A channel animates '{}', which is no node of the file, and is not played.", textOf(name)),
             "Export the file as glTF 2.0 or FBX."});
        return noNode;
    };
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels))
        if (const int node = find(channel->mNodeName); node != noNode) {
            add(node, Property::translation,
                curveOfKeys(std::span(channel->mPositionKeys, channel->mNumPositionKeys), rate));
            add(node, Property::rotation,
                curveOfKeys(std::span(channel->mRotationKeys, channel->mNumRotationKeys), rate));
            add(node, Property::scale, curveOfKeys(std::span(channel->mScalingKeys, channel->mNumScalingKeys), rate));
        }
    return clip;
}

} // namespace rigscope
