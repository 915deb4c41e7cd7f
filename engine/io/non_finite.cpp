#include "engine/io/non_finite.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace rigscope {
namespace {

template <typename Value>
bool isSound(const Value& value) {
    const auto* floats = reinterpret_cast<const float*>(&value);
    return isFinite(std::span(floats, reinterpret_cast<const float*>(&value + 1)));
}

template <typename Value>
bool replaceIfFaulty(Value& value, const Value& sound) {
    if (isSound(value)) return false;
    value = sound;
    return true;
}

template <typename Value>
bool replaceFaulty(std::vector<Value>& values, const Value& sound) {
    bool wasFaulty = false;
    for (Value& value : values) wasFaulty |= replaceIfFaulty(value, sound);
    return wasFaulty;
}

/// A whole file of them is one fault, so only the first few are listed.
Finding& report(Model& model, std::string_view where, std::string_view shownAs) {
    thread_local Finding unlisted;
    Finding finding{"non-finite-value", Severity::error, model.file,
                    fmt::format("There is a NaN or an infinite number in {}. {}", where, shownAs),
                    "Correct it in the source file, or export from here to keep it as it is shown."};
    const bool isListed =
        std::cmp_less(std::ranges::count(model.warnings, finding.id, &Finding::id), mostFindingsApart);
    return isListed ? model.warnings.emplace_back(std::move(finding)) : unlisted;
}

bool repairPositions(Primitive& primitive) {
    std::vector<glm::vec3>& positions = primitive.positions;
    if (std::ranges::all_of(positions, isSound<glm::vec3>)) return false;
    const std::vector<std::uint32_t>& indices = primitive.indices;
    for (std::size_t corner = 0; corner < indices.size(); ++corner)
        for (std::size_t other = corner / 3 * 3; other < std::min(corner / 3 * 3 + 3, indices.size()); ++other)
            if (std::max(indices[corner], indices[other]) < positions.size())
                replaceIfFaulty(positions[indices[corner]], positions[indices[other]]);
    const auto sound = std::ranges::find_if(positions, isSound<glm::vec3>);
    replaceFaulty(positions, sound == positions.end() ? glm::vec3(0) : glm::vec3(*sound));
    return true;
}

std::vector<float> restValueOf(const Node& node, Property property, int width) {
    const auto& [t, r, s] = node.rest;
    if (property == Property::translation) return {t.x, t.y, t.z};
    if (property == Property::rotation) return {r.x, r.y, r.z, r.w};
    if (property == Property::scale) return {s.x, s.y, s.z};
    std::vector<float> weights(width);
    for (std::size_t i = 0; i < std::min(weights.size(), node.morphs.size()); ++i)
        weights[i] = node.morphs[i].restWeight;
    return weights;
}

} // namespace

bool repairNode(Node& node, Model& model) {
    bool wasFaulty = replaceIfFaulty(node.rest.rotation, Transform().rotation);
    for (int axis = 0; axis < 3; ++axis) {
        wasFaulty |= replaceIfFaulty(node.rest.translation[axis], 0.F);
        wasFaulty |= replaceIfFaulty(node.rest.scale[axis], 1.F);
    }
    for (MorphSlot& morph : node.morphs) wasFaulty |= replaceIfFaulty(morph.restWeight, 0.F);
    if (wasFaulty)
        report(model, fmt::format("the rest pose of '{}'", node.name), "It is shown with that number's default.").bone =
            node.name;
    return wasFaulty;
}

bool repairSkin(Skin& skin, Model& model) {
    const auto first = std::ranges::find_if_not(skin.inverseBinds, isSound<glm::mat4>) - skin.inverseBinds.begin();
    if (!replaceFaulty(skin.inverseBinds, glm::mat4(1))) return false;
    report(model, fmt::format("inverse bind matrix {} of the skin '{}'", first, skin.name),
           "The vertices on that joint are shown in the wrong place.");
    return true;
}

bool repairPrimitive(Primitive& primitive, std::string_view meshName, Model& model) {
    std::vector<std::string_view> parts;
    const auto note = [&](bool wasFaulty, std::string_view part) {
        if (wasFaulty && std::ranges::count(parts, part) == 0) parts.push_back(part);
    };
    note(repairPositions(primitive), "positions");
    note(replaceFaulty(primitive.normals, {0, 1, 0}), "normals");
    note(replaceFaulty(primitive.tangents, {1, 0, 0, 1}), "tangents");
    note(replaceFaulty(primitive.colors, glm::vec4(1)), "colours");
    for (std::vector<glm::vec2>& uvs : primitive.uvSets) note(replaceFaulty(uvs, glm::vec2(0)), "UVs");
    for (Influence& influence : primitive.influences) note(replaceIfFaulty(influence.weight, 0.F), "weights");
    for (MorphTarget& target : primitive.morphTargets)
        for (const auto offsets : morphArrays) note(replaceFaulty(target.*offsets, glm::vec3(0)), "morph targets");
    if (parts.empty()) return false;
    report(model, fmt::format("the {} of the mesh '{}'", fmt::join(parts, " and "), meshName),
           "It is shown without those values.");
    return true;
}

bool repairMaterial(Material& material, Model& model) {
    const Material plain;
    bool wasFaulty = replaceIfFaulty(material.baseColor, plain.baseColor);
    wasFaulty |= replaceIfFaulty(material.emissive, plain.emissive);
    for (const auto factor : {&Material::metallic, &Material::roughness, &Material::normalScale,
                              &Material::occlusionStrength, &Material::alphaCutoff})
        wasFaulty |= replaceIfFaulty(material.*factor, plain.*factor);
    for (const TextureRole role : allTextureRoles)
        wasFaulty |= replaceIfFaulty(material.texture(role).uvTransform, glm::mat3(1));
    if (wasFaulty)
        report(model, fmt::format("the material '{}'", material.name), "It is shown with that value's default.").fix =
            "Correct it in the source file.";
    return wasFaulty;
}

bool repairCurve(Curve& curve, int node, Property property, const std::string& clipLabel, Model& model) {
    const std::size_t perKey = std::size_t{1} * curve.valuesPerKey() * std::max(curve.width, 0);
    // A curve of the wrong shape is refused later.
    if (curve.values.size() != curve.times.size() * perKey || !model.skeleton.contains(node) ||
        (isFinite(curve.times) && isFinite(curve.values)))
        return false;
    Curve sound{curve.interpolation, curve.width};
    std::optional<float> firstTime;
    float lastTime = 0;
    for (std::size_t key = 0; key < curve.times.size(); ++key) {
        const std::span<const float> values = std::span(curve.values).subspan(key * perKey, perKey);
        if (std::isfinite(curve.times[key])) lastTime = curve.times[key];
        if (!std::isfinite(curve.times[key]) || !isFinite(values)) {
            firstTime = firstTime.value_or(lastTime);
            continue;
        }
        sound.times.push_back(curve.times[key]);
        sound.values.insert(sound.values.end(), values.begin(), values.end());
    }
    if (sound.times.empty())
        sound = {
            Interpolation::linear, curve.width, {0}, restValueOf(model.skeleton.node(node), property, curve.width)};
    // The clip must not get shorter.
    if (sound.times.back() < lastTime) {
        const std::vector<float> last(sound.values.end() - sound.valuesPerKey() * std::ptrdiff_t{sound.width},
                                      sound.values.end());
        sound.times.push_back(lastTime);
        sound.values.insert(sound.values.end(), last.begin(), last.end());
    }
    curve = std::move(sound);

    const std::string bone = model.skeleton.label(node);
    Finding& finding = report(model,
                              fmt::format("a {} key of '{}' in '{}', at {:.3f} s", toString(property), bone, clipLabel,
                                          firstTime.value_or(0)),
                              "It plays without that key.");
    finding.bone = bone;
    finding.clip = clipLabel;
    finding.time = firstTime;
    return true;
}

} // namespace rigscope
