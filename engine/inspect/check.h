#pragma once

#include "engine/core/progress.h"
#include "engine/inspect/engine_profile.h"
#include "engine/inspect/thresholds.h"
#include "engine/model/model.h"

#include <string>
#include <vector>

namespace rigscope {

struct CheckOptions {
    std::vector<std::string> requiredBones = {}; ///< As the game asks for them: with engines, in their spelling.
    std::vector<EngineProfile> engines = {};
    Thresholds thresholds = {};
    int skin = 0;
    const ClipSet* posesFrom = nullptr;          ///< Bound clips in whose poses to measure; the model's own if null.
    std::vector<std::string> attachedBones = {}; ///< Those that carry props, as the file spells them.
    /// Those of them that the game reaches only through named sockets, and so never asks for.
    std::vector<std::string> behindSockets = {};
};

/// All findings within one file, its clips and import warnings included, errors first.
[[nodiscard]] Findings checkModel(const Model& model, const CheckOptions& options = {}, const Progress& progress = {});

/// Only the findings about its clips, for a file whose mesh is not used.
[[nodiscard]] Findings checkClips(const Model& model, const CheckOptions& options = {}, const Progress& progress = {});

} // namespace rigscope
