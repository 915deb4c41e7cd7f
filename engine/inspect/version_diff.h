#pragma once

#include "engine/anim/pose.h"
#include "engine/core/progress.h"
#include "engine/model/vertex_values.h"

namespace rigscope {

/// One export of a character, with the clips to compare. They must fit its skeleton.
struct Version {
    const Model& model;
    const ClipSet& clips;
};

/// A clip of both versions that moves differently.
struct MotionChange {
    int clip = 0;       ///< Of the newer version, as are all indices here.
    int node = noNode;  ///< The one whose own keys changed most.
    double time = 0;    ///< When they do, in seconds.
    float degrees = 0;  ///< How far that node is rotated then.
    float distance = 0; ///< The furthest that the change moves a vertex or a joint, in metres.
};

/// A bone of both versions that rests elsewhere, relative to its parent.
struct BoneChange {
    int node = noNode;
    float degrees = 0;
    float distance = 0; ///< In metres.
    bool isScaled = false;
    bool isReparented = false;
};

struct MeshChange {
    int instance = 0;
    float distance = 0; ///< In the rest pose, in metres. With other vertices, that between the two surfaces.
    std::vector<std::string> aspects =
        {}; ///< Of "shape", "vertices", "weights", "morph targets", "UVs" and "material".
};

/// What only one version has, and so could not be compared.
struct LoneParts {
    std::vector<std::string> bones = {};
    std::vector<std::string> meshes = {};
    std::vector<std::string> clips = {};
};

/// What changed between two exports. Bones, meshes and clips are paired by name. Each list has the worst first.
struct VersionDiff {
    std::vector<MotionChange> motion = {};
    std::vector<BoneChange> bones = {};
    std::vector<MeshChange> meshes = {};
    LoneParts added = {};
    LoneParts removed = {};
    std::vector<int> olderClips = {}; ///< For each newer clip, its index in the older version, or -1.
    std::vector<int> olderNodes = {};
    /// For each mesh instance, the older one that has the very same vertices in the same order, or -1.
    std::vector<int> olderInstances = {};
    VertexValues restDistances = {};       ///< In metres. 0 on a mesh that is new.
    std::vector<std::string> leftOut = {}; ///< A sentence for whatever could not be compared in full.
};

[[nodiscard]] VersionDiff diffVersions(const Version& older, const Version& newer, const Progress& progress = {});

/// How far each of the newer model's vertices is from where the older has it, in those poses. A mesh with other
/// vertices keeps its distances at rest. `diff` must be that of these models.
[[nodiscard]] VertexValues distancesInPose(const VersionDiff& diff, const Model& older, const Pose& olderPose,
                                           const Model& newer, const Pose& newerPose);

} // namespace rigscope
