#pragma once

#include "engine/inspect/diff.h"
#include "engine/inspect/rig_pair.h"

/// The checks between two files. Each adds its findings to `out`.
namespace rigscope {

/// unbound-track and ambiguous-name. Returns whether an engine that compares names exactly drives the right bones.
bool checkNames(const RigPair& pair, Findings& out);

/// parent-differs and path-differs. Returns whether the paired joints have equal paths.
bool checkHierarchy(const RigPair& pair, const DiffOptions& options, Findings& out);

/// up-axis, rest-rotation, rest-direction, unit-scale and proportions.
void checkRestPose(const RigPair& pair, const Thresholds& thresholds, Findings& out);

} // namespace rigscope
