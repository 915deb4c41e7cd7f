#include "widgets/modes/retarget/retarget_stage.h"

#include "engine/rig/ik.h"
#include "engine/view/colors.h"
#include "engine/view/picking.h"
#include "engine/view/skeleton_overlay.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

/// Beside a character with short legs, a source with legs of that length is too small to compare. It grows where it
/// stands.
glm::mat4 enlarged(const glm::mat4& placement, const CharacterRig& rig, const Pose& pose, const Bounds& character) {
    Bounds placed;
    placed.add(rig.restBounds, placement);
    const float factor = 0.7F * (character.max.y - character.min.y) / (placed.max.y - placed.min.y);
    if (!std::isfinite(factor) || factor <= 1 || rig.joints.empty()) return placement;
    glm::vec3 sum(0);
    for (const int joint : rig.joints) sum += originOf(placement * pose.model[joint]);
    const glm::vec3 spot = sum * glm::vec3(1, 0, 1) / static_cast<float>(rig.joints.size());
    return toMatrix({.translation = spot - factor * spot, .scale = glm::vec3(factor)}) * placement;
}

} // namespace

namespace {

/// A pose of the character as authored, which is what the retargeter knows, on its rig as edited.
Pose onEditedRig(const Character& character, const Pose& authored) {
    if (!character.model->isRepacked) return authored;
    Pose bind;
    Pose editedBind;
    evaluateBindPose(character.authoredModel->skeleton, bind);
    evaluateBindPose(character.skeleton(), editedBind);
    Pose pose = editedBind;
    const auto rotationIn = [](const Pose& of, int node) { return decompose(of.model[node]).rotation; };
    for (int node = 0; node < std::ssize(bind.model); ++node)
        if (const int edited = character.editedNode(node); edited != noNode && character.isBone[edited])
            orientNode(character.skeleton(), edited,
                       rotationIn(authored, node) * glm::conjugate(rotationIn(bind, node)) *
                           rotationIn(editedBind, edited),
                       1, pose);
    return pose;
}

} // namespace

RetargetStage::RetargetStage(Editor& edited) : Stage(edited), state_(modeState<RetargetState>(edited)) {
    connect(&editor.comparison, &Comparison::changed, this, &RetargetStage::followSource);
    for (const auto signal : {&Playback::clipChanged, &Playback::clipEdited})
        connect(&editor.playback, signal, this, [this] { sourceClip_.reset(); });
    connect(&editor.selection, &Selection::nodeChanged, this, [this] { lastClicked_ = RigOf::character; });
    connect(&state_, &RetargetState::changed, this, [this, showedReference = false]() mutable {
        emit changed();
        if (assignChanges(showedReference, state_.values().showsReference)) emit resized();
    });
}

void RetargetStage::followSource() {
    sourceClip_.reset();
    if (!assignChanges(sourceModel_, modelOf(editor, RigOf::source))) return;
    sourceRig_.reset();
    state_.set(&RetargetState::Values::sourceBone, std::nullopt);
}

const Retargeter* RetargetStage::referenceShown() const {
    const ClipSource* source = editor.comparison.other();
    return source && state_.values().showsReference ? source->retargeter.get() : nullptr;
}

Pose RetargetStage::sourcePose(const ClipSource& source) {
    if (const Retargeter* retargeter = referenceShown()) return retargeter->sourceReference().pose;
    const std::optional<int> clip = editor.playback.clipIndex();
    const bool plays = editor.view.options().pose == PoseKind::animated && clip &&
                       editor.character().sourceOf(*clip) == editor.comparison.otherIndex();
    if (plays && !sourceClip_) sourceClip_ = editor.character().onOwnRig(*clip);
    Pose pose;
    evaluatePose(source.model->skeleton, plays && sourceClip_ ? &*sourceClip_ : nullptr, editor.playback.time(), pose);
    return pose;
}

/// With legs as long as the character's, and on its spot.
glm::mat4 RetargetStage::sourcePlacement(const ClipSource& source) const {
    if (source.retargeter) {
        const bool follows = !referenceShown() && editor.workspace().motion.rootMode == RootMode::travelling &&
                             !editor.motion.isInPlace();
        const Rescale* resized = findEdit<Rescale>(editor.character().modelRecipe);
        return toMatrix({.translation = follows ? -editor.motion.travel(editor.playback.time()) : glm::vec3(0),
                         .scale = glm::vec3(resized ? resized->factor : 1)}) *
               source.retargeter->sourceToTarget();
    }
    const Bounds& own = editor.character().restBounds;
    const Bounds other = sourceRig_ ? sourceRig_->restBounds : own;
    const float scale = other.radius() > 0 && own.radius() > 0 ? own.radius() / other.radius() : 1;
    return toMatrix({.translation = own.center() - scale * other.center(), .scale = glm::vec3(scale)});
}

Picture RetargetStage::compose() {
    const ClipSource* source = editor.comparison.other();
    if (!source) return Stage::compose();
    if (!sourceRig_ || sourceRig_->model != source->model) sourceRig_.emplace(source->model);
    const CharacterRig& rig = *sourceRig_;
    const RetargetState::Values& values = state_.values();
    const Retargeter* reference = referenceShown();
    const Pose pose = reference ? onEditedRig(editor.character(), reference->targetReference().pose) : editor.pose();
    Picture picture = plainPicture(pose);
    picture.showsSkeleton |= reference || values.isPicking;

    // Apart across the view, so that from no side one hides the other.
    Frame& frame = picture.frame;
    const glm::vec3 apart = editor.view.camera().axes()[0] * frame.ground.radius * (reference ? 0.32F : 0.22F);
    frame = {.overlay = {.throughMeshes = frame.overlay.throughMeshes}, .ground = frame.ground};
    addCharacter(frame, editor.document.scene(), pose, toMatrix({apart}));
    addBones(picture, 0);
    const Pose ownPose = sourcePose(*source);
    sourceWorld_ = toMatrix({-apart}) * toMatrix(editor.workspace().placement) *
                   enlarged(sourcePlacement(*source), rig, ownPose, editor.character().restBounds);
    const Figure& other = frame.figures.emplace_back(Figure{source->model, ownPose, sourceWorld_});
    addSkeleton(frame.overlay, rig, other.pose, sourceWorld_,
                {picture.showsSkeleton || source->model->instances.empty(), editor.view.options().jointAxes,
                 values.sourceBone.value_or(noNode)});
    for (const int joint : rig.joints) picture.alsoInView.add(originOf(sourceWorld_ * other.pose.model[joint]));
    frame.bounds.add(rig.quickBounds.of(other.pose), sourceWorld_);

    const glm::vec3 middle = picture.alsoInView.center();
    const glm::vec3 underSource(middle.x, frame.ground.center.y, middle.z);
    picture.captions.push_back({fileNameOf(source->file), colors::middle, underSource});
    picture.captions.push_back(
        {source->retargeter ? "Retargeted" : "Bound by name", colors::middle, underSource + 2.F * apart});
    if (reference) picture.captions.push_back({"Reference poses", colors::selected});
    if (values.isPicking)
        picture.captions.push_back({QString("%1: click its bone on the %2")
                                        .arg(qs(describe(values.slot.role)),
                                             values.slot.rig == RigOf::source ? "left figure" : "right figure"),
                                    colors::selected});
    characterWorld_ = frame.figures[0].world;
    return picture;
}

bool RetargetStage::click(const Picture& picture, const Projection& view, glm::vec2 pixel) {
    if (!sourceRig_ || picture.frame.figures.back().model != sourceRig_->model) return false;
    const Figure& figure = picture.frame.figures.back();
    std::optional<int> bone = pickBone(*sourceRig_, figure, view, pixel);
    if (const std::optional<SurfaceHit> hit = bone ? std::nullopt : pickSurface(figure, view.rayThrough(pixel)))
        bone = hit->node;
    lastClicked_ = bone ? RigOf::source : RigOf::character;
    const RetargetState::Values values = state_.values();
    if (!bone) {
        // So that the bone that is selected already can be picked too.
        if (values.isPicking) editor.selection.selectNode({});
        emit changed();
        return false;
    }
    state_.set(&RetargetState::Values::sourceBone, bone);
    if (values.isPicking && values.slot.rig == RigOf::source)
        assignRole(editor, values.slot, sourceRig_->skeleton().label(*bone));
    emit changed();
    return true;
}

std::optional<GizmoTarget> RetargetStage::gizmoTarget(const Pose& /*pose*/) const {
    const Retargeter* retargeter = referenceShown();
    const bool isSource = lastClicked_ == RigOf::source;
    const std::optional<int> node = isSource ? state_.values().sourceBone : editor.selection.node();
    const ClipSource* source = editor.comparison.other();
    if (!source || !retargeter || retargeter->method() != RetargetMethod::humanoid || !node) return {};
    const std::string bone = modelOf(editor, lastClicked_)->skeleton.label(*node);
    const RetargetSide& side = isSource ? source->setup.retargeting.source : editor.character().side;
    const Transform correction{.rotation =
                                   side.corrections.contains(bone) ? side.corrections.at(bone) : Transform().rotation};
    const Pose pose = isSource ? retargeter->sourceReference().pose
                               : onEditedRig(editor.character(), retargeter->targetReference().pose);
    return GizmoTarget{(isSource ? sourceWorld_ : characterWorld_) * pose.model[*node] *
                           glm::inverse(toMatrix(correction)),
                       correction,
                       [this, bone, rig = lastClicked_](const Transform& rotated) {
                           editor.document.edit("Correct Reference Pose", [&](Workspace& workspace) {
                               RetargetSide* edited = sideOf(workspace, editor, rig);
                               if (edited) edited->corrections[bone] = rotated.rotation;
                               if (edited && rotated == Transform()) edited->corrections.erase(bone);
                           });
                       },
                       GizmoTool::rotate};
}

} // namespace rigscope
