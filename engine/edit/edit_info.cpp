#include "engine/edit/edit_info.h"

namespace rigscope {
namespace {

constexpr double anHour = 3600;

// clang-format off
EditInfo about(RenameBones& edit) {
    return {"rename-bones", "Rename Bones", "Gives bones other names. Their motion stays.",
            {{"names", "Names", &edit.names}}};
}
EditInfo about(Repack& /*edit*/) {
    return {"repack", "Merge into One Plain GLB",
            "Delivers the character and all its clips as one uncompressed GLB with one scene."};
}
EditInfo about(RemoveBones& edit) {
    return {"remove-bones", "Remove End and Control Bones", "Removes such bones where they move no vertex.",
            {{"ends", "End bones", &edit.ends}, {"controls", "IK and control bones", &edit.controls},
             {"keep", "Keep", &edit.keep}}};
}
EditInfo about(Rescale& edit) {
    return {"scale", "Set Scale", "Resizes mesh, rig and clips, and leaves no scale on a node.",
            {{"factor", "Factor", &edit.factor, 1e-6, 1e6, "×", 5}}};
}
EditInfo about(ApplyTransforms& /*edit*/) {
    return {"apply-transforms", "Apply Scale and Axes",
            "Bakes the armature's scale and rotation, and the bones' scales, into the data."};
}
EditInfo about(FillWeights& /*edit*/) {
    return {"fill-weights", "Fill Missing Weights", "Gives vertices that no bone moves their neighbours' weights."};
}
EditInfo about(ClearStrayWeights& /*edit*/) {
    return {"clear-stray-weights", "Clear Stray Weights", "Frees vertices from distant bones that pull them."};
}
EditInfo about(NormalizeWeights& /*edit*/) {
    return {"normalize-weights", "Normalize Weights", "Makes each vertex's weights sum to 1, strongest first."};
}
EditInfo about(LimitInfluences& edit) {
    return {"limit-influences", "Limit Influences", "Drops the bones that matter least to each vertex in these clips.",
            {{"most", "Bones for each vertex", &edit.most, 1, 1e6}}};
}
EditInfo about(LiftSkinnedMeshes& /*edit*/) {
    return {"lift-meshes", "Clear Skinned Meshes' Transforms", "Puts skinned meshes at the top, with no transform."};
}
EditInfo about(SkinRigidMeshes& /*edit*/) {
    return {"skin-rigid-meshes", "Skin Rigid Meshes", "Skins each mesh without weights to the bone that moves it."};
}
EditInfo about(IsolateScales& /*edit*/) {
    return {"isolate-scales", "Move Stretch to Leaf Bones",
            "Gives each stretched bone's scale to a bone of its own, so that no child inherits it."};
}
EditInfo about(MergeSkins& /*edit*/) {
    return {"merge-skins", "Merge Skins", "Gives all meshes one skin."};
}
EditInfo about(AddJoints& edit) {
    return {"add-joints", "Make Nodes Joints", "Adds to the skin the nodes between joints, and animated ones above them.",
            {{"names", "Also", &edit.names}}};
}
EditInfo about(AddRoot& edit) {
    return {"add-root", "Add Root Bone", "Puts all bones under one root bone on the ground.", {{"name", "Name", &edit.name}}};
}
EditInfo about(AddArmature& /*edit*/) {
    return {"add-armature", "Add Armature Node", "Gives the root bones a parent node."};
}
EditInfo about(LimitJoints& edit) {
    return {"limit-joints", "Limit Joints", "Takes the joints that matter least out of the skin.",
            {{"most", "Joints", &edit.most, 1, 1e6}, {"drops_weighted", "Also joints with weights", &edit.dropsWeighted}}};
}
EditInfo about(RestToBind& edit) {
    return {"rest-to-bind", "Match Rest and Bind Pose", "Makes the rest pose the pose that the meshes are bound in.",
            {{"rebinds_meshes", "Keep the rest pose, and bind the meshes anew", &edit.rebindsMeshes}}};
}
EditInfo about(OrderJoints& /*edit*/) {
    return {"order-joints", "List Parents First", "Puts each joint after its parent in the skin."};
}
EditInfo about(UniqueNames& edit) {
    return {"unique-names", "Make Names Unique", "Gives every joint a name that no other node has.",
            {{"ignores_punctuation", "Ignore punctuation", &edit.ignoresPunctuation},
             {"significant_bytes", "Bytes that count, or 0", &edit.significantBytes, 0, 1e6}}};
}
EditInfo about(KeyAllBones& /*edit*/) {
    return {"key-all-bones", "Key the Same Bones", "Adds rest-pose keys so that every clip animates the same bones."};
}
EditInfo about(SplitPrimitives& edit) {
    return {"split-primitives", "Split Large Meshes", "Splits meshes into parts that 16-bit indices can address.",
            {{"most_vertices", "Vertices in a part", &edit.mostVertices, 3, 1e9}}};
}

EditInfo about(RenameClip& edit) {
    return {"rename", "Rename Clip", "Gives the clip another name.", {{"name", "Name", &edit.name}}};
}
EditInfo about(Trim& edit) {
    return {"trim", "Trim", "Keeps a range of the clip.",
            {{"start", "From", &edit.range.start, 0, 1e6, " s", 3}, {"end", "To", &edit.range.end, 0, 1e6, " s", 3},
             {"speed", "Speed", &edit.range.speed, 0, 1e6, "×"}, {"wrap", "Plays", &edit.range.wrap}}};
}
EditInfo about(StartAtZero& /*edit*/) {
    return {"start-at-zero", "Start Keys at 0", "Shifts the keys so that the first is at 0."};
}
EditInfo about(TrimEnds& edit) {
    return {"trim-ends", "Trim Idle Ends", "Trims a rest-pose frame at either end, and still frames at the end.",
            {{"rest_frames", "Rest-pose frames", &edit.restFrames}, {"still_tail", "Still frames", &edit.stillTail}}};
}
EditInfo about(BestLoop& edit) {
    return {"best-loop", "Find Best Loop", "Keeps the stretch whose ends are most alike in pose and speed.",
            {{"shortest", "At least", &edit.shortest, 0.05, anHour, " s"},
             {"longest", "At most", &edit.longest, 0.05, anHour, " s"}}};
}
EditInfo about(Reverse& /*edit*/) {
    return {"reverse", "Reverse", "Plays the clip backwards."};
}
EditInfo about(ChangeSpeed& edit) {
    return {"speed", "Change Speed", "Makes the clip faster or slower.", {{"factor", "Speed", &edit.factor, 0.01, 100, "×"}}};
}
EditInfo about(FixSignFlips& edit) {
    return {"fix-sign-flips", "Fix Sign Flips", "Makes the signs of quaternions continuous.",
            {{"cubic_too", "Cubic curves too, which changes their motion", &edit.cubicToo}}};
}
EditInfo about(Mirror& /*edit*/) {
    return {"mirror", "Mirror", "Swaps left and right."};
}
EditInfo about(Smooth& edit) {
    return {"smooth", "Smooth Jitter", "Filters out movements that are much shorter than the window.",
            {{"window", "Window", &edit.window, 0.01, 10, " s"}}};
}
EditInfo about(Reposition& edit) {
    return {"reposition", "Reposition", "Starts the clip at the origin, facing forward and on the floor.",
            {{"at_origin", "Start at the origin", &edit.atOrigin}, {"faces_forward", "Face forward", &edit.facesForward},
             {"on_floor", "Stand on the floor", &edit.onFloor}}};
}
EditInfo about(CloseLoop& edit) {
    return {"close-loop", "Close Loop", "Makes the end meet the start, in pose and in speed.",
            {{"blend", "Blend over", &edit.blend, 0.01, anHour, " s"}}};
}
EditInfo about(LockFeet& edit) {
    return {"lock-feet", "Lock Feet", "Holds planted feet with IK, so that they do not slide.",
            {{"fade", "Fade over", &edit.fade, 0.01, 10, " s"}}};
}
EditInfo about(MoveRootMotion& edit) {
    return {"root-motion", "Move Root Motion to Root Bone", "Moves root motion from the hips to the root bone.",
            {{"with_turning", "With turning", &edit.withTurning}}};
}
EditInfo about(BakeSprings& /*edit*/) {
    return {"bake-springs", "Bake Spring Bones", "Keys the swing of a VRM's hair and clothes, for engines without springs."};
}
EditInfo about(InPlace& edit) {
    return {"in-place", "In Place", "Removes the root motion along the ground.",
            {{"sway", "Sway", &edit.sway, 0, 1}, {"bone", "Bone", &edit.bone},
             {"least_distance", "Least distance", &edit.leastDistance, 0, 1e6, " × height", 3},
             {"with_turning", "Remove turning too", &edit.withTurning}}};
}
EditInfo about(Resample& edit) {
    return {"resample", "Resample", "Puts a key on every frame.", {{"fps", "Rate", &edit.framesPerSecond, 1, 1000, " fps"}}};
}
EditInfo about(PlainKeys& /*edit*/) {
    return {"plain-keys", "Bake to Linear Keys", "Gives the same motion in keys that every engine reads alike."};
}
EditInfo about(ReduceKeys& edit) {
    return {"reduce", "Reduce Keys", "Drops keys, with no vertex further off than the tolerance.",
            {{"tolerance", "Tolerance", &edit.tolerance, 1e-6, 1, " × size", 5},
             {"packs", "Store rotations in 16 bits", &edit.packs}}};
}
// clang-format on

} // namespace

EditInfo infoOf(ModelEdit& edit) {
    return std::visit([](auto& kind) { return about(kind); }, edit);
}

EditInfo infoOf(ClipEdit& edit) {
    return std::visit([](auto& kind) { return about(kind); }, edit);
}

std::string_view titleOf(ModelEdit edit) {
    return infoOf(edit).title;
}

std::string_view titleOf(ClipEdit edit) {
    return infoOf(edit).title;
}

} // namespace rigscope
