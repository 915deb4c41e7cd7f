#include "engine/scene/clip_source.h"

#include "engine/core/parallel.h"

#include <algorithm>

namespace rigscope {
namespace {

Result<Retargeter> retargeterFor(const ClipSource& source, const ClipTarget& target) {
    const Retargeting& wanted = source.setup.retargeting;
    RetargetSetup setup{wanted.source, target.authoredSide(), {}, wanted.chains, wanted.options};
    forEachCharacterBone(setup.chains, [&](std::string& bone) { target.toAuthoredName(bone); });
    // Between humanoids, pairs that were made for binding by name would only get in the way of the roles.
    if (!source.setup.boneMap.empty() && (!setup.chains.empty() || !findHumanoid(*source.model, setup.source.roles) ||
                                          !findHumanoid(*target.authored, setup.target.roles)))
        setup.bones = source.setup.boneMap;
    for (auto& pair : setup.bones) target.toAuthoredName(pair.second);
    return Retargeter::create(source.model, target.authored, setup);
}

Result<ClipSet> retargetedClips(const Retargeter& retargeter, const ClipSet& clips, const Skeleton& edited) {
    std::vector<Result<Clip>> results(clips.size(), cancelled());
    parallelFor(results.size(), [&](std::size_t index) {
        const Clip& clip = clips[static_cast<int>(index)];
        results[index] = retargeter.apply(clip).and_then(
            [&](const Clip& made) -> Result<Clip> { return made.fits(edited) ? made : made.onSkeleton(edited); });
    });
    ClipSet all;
    for (Result<Clip>& result : results) {
        if (!result) return errorOf(result);
        all.add(std::move(*result));
    }
    return all;
}

Result<> retarget(ClipSource& source, const ClipTarget& target) {
    const Result<Retargeter> retargeter = retargeterFor(source, target);
    Result<ClipSet> clips = retargeter.and_then(
        [&](const Retargeter& made) { return retargetedClips(made, source.model->clips, target.edited->skeleton); });
    if (!clips) return errorOf(clips);
    source.retargeter = std::make_shared<const Retargeter>(*retargeter);
    source.bound = std::make_shared<const ClipSet>(std::move(*clips));
    constexpr std::array summaries = {"Retargeted exactly: the rigs differ only in units or axes",
                                      "Retargeted from one humanoid to the other", "Retargeted through a map of bones"};
    source.report.summary = summaries[static_cast<int>(retargeter->method())];
    source.report.quality = BindQuality::exact;
    source.report.warnings.clear();
    if (retargeter->method() == RetargetMethod::humanoid) {
        source.retargetFindings = doubtfulRoles(*target.edited, *retargeter->targetHumanoid());
        append(source.retargetFindings, doubtfulRoles(*source.model, *retargeter->sourceHumanoid()));
    }
    return {};
}

Finding retargetFailure(const ClipSource& source, const Error& error) {
    return {
        "retarget-failed", Severity::error, source.file,
        fmt::format("It cannot be retargeted: {}.",
                    Error{error.cause, error.file == source.file ? "" : error.file.filename()}.message()),
        "Set the roles, or chains for a rig that is no humanoid, in Retarget mode. Until then it is bound by name."};
}

} // namespace

BoneMap mapAcrossRenames(BoneMap map, const Skeleton& source, const Skeleton& authored, const Skeleton& character) {
    if (authored.layout() == character.layout()) return map;
    std::set<std::string> mappedTo;
    for (const auto& pair : map) mappedTo.insert(pair.second);
    const std::vector<NodeMatch> before = matchNames(authored, source);
    for (int node = 0; node < source.size(); ++node) {
        const int bone = before[node].node;
        if (bone == noNode || source.node(node).name.empty()) continue;
        if (const std::string& name = character.node(bone).name;
            name != authored.node(bone).name && !mappedTo.contains(name))
            map.emplace(source.node(node).name, name);
    }
    return map;
}

void ClipTarget::toAuthoredName(std::string& bone) const {
    if (const std::optional<int> node = findLabelled(edited->skeleton, bone)) bone = authored->skeleton.label(*node);
}

RetargetSide ClipTarget::authoredSide() const {
    RetargetSide renamed = side;
    forEachCharacterBone(renamed, [this](std::string& bone) { toAuthoredName(bone); });
    return renamed;
}

ClipSource bindClipFile(const ClipFile& setup, ModelPtr model, const ClipTarget& target) {
    ClipSource source{.file = setup.file, .model = std::move(model), .boneMap = setup.boneMap, .setup = setup};
    if (!source.model) return source;
    source.boneMap =
        mapAcrossRenames(setup.boneMap, source.model->skeleton, target.authored->skeleton, target.edited->skeleton);
    source.clipCount = source.model->clips.size();
    const RigPair pair(*target.edited, *source.model, source.boneMap, target.skin);
    source.report = reportBinding(pair);
    if (setup.retargets) {
        const Result<> retargeted = retarget(source, target);
        if (retargeted) return source;
        source.retargetFindings = {retargetFailure(source, retargeted.error())};
    }
    auto bound = std::make_shared<ClipSet>();
    for (const Clip& clip : source.model->clips)
        if (std::optional<Clip> fitted = pair.binding.bind(clip)) bound->add(std::move(*fitted));
    source.clipCount = bound->size();
    source.bound = std::move(bound);
    return source;
}

bool needsRetargeting(const ModelPtr& character, const ModelPtr& clipFile) {
    // A file with no names at all binds by its order.
    const bool bindsByOrder =
        std::ranges::count(matchNames(character->skeleton, clipFile->skeleton), Match::index, &NodeMatch::match) > 0;
    return !clipFile->clips.empty() && !bindsByOrder && !playsAsItIs(*character, *clipFile) &&
           Retargeter::create(clipFile, character);
}

} // namespace rigscope
