#pragma once

#include "engine/edit/edit_info.h"
#include "engine/workspace/workspace.h"
#include "engine/workspace/workspace_archive.h"

namespace rigscope {

/// Each list of fields serves for both reading and writing. docs/workspace-format.md describes them.

void fields(auto& archive, Transform& transform) {
    archive("translation", transform.translation)("rotation", transform.rotation)("scale", transform.scale);
}

void fields(auto& archive, Camera& camera) {
    archive("target", camera.target)("yaw", camera.yaw)("pitch", camera.pitch)("distance", camera.distance)(
        "orthographic", camera.orthographic);
    archive.require(camera.distance > 0, "the distance must be above 0");
}

constexpr std::array<std::string_view, 5> enumNames(ReferenceKind /*unused*/) {
    return {"automatic", "bind", "rest", "clip", "motion"};
}

void fields(auto& archive, RetargetSide& side) {
    archive("roles", side.roles)("corrections", side.corrections);
    archive.unlessUsual("reference", side.reference);
}

void fields(auto& archive, ChainPair& chain) {
    archive("source_first", chain.sourceFirst)("source_last", chain.sourceLast);
    archive("target_first", chain.targetFirst)("target_last", chain.targetLast);
}

void fields(auto& archive, Retargeting& retargeting) {
    archive("source", retargeting.source)("chains", retargeting.chains);
    archive("plant_feet", retargeting.options.plantFeet)("rotations_only", retargeting.options.rotationsOnly);
    archive("hands_together", retargeting.options.handsTogether)("arms_clear", retargeting.options.armsClear);
}

void fields(auto& archive, ClipFile& clipFile) {
    archive("file", clipFile.file)("bone_map", clipFile.boneMap);
    archive.unlessUsual("retarget", clipFile.retargets);
    archive.unlessUsual("retargeting", clipFile.retargeting);
    archive.require(!clipFile.file.empty(), "it names no file");
}

void fields(auto& archive, ClipRef& clip) {
    archive("file", clip.file)("name", clip.name)("occurrence", clip.occurrence);
}

void fields(auto& archive, Attachment& attachment) {
    archive("bone", attachment.bone)("file", attachment.file)("grip", attachment.grip)("second_hand",
                                                                                       attachment.secondHand);
    archive.unlessUsual("name", attachment.name);
}

void fields(auto& archive, MutedFinding& muted) {
    archive("id", muted.id)("file", muted.file)("bone", muted.bone)("clip", muted.clip);
}

constexpr std::array<std::string_view, 3> enumNames(Wrap /*unused*/) {
    return {"once", "loop", "pingpong"};
}
constexpr std::array<std::string_view, 4> enumNames(Easing /*unused*/) {
    return {"linear", "smooth", "ease-in", "ease-out"};
}
constexpr std::array<std::string_view, 5> enumNames(BlendKind /*unused*/) {
    return {"transition", "mix", "1d", "2d", "layers"};
}
constexpr std::array<std::string_view, 3> enumNames(RootMode /*unused*/) {
    return {"authored", "in-place", "travelling"};
}

void fields(auto& archive, Sequence& sequence) {
    archive("name", sequence.name)("clip", sequence.clip)("first_frame", sequence.firstFrame)("last_frame",
                                                                                              sequence.lastFrame);
    archive("frame_rate", sequence.frameRate)("speed", sequence.speed)("wrap", sequence.wrap)("blend", sequence.blend);
    archive.unlessUsual("range_of_motion", sequence.isRangeOfMotion);
}

void fields(auto& archive, EventMarker& event) {
    archive("name", event.name)("clip", event.clip)("time", event.time);
}

void fields(auto& archive, LoopRange& range) {
    archive("clip", range.clip)("start", range.start)("end", range.end);
}

void fields(auto& archive, Transition& transition) {
    archive("start", transition.start)("length", transition.length)("easing", transition.easing)(
        "match_phases", transition.matchPhases);
}

void fields(auto& archive, BlendPoint& point) {
    archive("clip", point.clip)("position", point.position);
}

void fields(auto& archive, BlendSpace& space) {
    archive("points", space.points)("position", space.position);
}

void fields(auto& archive, BlendLayer& layer) {
    archive("clip", layer.clip)("weight", layer.weight)("additive", layer.additive)("masked_out", layer.maskedOut);
}

void fields(auto& archive, BlendSetup& blend) {
    archive("kind", blend.kind)("a", blend.a)("b", blend.b)("transition", blend.transition)("ghosts", blend.ghosts);
    archive("mix_weight", blend.mixWeight)("space_1d", blend.line)("space_2d", blend.plane)("layers", blend.layers);
}

void fields(auto& archive, MotionView& motion) {
    archive("trails", motion.trails)("onion_skins", motion.onionSkins)("root_mode", motion.rootMode)("root_bone",
                                                                                                     motion.rootBone);
    archive("show_path", motion.showPath)("scroll_floor", motion.scrollFloor)("show_contacts", motion.showContacts);
}

constexpr std::array<std::string_view, 4> enumNames(CrowdTechnique /*unused*/) {
    return {"cpu", "single", "instanced", "gpu"};
}

void fields(auto& archive, MaterialOverride& material) {
    archive("whole_model", material.wholeModel)("meshes", material.meshes)("color", material.color);
    archive("metallic", material.metallic)("roughness", material.roughness);
}

void fields(auto& archive, CrowdSetup& crowd) {
    archive("count", crowd.count)("spacing", crowd.spacing)("clips", crowd.clips)("speed_spread", crowd.speedSpread);
    archive("crossfade_share", crowd.crossfadeShare)("varied", crowd.varied)("attachments", crowd.attachments);
    archive("threads", crowd.threads)("fast_poses", crowd.fastPoses)("technique", crowd.drawing.technique);
    archive("detail_levels", crowd.drawing.detailLevels)("culling", crowd.drawing.culling);
    archive.unlessUsual("impostors", crowd.drawing.impostors, true);
    archive.unlessUsual("material", crowd.material);
    archive.require(crowd.count >= 1 && crowd.count <= CrowdSetup::mostInstances,
                    "the count must be from 1 to 1000000");
    archive.require(crowd.spacing > 0 && crowd.spacing <= 100, "the spacing must be above 0 and at most 100");
    archive.require(std::abs(crowd.speedSpread) <= 1, "the speed spread must be at most 1");
}

void fields(auto& archive, Thresholds& thresholds) {
    for (const ThresholdField& field : thresholdFields()) {
        archive.unlessUsual(std::string(field.name), thresholds.*field.value, Thresholds().*field.value);
        archive.require(thresholds.*field.value >= 0, "a threshold is below 0");
    }
}

template <typename... Kinds>
void fields(auto& archive, Edit<Kinds...>& edit) {
    std::string kind(infoOf(edit).kind); // NOLINT(misc-const-correctness): an archive that reads changes it.
    archive.requiredText("kind", kind);
    if (kind != infoOf(edit).kind) {
        std::vector<Edit<Kinds...>> all = {Kinds()...};
        const auto known = std::ranges::find(all, kind, [](Edit<Kinds...>& one) { return infoOf(one).kind; });
        archive.require(known != all.end(), "this is none of the known kinds");
        edit = *known;
    }
    archive.unlessUsual("off", edit.isOff);
    for (const EditSetting& setting : infoOf(edit).settings)
        std::visit(
            [&]<typename Value>(Value* value) {
                archive(std::string(setting.key), *value);
                // A number is kept as a float, and so is its limit here.
                if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>)
                    archive.require(
                        *value >= static_cast<float>(setting.least) && *value <= setting.most,
                        fmt::format("the {} must be from {} to {}", setting.key, setting.least, setting.most).c_str());
            },
            setting.value);
}

void fields(auto& archive, EditedModel& edited) {
    archive("file", edited.file)("edits", edited.edits);
}

void fields(auto& archive, EditedClip& edited) {
    archive("clip", edited.clip)("edits", edited.edits);
}

void fields(auto& archive, ExportSetup& setup) {
    archive("visible_only", setup.visibleOnly)("with_props", setup.withProps)("animation_only", setup.animationOnly);
    archive("sockets_as_joints", setup.socketsAsJoints)("split", setup.split)("max_texture", setup.largestTexture);
}

constexpr std::array<std::string_view, 3> enumNames(Mark /*unused*/) {
    return {"none", "ok", "redo"};
}

void fields(auto& archive, ClipMark& mark) {
    archive("clip", mark.clip)("mark", mark.mark);
}

void fields(auto& archive, Note& note) {
    archive("text", note.text).unlessUsual("clip", note.clip);
    archive("time", note.time).unlessUsual("bone", note.bone);
    archive("camera", note.camera);
}

void fields(auto& archive, Review& review) {
    archive("marks", review.marks)("notes", review.notes)("older_version", review.olderVersion);
}

void fields(auto& archive, Budget& budget) {
    for (const BudgetField& field : budgetFields()) archive.unlessUsual(std::string(field.name), budget.*field.value);
}

void fields(auto& archive, Workspace& workspace) {
    archive("character", workspace.character)("skin", workspace.skin)("placement", workspace.placement);
    archive("hidden_meshes", workspace.hiddenMeshes)("morph_weights", workspace.morphWeights);
    archive("clip_files", workspace.clipFiles)("attachments", workspace.attachments);
    archive("required_bones", workspace.requiredBones)("engines", workspace.engines);
    archive("muted", workspace.muted)("thresholds", workspace.thresholds);
    archive("camera", workspace.camera)("clip", workspace.clip);
    archive("sequences", workspace.sequences)("events", workspace.events)("loop_range", workspace.loopRange);
    archive.unlessUsual("blend", workspace.blend);
    archive.unlessUsual("motion", workspace.motion);
    archive("posed_bones", workspace.posedBones);
    archive.unlessUsual("crowd", workspace.crowd);
    archive("model_edits", workspace.modelEdits)("clip_edits", workspace.clipEdits);
    archive("character_rig", workspace.characterSide)("look_at", workspace.lookAt);
    archive.unlessUsual("export", workspace.exportSetup);
    archive("review", workspace.review)("budget", workspace.budget)("muted_kinds", workspace.mutedKinds);
    archive("hidden_bones", workspace.hiddenBones)("texture_files", workspace.textureFiles);
    archive.unlessUsual("variant", workspace.variant);
    archive("expressions", workspace.expressions)("gaze", workspace.gaze);
    archive.require(!workspace.character.empty(), "it names no character");
}

} // namespace rigscope
