#include "engine/scene/fixing.h"

#include "engine/core/text.h"
#include "engine/scene/edit_distance.h"
#include "engine/scene/skipped_edits.h"
#include "engine/workspace/workspace_edits.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Returns the titles of the clips that got an edit.
std::vector<std::string> addClipEdits(const Character& character, const Fix& fix, Workspace& workspace) {
    std::vector<std::string> titles;

    for (int clip = 0; !fix.ofClips.empty() && clip < character.clips.size(); ++clip) {
        const Clip& old = character.clips[clip];
        if (fix.clip ? fix.clip != character.refOf(clip)
                     : applyRecipe(fix.ofClips, *character.model, old).clip.sharesCurvesWith(old))
            continue;
        titles.push_back(character.clipTitle(clip));
        changeRecipe(workspace, character.refOf(clip), [&](ClipRecipe& recipe) {
            for (const ClipEdit& edit : fix.ofClips) addEdit(recipe, edit);
        });
    }
    return titles;
}

/// Where a bone has lost its scale, a grip takes it over, so that the prop stays as it is.
void keepPropsInPlace(const Character& before, const Character& after, Workspace& workspace) {
    for (Attachment& attachment : workspace.attachments) {
        const std::optional<glm::mat4> was = modelTransform(before.skeleton(), before.rest, attachment.bone);
        const std::optional<glm::mat4> now = modelTransform(after.skeleton(), after.rest, attachment.bone);
        if (!was || !now || glm::distance(decompose(*was).scale, decompose(*now).scale) < 1e-4F) continue;
        const Transform grip = decompose(glm::inverse(*now) * *was * toMatrix(attachment.grip));
        // A prop that was the wrong size only through the bone is what the fix is for.
        if (isFinite(grip))
            attachment.grip = {grip.translation, grip.rotation,
                               attachment.grip.scale == glm::vec3(1) ? glm::vec3(1) : grip.scale};
    }
}

using Candidate = std::pair<std::string, Fix>;

std::vector<Candidate> candidatesIn(const FixedScene& state, std::span<const EngineProfile> engines,
                                    const FixRequest& request) {
    std::vector<Candidate> candidates;
    for (const Finding& finding : state.report.findings) {
        if (state.scene.workspace.isMuted(finding) || (request.errorsOnly && finding.severity != Severity::error))
            continue;
        const bool isAsked = request.also.contains(finding.id);
        for (Fix& fix : fixesFor(state.scene, engines, finding))
            if (isAsked || fix.effect != Fix::Effect::changesLook) {
                if (isAsked && fix.effect == Fix::Effect::keepsLook) fix.effect = Fix::Effect::meetsNeed;
                candidates.emplace_back(finding.id, std::move(fix));
            }
    }
    if (!request.errorsOnly) std::ranges::move(routineFixes(*state.scene.character), back_inserter(candidates));
    return candidates;
}

} // namespace

Result<FixedScene> applyFix(const Scene& scene, const std::string& id, const Fix& fix) {

    const Character& before = *scene.character;
    Workspace workspace = scene.workspace;
    if (fix.ofBinding) fix.ofBinding(workspace);
    for (const ModelEdit& edit : fix.ofModel)
        changeRecipe(workspace, [&](ModelRecipe& recipe) { addEdit(recipe, edit); });
    const std::vector<std::string> clips = addClipEdits(before, fix, workspace);

    FixedScene fixed{scene.with(workspace)};
    const Character& after = *fixed.scene.character;
    if (const Result<> made = checkNoNewFault(before, after); !made) return errorOf(made);
    // Every edit repacks the model, but only one is there for that.
    const bool repacks = !before.model->isRepacked && std::ranges::count(fix.ofModel, ModelEdit(Repack())) > 0;
    // Chosen as a tool, the scale is there to be adjusted.
    const bool isStartingPoint = id.empty() && findEdit<Rescale>(fix.ofModel) != nullptr;
    if (!repacks && !isStartingPoint && areAlike(before, after))
        return tl::unexpected(Error{"it would change nothing", {}, ErrorKind::nothingToDo});
    const float distance = distanceBetween(before, after);
    if (fix.effect == Fix::Effect::keepsLook && !(distance <= fix.tolerance * engines::sizeOf(*before.model)))
        return tl::unexpected(
            Error{fmt::format("it would move a vertex by {:.3g} m", distance), {}, ErrorKind::changesLook});
    if (std::ranges::count(fix.ofModel, ModelEdit(ApplyTransforms())) > 0)
        keepPropsInPlace(before, after, fixed.scene.workspace);
    fixed.applied = {{id, fix.title + (clips.empty() ? "" : " in " + quotedList(clips)), distance}};
    return fixed;
}

FixedScene fixScene(const Scene& scene, const EngineProfiles& profiles, const FixRequest& request,
                    const Progress& progress) {
    // One fault can hide another, so it takes a few rounds.
    constexpr int mostRounds = 16;
    FixedScene state{scene};
    const std::vector<EngineProfile> engines = enginesOf(scene.workspace, profiles);
    std::set<std::tuple<std::string, std::optional<ClipRef>>> refused;
    for (int round = 0;; ++round) {
        state.report = reportScene(state.scene, profiles, {progress.stop});
        if (round == mostRounds || !progress.proceed(1 - 1 / (1 + static_cast<float>(round)))) return state;
        std::set<std::tuple<std::string, std::optional<ClipRef>>> settled;
        for (const auto& [id, fix] : candidatesIn(state, engines, request)) {
            // Of a finding's fixes, the first that can be made is enough.
            if (refused.contains({fix.title, fix.clip}) || settled.contains({id, fix.clip}) ||
                progress.stop.stop_requested())
                continue;
            Result<FixedScene> fixed = applyFix(state.scene, id, fix);
            if (fixed) {
                state.scene = std::move(fixed->scene);
                state.applied.push_back(std::move(fixed->applied.front()));
                settled.emplace(id, fix.clip);
            } else if (fixed.error().kind != ErrorKind::nothingToDo) {
                refused.emplace(fix.title, fix.clip);
                state.refused.push_back(fmt::format("{} was not applied: {}.", fix.title, fixed.error().cause));
            }
        }
        if (settled.empty()) return state;
    }
}

FixedScene fixForEngine(const Scene& scene, const EngineProfiles& profiles, const std::string& engine,
                        const Progress& progress) {
    Workspace workspace = scene.workspace;
    workspace.engines = {engine};
    FixedScene fixed = fixScene(scene.with(workspace), profiles, {.errorsOnly = true}, progress);
    std::vector<std::string>& engines = fixed.scene.workspace.engines = scene.workspace.engines;
    if (std::ranges::count(engines, engine) == 0) engines.push_back(engine);
    return fixed;
}

} // namespace rigscope
