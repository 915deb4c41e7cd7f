#include "engine/scene/fixes.h"

#include "engine/edit/body.h"
#include "engine/edit/edit_info.h"
#include "engine/edit/rework.h"
#include "engine/inspect/engines/behaviour.h"
#include "engine/inspect/key_coverage.h"
#include "engine/inspect/motion.h"
#include "engine/inspect/weight_faults.h"
#include "engine/model/hierarchy.h"
#include "engine/model/skinning.h"
#include "engine/model/storage.h"
#include "engine/workspace/workspace_edits.h"

#include <algorithm>

namespace rigscope {
namespace {

using Effect = Fix::Effect;
using Fixes = std::vector<Fix>;

struct Case {
    const Scene& scene;
    std::span<const EngineProfile> engines;
    const Finding& finding;
    const Character& character = *scene.character;
    const Skeleton& skeleton = character.skeleton();

    /// The lowest of the engines' limits.
    [[nodiscard]] std::optional<int> limit(std::optional<int> EngineProfile::*field) const {
        std::optional<int> lowest;
        for (const EngineProfile& engine : engines)
            if (const std::optional<int> own = engine.*field) lowest = std::min(lowest.value_or(*own), *own);
        return lowest;
    }

    [[nodiscard]] ClipRef clip() const { return character.refOf(character.clipOf(finding).value_or(-1)); }

    /// Null for a finding about the character's own file.
    [[nodiscard]] const ClipSource* clipFile() const {
        const auto found = std::ranges::find(character.sources, finding.file, &ClipSource::file);
        return found == character.sources.end() || found == character.sources.begin() ? nullptr : &*found;
    }
};

Fix modelFix(ModelEdit edit, Effect effect = Effect::keepsLook) {
    return {std::string(titleOf(edit)), effect, {edit}};
}

Fix clipFix(ClipEdit edit, Effect effect = Effect::keepsLook, std::optional<ClipRef> clip = {}) {
    return {std::string(titleOf(edit)), effect, {}, {edit}, std::move(clip)};
}

template <typename Kind, Effect Is = Effect::keepsLook>
Fixes byModelEdit(const Case& /*at*/) {
    return {modelFix(Kind(), Is)};
}

template <typename Kind>
Fixes byEditOfClips(const Case& /*at*/) {
    return {clipFix(Kind())};
}

template <typename Kind>
Fixes byChangingClip(const Case& at) {
    return {clipFix(Kind(), Effect::changesLook, at.clip())};
}

Fix bindingFix(const Case& at, std::string title, Effect effect, const std::function<void(ClipFile&)>& change) {
    return {.title = std::move(title),
            .effect = effect,
            .ofBinding = [change, file = at.finding.file](Workspace& workspace) {
                for (ClipFile& clipFile : workspace.clipFiles)
                    if (clipFile.file == file) change(clipFile);
            }};
}

template <Effect Is>
Fixes byRetargeting(const Case& at) {
    if (!at.clipFile() || at.clipFile()->setup.retargets) return {};
    return {bindingFix(at, "Retarget the Clips", Is, [](ClipFile& clipFile) { clipFile.retargets = true; })};
}

Fixes forUnboundTrack(const Case& at) {
    const ClipSource* source = at.clipFile();
    const std::optional<int> node =
        source && source->model ? source->model->skeleton.find(at.finding.bone) : std::nullopt;
    if (!node) return {};
    // What binds here binds everywhere once it is in the character's own file.
    if (matchNames(at.character.namedModel->skeleton, source->model->skeleton, source->boneMap)[*node].node != noNode ||
        !at.finding.engine.empty())
        return {modelFix(Repack())};
    if (at.finding.suggestions.empty()) return {};
    return {bindingFix(at, fmt::format("Map '{}' to '{}'", at.finding.bone, at.finding.suggestions.front()),
                       Effect::changesLook,
                       [from = at.finding.bone, to = at.finding.suggestions.front()](ClipFile& clipFile) {
                           clipFile.boneMap[from] = to;
                       })};
}

Fixes forUnits(const Case& at) {
    // From an engine, it means only that the engine keeps each file in its own.
    return at.finding.engine.empty() ? byRetargeting<Effect::meetsNeed>(at) : Fixes{modelFix(Repack())};
}

Fixes forInfluences(const Case& at) {
    const std::optional<int> limit = at.limit(&EngineProfile::maxInfluences);
    return {
        modelFix(LimitInfluences{limit.value_or(usualInfluenceLimit)}, limit ? Effect::meetsNeed : Effect::keepsLook)};
}

Fixes forJointCount(const Case& at) {
    const std::optional<int> limit =
        at.limit(at.finding.severity == Severity::error ? &EngineProfile::maxJoints : &EngineProfile::advisedJoints);
    if (!limit) return {};
    Fixes fixes = {modelFix(LimitJoints{*limit}), modelFix(LimitJoints{*limit, true}, Effect::changesLook)};
    fixes[0].title = "Drop Unused Joints";
    fixes[1].title = "Drop the Least Used Joints";
    return fixes;
}

Fixes forNames(const Case& at) {
    UniqueNames edit;
    for (const EngineProfile& engine : at.engines) {
        edit.ignoresPunctuation |= !engine.names.drop.empty() || !engine.names.replace.empty();
        if (const auto bytes = static_cast<int>(engine.names.maxBytes);
            bytes > 0 && (edit.significantBytes == 0 || bytes < edit.significantBytes))
            edit.significantBytes = bytes;
    }
    return {modelFix(edit)};
}

Fix renaming(std::string title, Effect effect, const std::map<std::string, std::string>& names) {
    return {.title = std::move(title), .effect = effect, .ofBinding = [names](Workspace& workspace) {
                renameBones(workspace, names);
            }};
}

Fixes forMissingBone(const Case& at) {
    const std::string& wanted = at.finding.bone;
    const std::vector<std::string>& required = at.scene.workspace.requiredBones;
    if (const std::optional<int> node = at.skeleton.find(wanted)) {
        if (at.skeleton.isJoint(*node) || !at.finding.suggestions.empty() || at.skeleton.skins().empty()) return {};
        const AddJoints* earlier = findEdit<AddJoints>(at.character.modelRecipe);
        AddJoints edit = earlier ? *earlier : AddJoints();
        edit.names.insert(wanted);
        return {modelFix(edit)};
    }
    std::vector<std::string> alike = at.skeleton.names();
    std::erase_if(alike, [&](const std::string& name) {
        return looseName(name) != looseName(wanted) || std::ranges::count(required, name) > 0;
    });
    if (alike.size() != 1 || std::ranges::count(required, wanted) == 0) return {};
    return {renaming(fmt::format("Rename '{}' to '{}'", alike[0], wanted), Effect::keepsLook, {{alike[0], wanted}})};
}

Fixes forSwappedSides(const Case& at) {
    const std::optional<int> top = at.skeleton.find(at.finding.bone);
    std::map<std::string, std::string> names;
    for (int node = 0; top && node < at.skeleton.size(); ++node) {
        const std::string& name = at.skeleton.node(node).name;
        const std::optional<int> twin = at.skeleton.find(mirroredName(name).value_or(""));
        if (!twin || !carries(at.skeleton, *top, node) || sideOf(name) != sideOf(at.finding.bone)) continue;
        // Further down, a pair may be the right way round again.
        const auto across = [&](int one, int other) {
            return originOf(at.character.rest.model[one]) - originOf(at.character.rest.model[other]);
        };
        if (glm::dot(across(node, *twin),
                     across(*top, at.skeleton.find(mirroredName(at.finding.bone).value_or("")).value_or(*top))) > 0)
            names.insert({{name, at.skeleton.node(*twin).name}, {at.skeleton.node(*twin).name, name}});
    }
    return names.empty() ? Fixes() : Fixes{renaming("Swap Left and Right Names", Effect::changesLook, names)};
}

Fixes forUnevenScale(const Case& at) {
    const std::optional<int> node = at.skeleton.find(at.finding.bone);
    const bool hasChildren = node && std::ranges::count(at.skeleton.nodes(), *node, &Node::parent) > 0;
    if (at.finding.engine.empty()) return hasChildren ? Fixes() : Fixes{modelFix(ApplyTransforms())};
    Fixes fixes = {modelFix(ApplyTransforms()), modelFix(IsolateScales())};
    // The shear is lost, which is worth it as long as the result counts as the same pose.
    fixes[1].tolerance = 0.008F;
    return fixes;
}

Fixes forBindPose(const Case& at) {
    Fixes fixes = {modelFix(RestToBind()), modelFix(RestToBind{true}, Effect::changesLook)};
    fixes[0].title = "Make the Bind Pose the Rest Pose";
    fixes[1].title = "Bind the Meshes in the Rest Pose";
    if (!at.character.clips.empty()) return fixes;
    // With no clips, the rest pose is all that shows.
    fixes[0].effect = Effect::changesLook;
    if (at.finding.severity == Severity::error) fixes[1].effect = Effect::keepsLook;
    return fixes;
}

Fixes forDroppedChannel(const Case& at) {
    const bool hasNodeKeys =
        std::ranges::any_of(tracksOffRest(at.skeleton, at.character.clips), [&](const TrackId& track) {
            return track.property != Property::weights && !at.skeleton.isJoint(track.node);
        });
    if (!hasNodeKeys || std::ranges::all_of(at.engines, &EngineProfile::playsNodeChannels)) return {};
    return {{"Drive It with Joints", Effect::keepsLook, {SkinRigidMeshes(), AddJoints()}}};
}

Fixes forMissingSkin(const Case& at) {
    return {at.skeleton.skins().empty() ? modelFix(SkinRigidMeshes()) : modelFix(Repack())};
}

Fixes forSkinMismatch(const Case& at) {
    bool lacksWeights = false;
    forEachPrimitive(*at.character.model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
        lacksWeights |= instance.skin >= 0 && !instance.skins(primitive);
    });
    return lacksWeights ? Fixes{modelFix(LiftSkinnedMeshes())} : Fixes();
}

Fixes forDroppedPrimitive(const Case& at) {
    const bool hasStrips =
        at.character.model->storage && std::ranges::any_of(at.character.model->storage->geometry,
                                                           [](const auto& entry) { return entry.second.isStripOrFan; });
    return hasStrips ? Fixes{modelFix(Repack())} : Fixes();
}

Fixes forIntegerKeys(const Case& at) {
    const bool isPackedHere = std::ranges::any_of(at.character.entries, [](const ClipEntry& entry) {
        const ReduceKeys* edit = findEdit<ReduceKeys>(entry.recipe);
        return edit && edit->packs;
    });
    if (!isPackedHere) return {modelFix(Repack())};
    return {{.title = "Store Keys as Floats", .effect = Effect::meetsNeed, .ofBinding = [](Workspace& workspace) {
                 for (EditedClip& edited : workspace.clipEdits)
                     if (ReduceKeys* edit = findEdit<ReduceKeys>(edited.edits)) edit->packs = false;
             }}};
}

Fixes forSignFlip(const Case& at) {
    const bool isCubic = at.finding.severity > Severity::info;
    return {clipFix(FixSignFlips{isCubic}, isCubic ? Effect::changesLook : Effect::keepsLook)};
}

template <bool IsRestFrame>
Fixes forIdleEnds(const Case& at) {
    if (!IsRestFrame && at.finding.time == 0) return {};
    const TrimEnds* earlier = findEdit<TrimEnds>(recipeOf(at.scene.workspace, at.clip()));
    Fix fix = clipFix(earlier ? TrimEnds{IsRestFrame || earlier->restFrames, !IsRestFrame || earlier->stillTail}
                              : TrimEnds{IsRestFrame, !IsRestFrame},
                      Effect::changesLook, at.clip());
    fix.title = IsRestFrame ? "Trim the Rest-Pose Frame" : "Trim the Still Frames";
    return {fix};
}

/// A long take whose ends have little in common holds its cycle somewhere inside. Closing it would bend the whole take.
Fixes forLoopSeam(const Case& at) {
    constexpr double longestCycle = 2.5;
    constexpr float widestSeam = 45;
    const Clip* clip = at.character.clips.at(at.character.clipOf(at.finding).value_or(-1));
    const std::vector<SeamGap> gaps =
        clip && clip->duration() > longestCycle ? measureLoopSeam(at.skeleton, *clip) : std::vector<SeamGap>();
    if (gaps.empty() || gaps.front().degrees < widestSeam) return byChangingClip<CloseLoop>(at);
    return {{"Loop the Best Cycle", Effect::changesLook, {}, {BestLoop(), CloseLoop()}, at.clip()}};
}

Fixes forRootMotion(const Case& at) {
    Fixes fixes = {clipFix(InPlace(), Effect::changesLook, at.clip())};
    fixes[0].title = "Remove Root Motion";
    if (at.finding.severity > Severity::info) fixes.push_back(rootMotionFix(at.character, at.clip()));
    return fixes;
}

const std::map<std::string_view, Fixes (*)(const Case&)> fixTable = {
    {"armature-scale", byModelEdit<ApplyTransforms>},
    {"bind-differs-from-rest", forBindPose},
    {"channel-ends-early", byEditOfClips<PlainKeys>},
    {"clips-need-skin", forMissingSkin},
    {"cubic-keys", byEditOfClips<PlainKeys>},
    {"dropped-channel", forDroppedChannel},
    {"dropped-primitive", forDroppedPrimitive},
    {"duplicate-name", forNames},
    {"engine-extension", byModelEdit<Repack>},
    {"engine-format", byModelEdit<Repack>},
    {"engine-units", byModelEdit<Repack>},
    {"extra-meshes", byModelEdit<Repack>},
    {"extra-skins", byModelEdit<MergeSkins>},
    {"foot-slide", byChangingClip<LockFeet>},
    {"integer-keys", forIntegerKeys},
    {"integer-positions", byModelEdit<Repack>},
    {"joint-before-parent", byModelEdit<OrderJoints>},
    {"joint-order", byModelEdit<Repack>},
    {"joints-outside-scene", byModelEdit<Repack>},
    {"late-first-key", byEditOfClips<StartAtZero>},
    {"loop-seam", forLoopSeam},
    {"matrix-node", byModelEdit<Repack>},
    {"mesh-node-transform", byModelEdit<LiftSkinnedMeshes>},
    {"missing-bone", forMissingBone},
    {"mixed-interpolation", byEditOfClips<PlainKeys>},
    {"morph-order", byModelEdit<Repack>},
    {"negative-key-time", byEditOfClips<StartAtZero>},
    {"negative-scale", byModelEdit<ApplyTransforms>},
    {"no-scene", byModelEdit<Repack>},
    {"non-uniform-scale", forUnevenScale},
    {"parent-differs", byRetargeting<Effect::changesLook>},
    {"path-differs", byModelEdit<Repack>},
    {"plain-node-in-chain", byModelEdit<AddJoints>},
    {"pointer-channel", byModelEdit<Repack>},
    {"proportions", byRetargeting<Effect::changesLook>},
    {"rest-direction", byRetargeting<Effect::changesLook>},
    {"rest-pose-frame", forIdleEnds<true>},
    {"rest-rotation", byRetargeting<Effect::changesLook>},
    {"rigid-mesh", byModelEdit<SkinRigidMeshes>},
    {"root-motion", forRootMotion},
    {"root-not-plain",
     [](const Case&) {
         return Fixes{{"Add Root Bone", Effect::keepsLook, {ApplyTransforms(), AddRoot()}}};
     }},
    {"root-without-parent",
     [](const Case& at) { return Fixes{at.clipFile() ? modelFix(Repack()) : modelFix(AddArmature())}; }},
    {"several-roots", byModelEdit<AddRoot>},
    {"sides-swapped", forSwappedSides},
    {"sign-flip", forSignFlip},
    {"skin-mismatch", forSkinMismatch},
    {"socket-scale", byModelEdit<ApplyTransforms>},
    {"sparse-rotations", byEditOfClips<PlainKeys>},
    {"still-frames", forIdleEnds<false>},
    {"stray-weight", byModelEdit<ClearStrayWeights, Effect::changesLook>},
    {"too-many-influences", forInfluences},
    {"too-many-joints", forJointCount},
    {"too-many-vertices", byModelEdit<SplitPrimitives>},
    {"unbound-track", forUnboundTrack},
    {"uneven-coverage", byModelEdit<KeyAllBones>},
    {"unit-scale", forUnits},
    {"unweighted-vertex", byModelEdit<FillWeights, Effect::changesLook>},
    {"up-axis", byRetargeting<Effect::meetsNeed>},
    {"weight-sum", byModelEdit<NormalizeWeights>},
};

bool isApplied(const Scene& scene, const Fix& fix) {
    const auto holdsAll = [](const auto& recipe, const auto& edits) {
        return std::ranges::all_of(edits, [&](const auto& edit) { return std::ranges::count(recipe, edit) > 0; });
    };
    if (fix.ofModel == ModelRecipe{Repack()}) return scene.character->model->isRepacked;
    if (fix.ofBinding || (!fix.ofClips.empty() && !fix.clip)) return false;
    return holdsAll(scene.character->modelRecipe, fix.ofModel) &&
           holdsAll(recipeOf(scene.workspace, fix.clip.value_or(ClipRef())), fix.ofClips);
}

/// glTF allows no negative weight and no joint twice, and holds the sum to the last digits of a float.
bool needsTidying(std::span<const Influence> influences) {
    double sum = 0;
    for (auto one = influences.begin(); one != influences.end(); ++one) {
        sum += one->weight;
        if (one->weight < 0 || (one->weight > 0 && std::any_of(influences.begin(), one, [&](const Influence& earlier) {
                                    return earlier.joint == one->joint && earlier.weight > 0;
                                })))
            return true;
    }
    // An engine that reads only the first set should get the strongest.
    return std::abs(sum - 1) > 2e-7 * static_cast<double>(std::ranges::count_if(influences, &Influence::weight)) ||
           (influences.size() > usualInfluenceLimit &&
            !std::ranges::is_sorted(influences, std::greater{}, &Influence::weight));
}

} // namespace

Fixes fixesFor(const Scene& scene, std::span<const EngineProfile> engines, const Finding& finding) {
    const auto entry = fixTable.find(finding.id);
    if (entry == fixTable.end() || !scene.character->authoredModel) return {};
    Fixes fixes = entry->second({scene, engines, finding});
    std::erase_if(fixes, [&](const Fix& fix) { return isApplied(scene, fix) || fix.clip == ClipRef(); });
    return fixes;
}

std::vector<std::string> fixableIds() {
    std::vector<std::string> ids;
    ids.reserve(fixTable.size());
    for (const auto& entry : fixTable) ids.emplace_back(entry.first);
    return ids;
}

std::vector<std::pair<std::string, Fix>> routineFixes(const Character& character) {
    const Model& model = *character.model;
    const Skeleton& skeleton = model.skeleton;
    std::vector<std::pair<std::string, Fix>> fixes;
    if (model.storage && std::ranges::any_of(model.storage->requiredExtensions, [](const std::string& name) {
            return name.ends_with("_compression") || name == "KHR_mesh_quantization";
        }))
        fixes.emplace_back("engine-extension", Fix{"Decompress", Effect::keepsLook, {Repack()}});

    std::set<int> tops;
    for (int root : rootJoints(skeleton)) {
        const int parent = skeleton.node(root).parent;
        const Transform above = parent == noNode ? Transform() : decompose(character.rest.model[parent]);
        if (edits::isEvenScale(above.scale) && degreesBetween(above.rotation, Transform().rotation) > 45)
            fixes.emplace_back("up-axis", modelFix(ApplyTransforms()));
        while (skeleton.node(root).parent != noNode) root = skeleton.node(root).parent;
        tops.insert(root);
    }
    if (tops.size() > 1 && skeleton.skins().size() == 1)
        fixes.emplace_back("root-without-parent", modelFix(AddArmature()));

    bool isUntidy = false;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId) {
        for (std::size_t vertex = 0; instance.skins(primitive) && !isUntidy && vertex < primitive.positions.size();
             ++vertex)
            isUntidy = needsTidying(primitive.influencesOf(vertex));
    });
    if (isUntidy) fixes.emplace_back("weight-sum", modelFix(NormalizeWeights()));
    return fixes;
}

Fix rootMotionFix(const Character& character, const ClipRef& clip) {
    Fix fix = clipFix(MoveRootMotion(), Effect::changesLook, clip);
    if (!edits::groundRootOf(*character.model)) fix.ofModel = {AddRoot()};
    return fix;
}

bool readPackedKeys(std::span<const EngineProfile> engines) {
    return std::ranges::none_of(engines, [](const EngineProfile& engine) {
        return engines::behavioursOf(engine, {}).has(engines::Behaviour::dropsIntegerKeys);
    });
}

} // namespace rigscope
