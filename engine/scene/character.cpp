#include "engine/scene/character.h"

#include "engine/anim/clip_timing.h"
#include "engine/core/bone_names.h"
#include "engine/core/text.h"
#include "engine/inspect/diff.h"
#include "engine/scene/reshaping.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <tuple>

namespace rigscope {
namespace {

bool isBlend(const Character& character, int clip) {
    return character.entries[clip].isSubclip() && character.sequences[clip - character.firstSequence()].isBlend;
}

} // namespace

namespace {

/// Whether the clip's name says that the character is not simply on its feet.
bool namesAnotherPosture(const std::string& name) {
    constexpr std::array postures = {"jump", "fall", "air",   "sit",  "lie",  "lying", "crouch", "crawl",
                                     "swim", "fly",  "climb", "hang", "dead", "death", "kneel"};
    return std::ranges::any_of(parseBoneName(name).words, [&](const std::string& word) {
        return std::ranges::any_of(postures, [&](const char* posture) { return word.starts_with(posture); });
    });
}

} // namespace

ModelPtr modelOf(const LoadedFiles& files, const std::filesystem::path& file) {
    const auto found = files.find(file);
    return found == files.end() ? nullptr : found->second.value_or(nullptr);
}

const Clip& Character::authored(int clip) const {
    assert(clips.at(clip));
    const ClipEntry& entry = entries[clip];
    return entry.isSubclip() ? clips[clip] : sources[entry.source].model->clips[entry.indexInSource];
}

Clip Character::boundByIndex(int clip) const {
    assert(clips.at(clip));
    return sources[sourceOf(clip)].retargeter ? clips[clip] : boundAsInEngine(clip, true);
}

Clip Character::boundAsInEngine(int clip, bool byIndex) const {
    assert(clips.at(clip));
    const ClipEntry& entry = entries[clip];
    const ClipSource& source = sources[entry.source];
    if (entry.source == 0 || (!byIndex && !source.retargeter) || isBlend(*this, clip)) return clips[clip];
    const Model& other = *source.model;
    const Binding binding =
        byIndex ? Binding::byIndex(skeleton(), joints, other.skeleton, jointOrder(other.skeleton, other.clips))
                : Binding::byName(skeleton(), other.skeleton, source.boneMap);
    const std::optional<Clip> bound = binding.bind(other.clips[entry.indexInSource]);
    return bound ? applyRecipe(entry.recipe, *model, *bound).clip : clips[clip];
}

Clip Character::onOwnRig(int clip) const {
    assert(clips.at(clip));
    if (entries[clip].indexInSource < 0 || isBlend(*this, clip)) return clips[clip];
    ClipRecipe recipe = entries[clip].recipe;
    for (auto edit = recipe.begin(); edit != recipe.end(); ++edit) {
        if (auto* inPlace = std::get_if<InPlace>(&*edit)) inPlace->bone.clear();
        // On another rig, another loop may be the best.
        if (const auto* loop = std::get_if<BestLoop>(&*edit); loop && !edit->isOff)
            if (const Result<Cut> range =
                    findBestLoop(*loop, *model, applyRecipe({recipe.begin(), edit}, *model, *entries[clip].input).clip))
                *edit = Trim{*range};
    }
    const Model& own = *sources[sourceOf(clip)].model;
    return applyRecipe(recipe, own, own.clips[entries[clip].indexInSource]).clip;
}

Clip Character::withRootMotion(int clip) const {
    assert(clips.at(clip));
    ClipRecipe recipe = entries[clip].recipe;
    if (!findEdit<InPlace>(recipe)) return clips[clip];
    removeEdits<InPlace>(recipe);
    return applyRecipe(recipe, *model, *entries[clip].input).clip;
}

RetargetQuality Character::retargetQuality(int clip) const {
    assert(clips.at(clip) && sources[sourceOf(clip)].retargeter);
    const ClipEntry& entry = entries[clip];
    const ClipSource& source = sources[entry.source];
    const Clip& bound = (*source.bound)[entry.indexInSource];
    return bound.onSkeleton(authoredModel->skeleton)
        .map([&](const Clip& result) {
            return source.retargeter->measure(source.model->clips[entry.indexInSource], result);
        })
        .value_or(RetargetQuality());
}

int Character::editedNode(int authored) const {
    return reshaping_ && authored != noNode ? reshaping_->nodes[authored] : authored;
}

Findings Character::warningsFor(int source) const {
    assert(source >= 0 && source < std::ssize(sources));
    const ClipSource& file = sources[source];
    if (source == 0 || !file.model) return {};
    if (file.retargeter) return file.retargetFindings;
    Findings warnings = file.retargetFindings;
    append(warnings, file.report.warnings);
    std::ranges::copy_if(diffRigs(*namedModel, *file.model, {skin, file.boneMap}).findings,
                         std::back_inserter(warnings), bendsPose);
    return warnings;
}

std::optional<int> Character::find(const ClipRef& ref) const {
    const auto found = byId_.find(ref.file.empty() ? ClipRef{{}, ref.name} : ref);
    return found == byId_.end() ? std::nullopt : std::optional(found->second);
}

std::string Character::nameOf(const ClipRef& ref) const {
    const std::optional<int> clip = find(ref);
    return clip ? clips[*clip].label() : ref.name;
}

std::optional<int> Character::clipOf(const Finding& finding) const {
    std::optional<int> elsewhere;
    for (int clip = 0; clip < clips.size(); ++clip) {
        if (clips[clip].label() != finding.clip) continue;
        if (sources[sourceOf(clip)].file == finding.file) return clip;
        if (!elsewhere) elsewhere = clip;
    }
    return elsewhere;
}

std::string Character::clipTitle(int clip) const {
    const std::string& name = clips[clip].name();
    if (clips.countNamed(name) == 1 && !isStockClipName(name)) return clips[clip].label();
    if (entries[clip].isSubclip()) return name + " (subclip)";
    const ClipRef ref = refOf(clip);
    const std::string label = ref.occurrence == 0 || name.empty() || name != ref.name
                                  ? clips[clip].label()
                                  : fmt::format("{} #{}", name, ref.occurrence + 1);
    return sources.size() == 1 ? label : fmt::format("{} ({})", label, ref.file.stem().string());
}

std::optional<int> Character::clipNamedLike(std::string_view word) const {
    // Of "2H_Melee_Idle", "Idle_A" and "Idle", the shortest is the plainest.
    const auto rank = [&](int clip) { return std::pair(sourceOf(clip), clips[clip].name().size()); };
    std::optional<int> best;
    for (int clip = 0; clip < clips.size(); ++clip) {
        const bool plays = sources[sourceOf(clip)].report.quality != BindQuality::none;
        if (plays && lowerCase(clips[clip].name()).find(word) != std::string::npos &&
            !namesAnotherPosture(clips[clip].name()) && (!best || rank(clip) < rank(*best)))
            best = clip;
    }
    return best;
}

std::optional<int> Character::defaultClip() const {
    for (const char* word : {"idle", "walk"})
        if (const std::optional<int> clip = clipNamedLike(word)) return clip;
    for (const ClipSource& source : sources)
        if (source.clipCount > 0 && source.report.quality != BindQuality::none) return source.firstClip;
    return clips.empty() ? std::nullopt : std::optional(0);
}

bool isStockClipName(std::string_view name) {
    return name.ends_with("mixamo.com") || name.ends_with("Take 001") || name.ends_with("mixamo.com|Layer0");
}

std::string morphLabel(const Node& node, std::size_t target) {
    return node.morphs[target].name.empty() ? fmt::format("(target {})", target) : node.morphs[target].name;
}

std::string describePlace(const Character& character, const Note& note) {
    std::vector<std::string> parts;
    if (const std::optional<int> clip = character.find(note.clip))
        parts.push_back(fmt::format("{}, frame {:.0f}", character.clipTitle(*clip),
                                    note.time * detectFrameRate(character.authored(*clip))));
    else if (note.clip != ClipRef())
        parts.push_back(note.clip.name + " (no longer there)");
    if (!note.bone.empty()) parts.push_back(note.bone);
    return parts.empty() ? "The character" : fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace rigscope
