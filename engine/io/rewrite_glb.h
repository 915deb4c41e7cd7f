#pragma once

#include "engine/io/load.h"

#include <optional>
#include <string>
#include <vector>

namespace rigscope {

struct GlbRewrite {
    /// The clips to write, bound to the model. Each is written with the keys that it has here, and its extras.
    std::vector<Clip> clips = {};

    int skin = 0;
    std::vector<int> jointOrder = {}; ///< The old index of each joint of `skin`; empty to keep the order.
    LoadOptions load = {};            ///< For the textures that a model of another format was loaded without.
    int largestTexture = 0;           ///< The longest side that an image may keep, in pixels. 0 for no limit.
};

struct RewrittenGlb {
    std::string bytes;
    Findings warnings; ///< What did not survive as it was.
};

/// The model's file as it was loaded, as one GLB with what edits have changed in the model and those changes:
/// materials, extras and extensions stay. A model of another format is converted.
[[nodiscard]] Result<RewrittenGlb> rewriteGlb(const Model& model, const GlbRewrite& rewrite,
                                              const Progress& progress = {});

/// Reads a GLB from memory, as if it were that file.
[[nodiscard]] Result<Model> decodeGlb(std::string_view bytes, const std::filesystem::path& file,
                                      const LoadOptions& options = {});

} // namespace rigscope
