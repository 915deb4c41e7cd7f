#include "engine/scene/character.h"

#include "engine/core/text.h"
#include "engine/inspect/diff.h"

#include <algorithm>
#include <tuple>

namespace rigscope {
namespace {

std::vector<std::string> uniqueMeshNames(const Model& model) {
    std::map<std::string, int> uses;
    std::vector<std::string> names;
    for (const MeshInstance& instance : model.instances) {
        const std::string name = model.nameOf(instance);
        const int use = ++uses[name];
        names.push_back(use == 1 ? name : fmt::format("{} #{}", name, use));
    }
    return names;
}

} // namespace

ModelPtr modelOf(const LoadedFiles& files, const std::filesystem::path& file) {
    const auto found = files.find(file);
    return found == files.end() ? nullptr : found->second.value_or(nullptr);
}

Character::Character(const Workspace& workspace, const LoadedFiles& files)
    : model(modelOf(files, workspace.character)) {
    if (!workspace.character.empty())
        sources.push_back({.file = workspace.character, .model = model, .clipCount = model ? model->clips.size() : 0});
    if (!model) model = std::make_shared<const Model>(Model{workspace.character});
    skin = workspace.skin < std::ssize(skeleton().skins()) ? workspace.skin : 0;
    clips = model->clips;
    for (const ClipFile& clipFile : workspace.clipFiles) {
        ClipSource& source = sources.emplace_back(
            ClipSource{clipFile.file, modelOf(files, clipFile.file), clipFile.boneMap, clips.size()});
        if (!source.model) continue;
        mergeClips(clips, skeleton(), source.model->clips, source.model->skeleton, source.boneMap);
        source.clipCount = clips.size() - source.firstClip;
        source.report = reportBinding(RigPair(*model, *source.model, source.boneMap, skin));
    }

    for (const Sequence& sequence : workspace.sequences) addSequence(sequence);

    joints = jointOrder(skeleton(), model->clips, skin);
    if (joints.empty()) joints = jointOrder(skeleton(), clips, skin);
    isBone = boneNodes(*model);
    for (const int joint : joints) isBone[joint] = true;
    for (const Node& node : skeleton().nodes()) sides.push_back(sideOf(node.name));
    meshNames = uniqueMeshNames(*model);
    rest = restPose(skeleton());
    restBounds = poseBounds(*model, rest);
    quickBounds = QuickBounds(*model);
}

void Character::addSequence(const Sequence& sequence) {
    const int take = sequence.clip.file.empty() ? -1 : find(sequence.clip).value_or(-1);
    Result<Clip> cut = take < 0 ? fail("its clip '{}' is missing", sequence.clip.name)
                                : cutClip(skeleton(), clips[take], sequence.name, sequence.cut());
    if (sequence.name.empty() || find({{}, sequence.name})) cut = fail("it needs a name that no other sequence has");
    if (!cut) {
        sequenceFaults.push_back({"bad-sequence", Severity::error, model->file,
                                  fmt::format("The sequence '{}' cannot be cut: {}.", sequence.name, cut.error().cause),
                                  "Change it on the Cuts tab, or remove it."});
        return;
    }
    clips.add(std::move(*cut));
    sequences.push_back({take, sequence.cut()});
}

int Character::sourceOf(int clip) const {
    if (clip >= firstSequence() && clip < clips.size()) return sourceOf(sequences[clip - firstSequence()].take);
    const auto after = std::ranges::upper_bound(sources, clip, {}, &ClipSource::firstClip);
    return static_cast<int>(after - sources.begin()) - 1;
}

const Clip& Character::authored(int clip) const {
    if (clip >= firstSequence()) return clips[clip];
    const ClipSource& source = sources[sourceOf(clip)];
    return source.model->clips[clip - source.firstClip];
}

Clip Character::boundByIndex(int clip) const {
    const int sourceIndex = sourceOf(clip);
    if (sourceIndex == 0) return clips[clip];
    if (clip >= firstSequence()) {
        const CutSequence& sequence = sequences[clip - firstSequence()];
        return cutClip(skeleton(), boundByIndex(sequence.take), clips[clip].name(), sequence.cut).value_or(clips[clip]);
    }
    const Model& source = *sources[sourceIndex].model;
    const Binding binding =
        Binding::byIndex(skeleton(), joints, source.skeleton, jointOrder(source.skeleton, source.clips));
    return binding.bind(authored(clip)).value_or(clips[clip]);
}

Findings Character::warningsFor(int source) const {
    const ClipSource& file = sources[source];
    if (source == 0 || !file.model) return {};
    Findings warnings = file.report.warnings;
    std::ranges::copy_if(diffRigs(*model, *file.model, {skin, file.boneMap}).findings, std::back_inserter(warnings),
                         bendsPose);
    return warnings;
}

ClipRef Character::refOf(int clip) const {
    if (!clips.at(clip)) return {};
    if (clip >= firstSequence()) return {{}, clips[clip].name()};
    const ClipSource& source = sources[sourceOf(clip)];
    ClipRef ref{source.file, clips[clip].name()};
    for (int earlier = source.firstClip; earlier < clip; ++earlier)
        ref.occurrence += clips[earlier].name() == ref.name ? 1 : 0;
    return ref;
}

std::optional<int> Character::find(const ClipRef& ref) const {
    for (int clip = firstSequence(); ref.file.empty() && clip < clips.size(); ++clip)
        if (clips[clip].name() == ref.name) return clip;
    const auto source = std::ranges::find(sources, ref.file, &ClipSource::file);
    if (source == sources.end()) return {};
    int occurrence = 0;
    for (int clip = source->firstClip; clip < source->firstClip + source->clipCount; ++clip)
        if (clips[clip].name() == ref.name && occurrence++ == ref.occurrence) return clip;
    return {};
}

std::string Character::clipTitle(int clip) const {
    const std::string& name = clips[clip].name();
    if (clips.countNamed(name) == 1 && !isStockClipName(name)) return clips[clip].label();
    if (clip >= firstSequence()) return name + " (sequence)";
    const ClipRef ref = refOf(clip);
    const std::string label =
        ref.occurrence == 0 || name.empty() ? clips[clip].label() : fmt::format("{} #{}", name, ref.occurrence + 1);
    return sources.size() == 1 ? label : fmt::format("{} ({})", label, ref.file.stem().string());
}

std::optional<int> Character::clipNamedLike(std::string_view word) const {
    // Of "2H_Melee_Idle", "Idle_A" and "Idle", the shortest is the plainest.
    const auto rank = [&](int clip) { return std::pair(sourceOf(clip), clips[clip].name().size()); };
    std::optional<int> best;
    for (int clip = 0; clip < clips.size(); ++clip) {
        const bool plays = sources[sourceOf(clip)].report.quality != BindQuality::none;
        if (plays && lowerCase(clips[clip].name()).find(word) != std::string::npos &&
            (!best || rank(clip) < rank(*best)))
            best = clip;
    }
    return best;
}

std::optional<int> Character::defaultClip() const {
    if (const std::optional<int> idle = clipNamedLike("idle")) return idle;
    for (const ClipSource& source : sources)
        if (source.clipCount > 0 && source.report.quality != BindQuality::none) return source.firstClip;
    return clips.empty() ? std::nullopt : std::optional(0);
}

int Character::boneParent(int node) const {
    int parent = skeleton().node(node).parent;
    while (parent != noNode && !isBone[parent]) parent = skeleton().node(parent).parent;
    return parent;
}

bool Character::isGroundRoot(int node) const {
    constexpr std::size_t fewestJoints = 9;
    for (; node != noNode; node = boneParent(node))
        if (glm::length(originOf(rest.model[node])) >= restBounds.radius() / 50) return false;
    return joints.size() >= fewestJoints;
}

bool isStockClipName(std::string_view name) {
    return name.ends_with("mixamo.com") || name.ends_with("Take 001") || name.ends_with("mixamo.com|Layer0");
}

std::string morphLabel(const Node& node, std::size_t target) {
    return node.morphs[target].name.empty() ? fmt::format("(target {})", target) : node.morphs[target].name;
}

} // namespace rigscope
