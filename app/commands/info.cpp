#include "app/commands/commands.h"
#include "app/output.h"
#include "engine/anim/clip_timing.h"
#include "engine/anim/transform_json.h"
#include "engine/core/text.h"

namespace rigscope {
namespace {

/// Nodes are numbered as the pose command lists them.
Json humanoidJson(const Character& character) {
    if (!character.humanoid) return {};
    const std::span<const Node> nodes = character.skeleton().nodes();
    Json roles = Json::object();
    for (int role = 0; role < roleCount; ++role)
        if (const RoleMatch& match = character.humanoid->roles[role]; match.node != noNode)
            roles[toString(static_cast<Role>(role))] = {
                {"name", nodes[match.node].name},
                {"node", std::ranges::count(nodes.first(match.node), false, &Node::hidden)},
                {"confidence", match.confidence},
                {"reason", match.reason}};
    return {{"roles", roles}};
}

Json retargetJson(const Character& character, int clip) {
    const RetargetQuality quality = character.retargetQuality(clip);
    return {{"method", toString(character.sources[character.sourceOf(clip)].retargeter->method())},
            {"arm_degrees", quality.armDegrees},
            {"leg_degrees", quality.legDegrees},
            {"slide", quality.slide},
            {"ground", quality.ground},
            {"arms_in_body", quality.armsInBody}};
}

Json infoJson(const Character& character, const Findings& warnings) {
    const Model& model = *character.model;
    const SourceInfo& source = character.namedModel->source;
    Json skins = Json::array();
    for (const Skin& skin : model.skeleton.skins()) {
        Json joints = Json::array();
        for (const int joint : skin.joints) joints.push_back(model.skeleton.node(joint).name);
        skins.push_back({{"name", skin.name}, {"joints", std::move(joints)}});
    }
    Json clips = Json::array();
    for (int index = 0; index < character.clips.size(); ++index) {
        const Clip& clip = character.clips[index];
        clips.push_back({{"name", clip.name()},
                         {"duration", clip.duration()},
                         {"frame_rate", detectFrameRate(clip)},
                         {"file", shownPath(character.sources[character.sourceOf(index)].file).string()}});
        if (character.sources[character.sourceOf(index)].retargeter)
            clips.back()["retarget"] = retargetJson(character, index);
    }
    Json meshes = Json::array();
    for (const MeshInstance& instance : model.instances) {
        const MeshTotals totals = totalsOf(model.meshOf(instance));
        Json morphs = Json::array();
        for (const MorphSlot& morph : model.skeleton.node(instance.node).morphs) morphs.push_back(morph.name);
        meshes.push_back({{"name", model.nameOf(instance)},
                          {"vertices", totals.vertices},
                          {"triangles", totals.triangles},
                          {"skin", instance.skin},
                          {"morph_targets", std::move(morphs)}});
    }
    return {{"file", shownPath(model.file).string()},
            {"source",
             {{"format", source.format},
              {"version", source.version},
              {"flavour", source.flavour.empty() ? Json() : Json(source.flavour)},
              {"generator", source.generator},
              {"metres_per_unit", source.metresPerUnit > 0 ? Json(source.metresPerUnit) : Json()},
              {"up_axis", source.upAxis.empty() ? Json() : Json(source.upAxis)}}},
            {"size", toJson(character.restBounds.size())},
            {"humanoid", humanoidJson(character)},
            {"skins", skins},
            {"clips", clips},
            {"meshes", meshes},
            {"warnings", findingsJson(warnings)}};
}

void printInfo(const Character& character) {
    const Model& model = *character.model;
    const glm::vec3 size = character.restBounds.size();
    const auto nodes = std::ranges::count(model.skeleton.nodes(), false, &Node::hidden);
    printLine("{}: {}, {}, {:.3g} x {:.3g} x {:.3g} m", shownPath(model.file).string(), counted(nodes, "node"),
              counted(totalsOf(model).triangles, "triangle"), size.x, size.y, size.z);
    printLine("{}{}: {}", describeFormat(character.namedModel->source),
              model.source.generator.empty() ? "" : " from " + model.source.generator,
              describeSpace(character.namedModel->source));
    if (character.humanoid)
        printLine("A humanoid with {}",
                  counted(roleCount - std::ranges::count(character.humanoid->roles, noNode, &RoleMatch::node), "role"));
    for (const Skin& skin : model.skeleton.skins()) {
        printText("");
        printLine("Skin '{}': {}", skin.name, counted(skin.joints.size(), "joint"));
        for (std::size_t index = 0; index < skin.joints.size(); ++index)
            printLine("{:>5}  {}", index, model.skeleton.label(skin.joints[index]));
    }
    printText("");
    printText(counted(character.clips.size(), "clip"));
    for (int index = 0; index < character.clips.size(); ++index)
        printLine("{:>5}  {:>8.3f} s  {}", index, character.clips[index].duration(),
                  character.clipTitle(index) +
                      (character.sources[character.sourceOf(index)].retargeter ? "  (retargeted)" : ""));
    if (!model.instances.empty()) printText("");
    for (const MeshInstance& instance : model.instances) {
        const std::size_t morphs = model.skeleton.node(instance.node).morphs.size();
        printLine("Mesh '{}': {}, {}{}", model.nameOf(instance),
                  counted(totalsOf(model.meshOf(instance)).triangles, "triangle"),
                  instance.skin < 0 ? "rigid" : "skinned", morphs > 0 ? ", " + counted(morphs, "morph target") : "");
    }
}

} // namespace

int runInfo(const InfoArguments& arguments) {
    const Result<Scene> scene = arguments.scene.load(TextureLoad::all);
    if (!scene) return reportError(scene.error());
    Findings warnings = scene->importWarnings();
    for (const ClipSource& source : scene->character->sources)
        for (const Findings* ofSource : {&source.report.warnings, &source.retargetFindings})
            std::ranges::copy(*ofSource, std::back_inserter(warnings));
    append(warnings, scene->character->editFaults);
    dropRepeats(warnings);
    if (arguments.json) {
        printJson(infoJson(*scene->character, warnings));
    } else {
        printInfo(*scene->character);
        reportWarnings(warnings);
    }
    return exitDone;
}

} // namespace rigscope
