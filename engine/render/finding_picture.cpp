#include "engine/render/finding_picture.h"

#include "engine/inspect/diff.h"
#include "engine/render/portrait.h"
#include "engine/scene/skeleton_overlay.h"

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
    const glm::vec3 apart = Camera().axes()[0] * frame.ground.radius * 0.25F;
    for (const bool byIndex : {false, true}) {
        const Pose pose = tellingPose(character, byIndex ? character.boundByIndex(source.firstClip)
                                                         : character.clips[source.firstClip]);
        const std::size_t figure = addCharacter(frame, scene, pose, toMatrix({byIndex ? apart : -apart}));
        addSkeleton(frame.overlay, character, pose, frame.figures[figure].world,
                    {.wrong = byIndex ? std::span(wrong) : std::span<int>()});
    }
    return frame;
}

} // namespace

std::optional<Frame> composeFinding(const Scene& scene, const Finding& finding) {
    const Character& character = *scene.character;
    if (const auto source = std::ranges::find(character.sources, finding.file, &ClipSource::file);
        finding.id == "joint-order" && source != character.sources.end())
        return composeBothBindings(scene, *source);

    const int node = finding.bone.empty() ? noNode : character.skeleton().find(finding.bone).value_or(noNode);
    const bool lightsVertices = !finding.vertices.empty() && finding.file == character.model->file;
    if (node == noNode && !lightsVertices) return {};
    Pose pose;
    evaluatePose(
        character.skeleton(),
        character.clips.at(finding.clip.empty() ? -1 : character.find({finding.file, finding.clip}).value_or(-1)),
        finding.time.value_or(0), pose);
    Frame frame = composePortrait(scene, pose);
    if (lightsVertices)
        frame.figures[0].paint = std::make_shared<VertexPaint>(paintVertices(*character.model, finding.vertices));
    else
        frame.figures[0].paint = std::make_shared<VertexPaint>(
            paintWeights(*character.model, std::array{node}, VertexPaint::Style::highlight));
    addSkeleton(frame.overlay, character, pose, frame.figures[0].world, {.allBones = false, .selected = node});
    return frame;
}

} // namespace rigscope
