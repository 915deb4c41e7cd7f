#include "engine/capture/finding_picture.h"

#include "engine/capture/portrait.h"
#include "engine/edit/rename_bones.h"
#include "engine/inspect/diff.h"
#include "engine/scene/engine_picture.h"
#include "engine/scene/pose_evaluator.h"
#include "engine/view/skeleton_overlay.h"

namespace rigscope {
namespace {

std::optional<Frame> composeBothBindings(const Scene& scene, const ClipSource& source) {
    const Character& character = *scene.character;
    if (!source.model || source.clipCount == 0) return {};
    std::vector<int> wrong;
    const RigDiff diff = diffRigs(*character.model, *source.model, {character.skin, source.boneMap});
    wrong.reserve(diff.misdriven.size());
    for (const int index : diff.misdriven) wrong.push_back(diff.characterJoints[index].node);

    Frame frame{.ground = groundOf(scene)};
    const glm::vec3 apart = facingCamera(character).axes()[0] * frame.ground.radius * 0.25F;
    for (const bool byIndex : {false, true}) {
        const Pose pose = tellingPose(character, byIndex ? character.boundAsInEngine(source.firstClip, true)
                                                         : character.clips[source.firstClip]);
        const std::size_t figure = addCharacter(frame, scene, pose, toMatrix({byIndex ? apart : -apart}));
        addSkeleton(frame.overlay, character, pose, frame.figures[figure].world,
                    {.wrong = byIndex ? std::span(wrong) : std::span<int>()});
    }
    return frame;
}

std::optional<Frame> composeInEngine(const Scene& scene, const Finding& finding) {
    const Character& character = *scene.character;
    const EngineProfiles profiles(userProfileFolder());
    const Result<EngineProfile> engine = profiles.find(engineAsChosen(scene.workspace, profiles, finding.engine));
    const std::optional<int> clip = character.clipOf(finding);
    if (!engine || !clip) return {};
    const auto player = engines::EngineModel(*engine, character.model).play(deliveryOf(character, *clip));
    if (!player) return {};
    const EnginePose shown = enginePoseAt(character, *player, &character.clips[*clip], finding.time.value_or(0));
    Frame frame = composeFrame(scene, shown.authored);
    addEngineFigure(frame, scene, shown, besideOffset(scene, facingCamera(character)));
    return frame;
}

} // namespace

std::optional<Frame> composeFinding(const Scene& scene, const Finding& finding) {
    const Character& character = *scene.character;
    if (std::optional<Frame> frame = finding.distance ? composeInEngine(scene, finding) : std::nullopt) return frame;
    if (const auto source = std::ranges::find(character.sources, finding.file, &ClipSource::file);
        finding.id == "joint-order" && source != character.sources.end())
        return composeBothBindings(scene, *source);

    const int node = finding.bone.empty() ? noNode : character.skeleton().find(finding.bone).value_or(noNode);
    const bool lightsVertices = !finding.vertices.empty() && finding.file == character.model->file;
    if (node == noNode && !lightsVertices) return {};
    SceneMotion motion{.posedByHand = false};
    if (const std::optional<int> clip = character.clipOf(finding)) motion.clip = character.clips[*clip];
    const Pose pose = poseAt(scene, motion, finding.time.value_or(0));
    Frame frame = composePortrait(scene, pose);
    if (lightsVertices)
        frame.figures[0].paint = std::make_shared<VertexPaint>(paintVertices(*character.model, finding.vertices));
    else
        frame.figures[0].paint = std::make_shared<VertexPaint>(
            paintWeights(*character.model, std::array{node}, VertexPaint::Style::highlight));
    addSkeleton(frame.overlay, character, pose, frame.figures[0].world, {.allBones = false, .selected = node});
    return frame;
}

Frame composeNote(const Scene& scene, const Note& note) {
    const Character& character = *scene.character;
    SceneMotion motion;
    if (const std::optional<int> clip = character.find(note.clip)) motion.clip = character.clips[*clip];
    const Pose pose = poseAt(scene, motion, note.time);
    Frame frame = composePortrait(scene, pose);
    if (const std::optional<int> node =
            note.bone.empty() ? std::nullopt : findLabelled(character.skeleton(), note.bone))
        addSkeleton(frame.overlay, character, pose, frame.figures[0].world, {.allBones = false, .selected = *node});
    return frame;
}

} // namespace rigscope
