#include "engine/io/gltf/import_steps.h"
#include "engine/io/gltf/old_mtoon.h"

namespace rigscope::gltf {
namespace {

std::optional<int> placeAmong(const Json& word, std::initializer_list<const char*> words) {
    const auto* const found = std::ranges::find_if(words, [&](const char* known) { return word == known; });
    return found == words.end() ? std::nullopt : std::optional(static_cast<int>(found - words.begin()));
}

void addMorph(const Import& state, int node, const Json& target, float weight, Expression& expression) {
    if (node == noNode) return;
    if (const std::optional<int> index = indexUnder(target, state.model.skeleton.node(node).morphs.size()))
        expression.morphs.push_back({node, *index, std::clamp(weight, 0.F, 1.F)});
}

Expression readExpression(const Import& state, const std::string& name, const Json& json) {
    Expression expression{name, member(json, "isBinary") == true};
    std::ranges::transform(std::array{"overrideBlink", "overrideLookAt", "overrideMouth"}, expression.overrides.begin(),
                           [&](const char* key) {
                               return static_cast<Expression::Override>(
                                   placeAmong(member(json, key), {"none", "block", "blend"}).value_or(0));
                           });
    for (const Json& bind : listIn(json, "morphTargetBinds"))
        addMorph(state, state.nodeAt(member(bind, "node")), member(bind, "index"), numberOr(member(bind, "weight"), 0),
                 expression);
    const std::size_t materials = state.model.materials.size();
    for (const Json& bind : listIn(json, "materialColorBinds")) {
        const std::optional<int> material = indexUnder(member(bind, "material"), materials);
        const std::optional<int> color = placeAmong(
            member(bind, "type"), {"color", "emissionColor", "shadeColor", "matcapColor", "rimColor", "outlineColor"});
        if (material && color)
            expression.tints.push_back({*material, static_cast<Expression::Color>(*color),
                                        vectorOr(member(bind, "targetValue"), glm::vec4(1))});
    }
    for (const Json& bind : listIn(json, "textureTransformBinds"))
        if (const std::optional<int> material = indexUnder(member(bind, "material"), materials))
            expression.uvShifts.push_back({*material, vectorOr(member(bind, "scale"), glm::vec2(1)),
                                           vectorOr(member(bind, "offset"), glm::vec2(0))});
    return expression;
}

std::string nameOfOldExpression(const Json& group) {
    // clang-format off
    static const std::map<std::string, const char*> presets = {
        {"a", "aa"}, {"i", "ih"}, {"u", "ou"}, {"e", "ee"}, {"o", "oh"},
        {"joy", "happy"}, {"angry", "angry"}, {"sorrow", "sad"}, {"fun", "relaxed"}, {"neutral", "neutral"},
        {"blink", "blink"}, {"blink_l", "blinkLeft"}, {"blink_r", "blinkRight"},
        {"lookup", "lookUp"}, {"lookdown", "lookDown"}, {"lookleft", "lookLeft"}, {"lookright", "lookRight"}};
    // clang-format on
    const auto preset = presets.find(textOr(member(group, "presetName")));
    return preset == presets.end() ? textOr(member(group, "name")) : preset->second;
}

void addOldMaterialValue(const Import& state, const Json& value, Expression& expression) {
    const Json& property = member(value, "propertyName");
    const Json& target = member(value, "targetValue");
    const std::optional<int> color =
        placeAmong(property, {"_Color", "_EmissionColor", "_ShadeColor", "_MatcapColor", "_RimColor", "_OutlineColor"});
    const glm::vec4 placed = vectorOr(target, glm::vec4(1, 1, 0, 0));
    for (int material = 0; material < std::ssize(state.model.materials); ++material) {
        if (member(value, "materialName") != state.model.materials[material].name) continue;
        if (color)
            expression.tints.push_back(
                {material, static_cast<Expression::Color>(*color), linearOfOldColor(target, glm::vec4(1))});
        if (property == "_MainTex_ST")
            expression.uvShifts.push_back({material, glm::vec2(placed), {placed.z, 1 - placed.y - placed.w}});
    }
}

/// VRM 0.x binds meshes rather than nodes, in percent, and materials by name.
Expression readOldExpression(const Import& state, const Json& group) {
    Expression expression{nameOfOldExpression(group), member(group, "isBinary") == true};
    for (const Json& bind : listIn(group, "binds"))
        for (const MeshInstance& instance : state.model.instances)
            if (member(bind, "mesh") == instance.mesh)
                addMorph(state, instance.node, member(bind, "index"), numberOr(member(bind, "weight"), 100) / 100,
                         expression);
    for (const Json& value : listIn(group, "materialValues")) addOldMaterialValue(state, value, expression);
    return expression;
}

Gaze readGaze(const Json& json, bool isOld) {
    Gaze gaze{.movesBones = !placeAmong(member(json, isOld ? "lookAtTypeName" : "type"), {"BlendShape", "expression"}),
              .front = isOld ? -1.F : 1.F};
    gaze.offsetFromHead = vectorOr(member(json, isOld ? "firstPersonBoneOffset" : "offsetFromHeadBone"), glm::vec3(0)) *
                          glm::vec3(1, 1, gaze.front);
    for (const auto& [name, range] : {std::pair("HorizontalInner", &gaze.inner),
                                      {"HorizontalOuter", &gaze.outer},
                                      {"VerticalDown", &gaze.down},
                                      {"VerticalUp", &gaze.up}}) {
        const Json& map = member(json, std::string(isOld ? "lookAt" : "rangeMap") + name);
        *range = {std::max(numberOr(member(map, isOld ? "xRange" : "inputMaxValue"), 90), 0.01F),
                  numberOr(member(map, isOld ? "yRange" : "outputScale"), gaze.movesBones ? 10 : 1)};
    }
    return gaze;
}

} // namespace

void importFace(Import& state) {
    Avatar& avatar = state.model.avatar;
    const bool isOld = state.model.source.flavour == "VRM 0.x";
    const Json& vrm = extensionIn(state.document.json, isOld ? "VRM" : "VRMC_vrm");
    for (const char* kind : {"preset", "custom"})
        if (const Json& named = member(member(vrm, "expressions"), kind); named.is_object())
            for (const auto& [name, json] : named.items())
                avatar.expressions.push_back(readExpression(state, name, json));
    for (const Json& group : listIn(member(vrm, "blendShapeMaster"), "blendShapeGroups"))
        avatar.expressions.push_back(readOldExpression(state, group));
    std::set<std::string> names;
    std::erase_if(avatar.expressions, [&](const Expression& expression) {
        const bool doesNothing = expression.morphs.empty() && expression.tints.empty() && expression.uvShifts.empty();
        return doesNothing || !names.insert(expression.name).second;
    });
    if (const Json& gaze = member(vrm, isOld ? "firstPerson" : "lookAt"); gaze.is_object())
        avatar.gaze = readGaze(gaze, isOld);
}

} // namespace rigscope::gltf
