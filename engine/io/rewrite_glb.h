#pragma once

#include "engine/io/load.h"

#include <optional>
#include <string>
#include <vector>

namespace rigscope {

struct GlbRewrite {
    /// The clips to write, bound to the model. Each one's origin says where to find its extras; a clip with no origin
    /// is written from its curves alone.
    std::vector<Clip> clips = {};

    int skin = 0;
    std::vector<int> jointOrder = {}; ///< The old index of each joint of `skin`; empty to keep the order.
    LoadOptions load = {};            ///< For reading the files again.
};

struct RewrittenGlb {
    std::string bytes;
    Findings warnings; ///< What did not survive as it was.
};

/// The model's file as one GLB, with those changes and no others: materials, extras and extensions stay.
/// A file of another format is converted first.
[[nodiscard]] Result<RewrittenGlb> rewriteGlb(const Model& model, const GlbRewrite& rewrite,
                                              const Progress& progress = {});

} // namespace rigscope
