#pragma once

#include "engine/anim/pose.h"
#include "engine/inspect/check.h"
#include "engine/inspect/engines/naming.h"

/// The checks within one file. Each is a function that reports the findings of one id.
namespace rigscope::checks {

struct Subject {
    Subject(const Model& checked, const CheckOptions& checkOptions);

    const Model& model;
    const CheckOptions& options;
    const Skeleton& skeleton = model.skeleton;
    const Thresholds& thresholds = options.thresholds;
    Pose rest = restPose(skeleton);
    std::vector<bool> isBone = boneNodes(model);
    float height;                         ///< The skeleton's, at rest.
    std::vector<engines::Naming> namings; ///< For each of the engines.
};

Findings missingBone(const Subject& subject);
Findings duplicateName(const Subject& subject);
Findings sidesSwapped(const Subject& subject);

Findings unweightedVertex(const Subject& subject);
Findings strayWeight(const Subject& subject);
Findings weightSum(const Subject& subject);
Findings tooManyInfluences(const Subject& subject);

Findings tooManyJoints(const Subject& subject);
Findings jointBeforeParent(const Subject& subject);
Findings extraSkins(const Subject& subject);
Findings skinMismatch(const Subject& subject);
Findings jointsOutsideScene(const Subject& subject);

Findings socketScale(const Subject& subject);
Findings armatureScale(const Subject& subject);
Findings zeroScale(const Subject& subject);
Findings negativeScale(const Subject& subject);
Findings nonUniformScale(const Subject& subject);
Findings bindDiffersFromRest(const Subject& subject);

Findings unevenCoverage(const Subject& subject);

Findings lateFirstKey(const Subject& subject, const Clip& clip);
Findings negativeKeyTime(const Subject& subject, const Clip& clip);
Findings restPoseFrame(const Subject& subject, const Clip& clip);
Findings stillFrames(const Subject& subject, const Clip& clip);
Findings rotationPop(const Subject& subject, const Clip& clip);
Findings signFlip(const Subject& subject, const Clip& clip);
Findings droppedChannel(const Subject& subject, const Clip& clip);

Findings loopSeam(const Subject& subject, const Clip& clip);
Findings rootMotion(const Subject& subject, const Clip& clip);
Findings footSlide(const Subject& subject, const Clip& clip);

} // namespace rigscope::checks
