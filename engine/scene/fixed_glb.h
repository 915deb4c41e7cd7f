#pragma once

#include "engine/scene/fixing.h"

namespace rigscope {

struct FixedGlb {
    std::string bytes;
    std::vector<AppliedFix> applied = {};
    /// What a check of those bytes finds, and whatever could not be fixed or exported faithfully. Errors first.
    Findings findings = {};
};

/// The scene, fixed, as one GLB with all its clips, which is read back and checked as the file `output`. Fixing that
/// again with the same request gives the same bytes. It writes nothing.
[[nodiscard]] Result<FixedGlb> fixIntoGlb(const Scene& scene, const EngineProfiles& profiles, const FixRequest& request,
                                          const std::filesystem::path& output);

} // namespace rigscope
