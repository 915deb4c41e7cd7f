#include "engine/core/text.h"
#include "engine/inspect/checks/checks.h"
#include "engine/inspect/engines/quirks.h"

#include <algorithm>

namespace rigscope::checks {

Findings tooManyJoints(const Subject& subject) {
    int most = 0;
    for (const Skin& skin : subject.skeleton.skins()) most = std::max(most, static_cast<int>(skin.joints.size()));
    Findings findings;
    for (const EngineProfile& engine : subject.options.engines) {
        const bool overLimit = most > engine.maxJoints.value_or(most);
        if (!overLimit && most <= engine.advisedJoints.value_or(most)) continue;
        findings.push_back({.id = "too-many-joints",
                            .severity = overLimit ? Severity::error : Severity::warning,
                            .message = overLimit
                                           ? fmt::format("A skin has {} joints, but {} takes at most {}.", most,
                                                         engine.title, engine.maxJoints.value_or(0))
                                           : fmt::format("A skin has {} joints, but the usual shader of {} holds {}.",
                                                         most, engine.title, engine.advisedJoints.value_or(0)),
                            .fix = "Export only the bones that deform the mesh, or split the mesh."});
    }
    return findings;
}

Findings jointBeforeParent(const Subject& subject) {
    const Skeleton& skeleton = subject.skeleton;
    const auto strict = std::ranges::find(subject.options.engines, true, &EngineProfile::parentsFirst);
    const bool breaksEngine = strict != subject.options.engines.end();
    for (const Skin& skin : skeleton.skins()) {
        std::map<int, std::size_t> indexOf;
        for (std::size_t index = 0; index < skin.joints.size(); ++index) indexOf.emplace(skin.joints[index], index);
        for (std::size_t index = 0; index < skin.joints.size(); ++index) {
            int parent = skeleton.visibleParent(skin.joints[index]);
            while (parent != noNode && !indexOf.contains(parent)) parent = skeleton.visibleParent(parent);
            if (parent == noNode || indexOf[parent] < index) continue;
            return {{.id = "joint-before-parent",
                     .severity = breaksEngine ? Severity::error : Severity::info,
                     .message = fmt::format("Joint {} ('{}') is listed before its parent, joint {} ('{}'). {}", index,
                                            skeleton.label(skin.joints[index]), indexOf[parent], skeleton.label(parent),
                                            breaksEngine ? strict->title + " needs parents first."
                                                         : "Some engines need parents first."),
                     .fix = "Export with the joints in the order of the hierarchy.",
                     .bone = skeleton.label(skin.joints[index])}};
        }
    }
    return {};
}

Findings extraSkins(const Subject& subject) {
    const std::span<const Skin> skins = subject.skeleton.skins();
    const bool differ = std::ranges::any_of(skins, [&](const Skin& skin) {
        return skin.joints != skins[0].joints || skin.inverseBinds != skins[0].inverseBinds;
    });
    const bool sharesJoints =
        std::ranges::all_of(skins, [&](const Skin& skin) { return skin.joints == skins[0].joints; });
    Findings findings;
    for (const EngineProfile& engine : subject.options.engines)
        if (differ && engine.firstSkinOnly)
            findings.push_back({.id = "extra-skins",
                                .severity = Severity::error,
                                .message = fmt::format("The file has {} different skins, but {} reads only the first.",
                                                       skins.size(), engine.title),
                                .fix = sharesJoints ? "The skins differ only in their bind matrices, as after "
                                                      "quantizing. Merge them, or export without quantization."
                                                    : "Skin all meshes to one armature."});
    return findings;
}

Findings skinMismatch(const Subject& subject) {
    std::vector<std::string> unskinned;
    std::vector<std::string> unweighted;
    for (const MeshInstance& instance : subject.model.instances) {
        const auto& primitives = subject.model.meshOf(instance).primitives;
        const bool hasWeights = std::ranges::any_of(primitives, &Primitive::influencesPerVertex);
        const bool lacksWeights = std::ranges::any_of(
            primitives, [](const Primitive& one) { return one.influencesPerVertex == 0 && !one.positions.empty(); });
        if (instance.skin < 0 ? hasWeights : lacksWeights)
            (instance.skin < 0 ? unskinned : unweighted).push_back(subject.model.nameOf(instance));
    }
    Findings findings;
    if (!unskinned.empty())
        findings.push_back({.id = "skin-mismatch",
                            .message = fmt::format("There are weights but no skin on {}, so no bone deforms that.",
                                                   quotedList(unskinned)),
                            .fix = "Export the mesh together with its armature."});
    if (!unweighted.empty())
        findings.push_back(
            {.id = "skin-mismatch",
             .message = fmt::format(
                 "There is a skin but no weights on {}. It follows its node here, and some engines refuse it.",
                 quotedList(unweighted)),
             .fix = "Paint weights on it, or take its armature modifier off."});
    return findings;
}

Findings jointsOutsideScene(const Subject& subject) {
    const std::vector<bool> isOutside = engines::jointsOutsideScene(subject.model);
    for (const MeshInstance& instance : subject.model.instances)
        for (const int joint :
             instance.skin < 0 ? std::span<const int>() : subject.skeleton.skins()[instance.skin].joints)
            if (isOutside[joint])
                return {
                    {.id = "joints-outside-scene",
                     .message = fmt::format(
                         "'{}' moves the mesh '{}', but is not in its scene. Some engines never animate such joints.",
                         subject.skeleton.label(joint), subject.model.nameOf(instance)),
                     .fix = "Export the armature in the same scene as the mesh.",
                     .bone = subject.skeleton.label(joint)}};
    return {};
}

} // namespace rigscope::checks
