#pragma once

#include "engine/inspect/version_diff.h"

/// The parts of diffVersions. Each needs VersionDiff::olderNodes.
namespace rigscope::versions {

/// Lengths under this share of the skeleton's height, and angles under ten times it in radians, are rounding.
constexpr float roundingShare = 1e-4F;

/// For each of `newer`, the index in `older` of the same name, or -1. Equal names pair in their order.
[[nodiscard]] std::vector<int> pairByName(std::span<const std::string> older, std::span<const std::string> newer,
                                          std::vector<std::string>& removed, std::vector<std::string>& added);

[[nodiscard]] std::vector<std::string> clipLabels(const ClipSet& clips);

void diffMotion(const Version& older, const Version& newer, VersionDiff& diff, const Progress& progress);
void diffMeshes(const Model& older, const Model& newer, VersionDiff& diff, const Progress& progress);

} // namespace rigscope::versions
