#include "engine/inspect/engines/loading.h"

#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/inspect/engines/displacement.h"
#include "engine/model/hierarchy.h"
#include "engine/model/skinning.h"

#include <algorithm>

namespace rigscope::engines {
namespace {

/// Collects what one engine has to say of one file.
class Objections {
public:
    Objections(const EngineProfile& engine, const Model& file) : engine_(engine), file_(file) {}

    void add(std::string id, Severity severity, std::string_view what, std::string fix) {
        findings.push_back({.id = std::move(id),
                            .severity = severity,
                            .file = file_.file,
                            .message = fmt::format("{} {}.", engine_.title, what),
                            .fix = std::move(fix),
                            .engine = engine_.name});
    }

    /// Only if the engine has the behaviour.
    void add(Behaviour behaviour, std::string_view detail, int node = noNode) {
        if (on.has(behaviour))
            findings.push_back(
                findingOf(engine_, behaviour, file_, detail, node == noNode ? "" : file_.skeleton.label(node)));
    }

    void checkFile() {
        const std::string extension = extensionOf(file_.file);
        // A VRM or a VRM animation is a GLB under another name.
        const std::string format = file_.source.isGltf() && extension != ".gltf" ? ".glb" : extension;
        if (!engine_.formats.empty() && std::ranges::count(engine_.formats, format) == 0) {
            add("engine-format", Severity::error, fmt::format("cannot load {} files", format),
                fmt::format("Export it as {}.", engine_.formats.front()));
            return;
        }
        for (const std::string& name : storageOf(file_).requiredExtensions)
            if (const auto fault = engine_.extensions.find(name);
                fault != engine_.extensions.end() && fault->second != ExtensionFault::needsDecoder)
                add("engine-extension", Severity::error,
                    fmt::format("{} a file that requires {}",
                                fault->second == ExtensionFault::crashes ? "crashes on" : "cannot load", name),
                    "Export without that extension.");
    }

private:
    const EngineProfile& engine_;
    const Model& file_;

public:
    const Behaviours on = behavioursOf(engine_, file_);
    Findings findings;
};

void checkLimits(const EngineProfile& engine, const Model& character, Objections& objections) {
    std::size_t joints = 0;
    for (const Skin& skin : character.skeleton.skins()) joints = std::max(joints, skin.joints.size());
    if (const int most = engine.maxJoints.value_or(INT_MAX);
        std::cmp_greater(joints, most) && !objections.on.has(Behaviour::byteJointIndices))
        objections.add("too-many-joints", Severity::error,
                       fmt::format("takes at most {} joints, but a skin has {}", most, joints),
                       std::string(infoOf(Behaviour::byteJointIndices).fix));
    for (const MeshInstance& instance : character.instances)
        if (const std::size_t morphs = character.skeleton.node(instance.node).morphs.size();
            std::cmp_greater(morphs, engine.maxMorphTargets.value_or(INT_MAX)))
            objections.add("too-many-morphs", Severity::error,
                           fmt::format("takes at most {} morph targets, but '{}' has {}",
                                       engine.maxMorphTargets.value_or(0), character.nameOf(instance), morphs),
                           "Remove the morph targets that are not used, or split the mesh.");
    for (const MeshInstance& instance : character.instances)
        if (const std::size_t triangles = totalsOf(character.meshOf(instance)).triangles;
            std::cmp_greater(triangles, engine.maxTriangles.value_or(INT_MAX)))
            objections.add("too-many-triangles", Severity::error,
                           fmt::format("takes at most {} triangles in a mesh, but '{}' has {}",
                                       engine.maxTriangles.value_or(0), character.nameOf(instance), triangles),
                           "Simplify or split the mesh.");
}

void checkSkeleton(const Model& character, Objections& objections) {
    const Skeleton& skeleton = character.skeleton;
    if (const std::vector<int> roots = rootJoints(skeleton); roots.size() > 1 && character.source.format == "FBX" &&
                                                             // A node above them is imported as their root bone.
                                                             skeleton.visibleParent(roots[1]) == noNode)
        objections.add(Behaviour::needsSingleFbxRoot, fmt::format("'{}' is a second one", skeleton.label(roots[1])),
                       roots[1]);
    std::set<std::string_view> names;
    for (int node = 0; node < skeleton.size(); ++node)
        if (const std::string& name = skeleton.node(node).name;
            skeleton.isJoint(node) && !name.empty() && !names.insert(name).second) {
            objections.add(Behaviour::needsUniqueBones, fmt::format("several are named '{}'", name), node);
            return;
        }
}

/// A joint index past the first skin reads past that skin's matrices.
void checkJointRange(const Model& character, Objections& objections) {
    const std::span<const Skin> skins = character.skeleton.skins();
    if (skins.size() < 2 || !objections.on.has(Behaviour::firstSkinOnly)) return;
    const std::uint32_t wrap = objections.on.has(Behaviour::byteJointIndices) ? 1U << 8U : UINT32_MAX;
    for (const MeshInstance& instance : character.instances)
        for (const Primitive& primitive : character.meshOf(instance).primitives)
            if (std::ranges::any_of(primitive.influences, [&](const Influence& influence) {
                    return influence.weight != 0 && influence.joint % wrap >= skins[0].joints.size();
                })) {
                objections.add(Behaviour::firstSkinOnly,
                               fmt::format("'{}' uses more joints than that skin has, so it reads past their end",
                                           character.nameOf(instance)));
                return;
            }
}

/// Read as cubic, plain keys end after a third of what is asked for.
void checkInterpolation(const EngineProfile& engine, const Model& file, const Clip& clip, Objections& objections) {
    const std::vector<bool> isJoint = jointsKnownTo(engine, file);
    for (const Channel& channel : clip.channels())
        if (isJoint[channel.node] && channel.property != Property::weights && channel.curve->keyCount() > 1 &&
            channel.curve->interpolation != Interpolation::cubicSpline &&
            lastInterpolationOf(clip, channel.node) == Interpolation::cubicSpline) {
            objections.add(Behaviour::oneInterpolation,
                           fmt::format("it reads past the plain keys of '{}'", file.skeleton.label(channel.node)),
                           channel.node);
            return;
        }
}

} // namespace

Finding findingOf(const EngineProfile& engine, Behaviour behaviour, const Model& file, std::string_view detail,
                  std::string bone) {
    const BehaviourInfo& info = infoOf(behaviour);
    return {.id = std::string(info.finding),
            .severity = Severity::error,
            .file = file.file,
            .message = fmt::format("{} {}: {}.", engine.title, info.what, detail),
            .fix = fmt::format(fmt::runtime(info.fix), engine.maxInfluences.value_or(4)),
            .bone = std::move(bone),
            .engine = engine.name};
}

Findings characterRefusals(const EngineProfile& engine, const Model& character) {
    Objections objections(engine, character);
    objections.checkFile();
    if (!objections.findings.empty()) return objections.findings;
    if (!storageOf(character).hasScenes) objections.add(Behaviour::needsScene, "this one lists none");
    checkLimits(engine, character, objections);
    checkSkeleton(character, objections);
    return objections.findings;
}

Findings skinRefusals(const EngineProfile& engine, const Model& character) {
    Objections objections(engine, character);
    checkJointRange(character, objections);
    return objections.findings;
}

Findings clipRefusals(const EngineProfile& engine, const Model& character, const Delivery& delivery,
                      const Findings& ofSkins) {
    const Model& file = delivery.other ? *delivery.other->model : character;
    Objections objections(engine, file);
    if (delivery.other) objections.checkFile();
    if (!objections.findings.empty()) return objections.findings;

    const std::vector<int> joints = jointOrder(file.skeleton, file.clips);
    if (file.skeleton.skins().empty())
        objections.add(Behaviour::needsSkin, fmt::format("{} has none", file.fileName()));
    else if (!joints.empty() && file.skeleton.node(joints[0]).parent == noNode)
        objections.add(Behaviour::needsRootParent, fmt::format("'{}' is a top node", file.skeleton.label(joints[0])),
                       joints[0]);
    if (const std::size_t needed = jointOrder(character.skeleton, {}).size();
        objections.findings.empty() && joints.size() < needed)
        objections.add(Behaviour::bindsModelSpace,
                       fmt::format("{} has {} for the character's {}, so it reads past their end", file.fileName(),
                                   counted(joints.size(), "joint"), needed));
    checkInterpolation(engine, file, delivery.other ? delivery.other->clip : delivery.authored, objections);
    append(objections.findings, ofSkins);
    return objections.findings;
}

Findings loadingNotes(const EngineProfile& engine, const Model& file, bool isCharacter) {
    Objections notes(engine, file);
    for (const std::string& name : storageOf(file).requiredExtensions)
        if (const auto fault = engine.extensions.find(name);
            fault != engine.extensions.end() && fault->second == ExtensionFault::needsDecoder)
            notes.add("engine-extension", Severity::info, fmt::format("needs a decoder for {}", name),
                      "Set the decoder up before loading the file.");
    if (!isCharacter) return notes.findings;

    if (const double unit = file.source.metresPerUnit;
        notes.on.has(Behaviour::keepsFileUnits) && file.source.format == "FBX" && unit > 0 && unit != 1)
        notes.add("engine-units", Severity::info,
                  fmt::format("keeps an FBX in its own units, so it is {:.4g} times its size in metres", 1 / unit),
                  fmt::format("Scale the loaded model by {:.4g}.", unit));
    if (const std::vector<int> roots = rootJoints(file.skeleton);
        notes.on.has(Behaviour::wantsPlainRoot) && !roots.empty()) {
        const float offset = glm::length(originOf(restTransform(file.skeleton, roots[0])));
        const bool isWeighted = weightsOfNodes(file)[roots[0]] > 0;
        if (!isWeighted && offset <= 1e-3F * sizeOf(file)) return notes.findings;
        notes.add(Behaviour::wantsPlainRoot,
                  fmt::format("'{}' {}", file.skeleton.label(roots[0]),
                              isWeighted ? "has weights" : fmt::format("is {:.3g} m away", offset)),
                  roots[0]);
        notes.findings.back().severity = Severity::warning;
    }
    return notes.findings;
}

} // namespace rigscope::engines
