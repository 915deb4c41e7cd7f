#include "engine/rig/face.h"

#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope {
namespace {

int nodeOfRole(const Model& model, const char* role) {
    const auto found = model.humanoidTable.find(role);
    return found == model.humanoidTable.end() ? noNode : found->second;
}

/// 0 for the other direction.
float mappedGaze(const Gaze::Range& range, float degrees) {
    return range.output * std::clamp(degrees / range.degrees, 0.F, 1.F);
}

Expression::Kind kindOf(std::string_view name) {
    using Kind = Expression::Kind;
    static const std::map<std::string_view, Kind> kinds = {
        {"blink", Kind::blink},   {"blinkLeft", Kind::blink}, {"blinkRight", Kind::blink}, {"lookUp", Kind::gaze},
        {"lookDown", Kind::gaze}, {"lookLeft", Kind::gaze},   {"lookRight", Kind::gaze},   {"aa", Kind::mouth},
        {"ih", Kind::mouth},      {"ou", Kind::mouth},        {"ee", Kind::mouth},         {"oh", Kind::mouth}};
    return kinds.contains(name) ? kinds.at(name) : Kind::other;
}

/// For each expression, its weight once the gaze is added and the others have held it back.
std::vector<float> shownWeights(const Avatar& avatar, ExpressionWeights set, std::optional<glm::vec2> gaze) {
    if (gaze && avatar.gaze && !avatar.gaze->movesBones) {
        set["lookLeft"] += mappedGaze(avatar.gaze->outer, gaze->x);
        set["lookRight"] += mappedGaze(avatar.gaze->outer, -gaze->x);
        set["lookUp"] += mappedGaze(avatar.gaze->up, gaze->y);
        set["lookDown"] += mappedGaze(avatar.gaze->down, -gaze->y);
    }
    std::vector<float> weights;
    std::array<float, 4> heldBack{};
    for (const Expression& expression : avatar.expressions) {
        float weight = std::clamp(set[expression.name], 0.F, 1.F);
        if (expression.isBinary) weight = weight > 0.5F ? 1 : 0;
        weights.push_back(weight);
        for (std::size_t kind = 0; kind < expression.overrides.size(); ++kind) {
            if (expression.overrides[kind] == Expression::Override::blend) heldBack[kind] += weight;
            if (expression.overrides[kind] == Expression::Override::block) heldBack[kind] += std::ceil(weight);
        }
    }
    for (std::size_t index = 0; const Expression& expression : avatar.expressions) {
        const float held = std::min(heldBack[static_cast<int>(kindOf(expression.name))], 1.F);
        weights[index++] *= 1 - (expression.isBinary ? std::ceil(held) : held);
    }
    return weights;
}

void turnEyes(const Model& model, const Gaze& settings, glm::vec2 gaze, LocalPose& pose) {
    const float up = mappedGaze(settings.up, gaze.y) - mappedGaze(settings.down, -gaze.y);
    for (const auto& [role, side] : {std::pair("leftEye", 1.F), {"rightEye", -1.F}}) {
        const int eye = nodeOfRole(model, role);
        if (eye == noNode) continue;
        const float left =
            side * (mappedGaze(settings.outer, side * gaze.x) - mappedGaze(settings.inner, -side * gaze.x));
        const glm::quat turn = fromEulerDegrees({-settings.front * up, left, 0});
        const glm::quat atRest = decompose(restTransform(model.skeleton, eye)).rotation;
        pose.transforms[eye].rotation = model.skeleton.node(eye).rest.rotation * glm::conjugate(atRest) * turn * atRest;
    }
}

void addTint(const Material& own, const Expression::Tint& tint, float weight, Material& material) {
    const auto move = [&](glm::vec3& color, const glm::vec3& from) {
        color += weight * (glm::vec3(tint.target) - from);
    };
    switch (tint.color) {
    case Expression::Color::base: material.baseColor += weight * (tint.target - own.baseColor); break;
    case Expression::Color::emissive: move(material.emissive, own.emissive); break;
    case Expression::Color::shade: move(material.toon.shadeColor, own.toon.shadeColor); break;
    case Expression::Color::matcap: move(material.toon.matcap, own.toon.matcap); break;
    case Expression::Color::rim: move(material.toon.rimColor, own.toon.rimColor); break;
    case Expression::Color::outline: move(material.toon.outlineColor, own.toon.outlineColor); break;
    }
}

} // namespace

glm::vec2 gazeTowards(const Model& model, const Pose& pose, const glm::vec3& target) {
    const int head = nodeOfRole(model, "head");
    if (head == noNode || !model.avatar.gaze) return glm::vec2(0);
    const Gaze& settings = *model.avatar.gaze;
    const glm::quat turned =
        decompose(pose.model[head]).rotation * glm::conjugate(decompose(restTransform(model.skeleton, head)).rotation);
    const glm::vec3 ahead = glm::conjugate(turned) *
                            (target - transformPoint(pose.model[head], settings.offsetFromHead)) *
                            glm::vec3(settings.front, 1, settings.front);
    return glm::degrees(glm::vec2(std::atan2(ahead.x, ahead.z), std::atan2(ahead.y, std::hypot(ahead.x, ahead.z))));
}

void applyFace(const Model& model, ExpressionWeights weights, std::optional<glm::vec2> gaze, LocalPose& pose) {
    const Avatar& avatar = model.avatar;
    for (std::size_t index = 0; const float weight : shownWeights(avatar, std::move(weights), gaze))
        for (const auto& [node, target, full] : avatar.expressions[index++].morphs)
            if (node != noNode && target < std::ssize(model.skeleton.node(node).morphs))
                pose.morphWeights[model.skeleton.morphOffset(node) + target] += weight * full;
    if (gaze && avatar.gaze && avatar.gaze->movesBones) turnEyes(model, *avatar.gaze, *gaze, pose);
}

std::vector<Material> expressedMaterials(const Model& model, ExpressionWeights weights, std::optional<glm::vec2> gaze) {
    std::vector<Material> materials;
    for (std::size_t index = 0; const float weight : shownWeights(model.avatar, std::move(weights), gaze)) {
        const Expression& expression = model.avatar.expressions[index++];
        if (weight == 0 || (expression.tints.empty() && expression.uvShifts.empty())) continue;
        if (materials.empty()) materials = model.materials;
        for (const Expression::Tint& tint : expression.tints)
            addTint(model.materials[tint.material], tint, weight, materials[tint.material]);
        for (const auto& [material, scale, offset] : expression.uvShifts)
            for (const TextureRole role : allTextureRoles)
                if (role != TextureRole::matcap)
                    materials[material].texture(role).uvTransform +=
                        weight * (glm::mat3(scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1) -
                                  model.materials[material].texture(role).uvTransform);
    }
    return materials;
}

} // namespace rigscope
