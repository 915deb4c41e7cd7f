#pragma once

#include "engine/model/model.h"

namespace rigscope {

/// A primitive's weights as the shader reads them.
struct PackedInfluences {
    explicit PackedInfluences(const Primitive& primitive);

    std::vector<glm::vec4> joints; ///< The strongest four of each vertex.
    std::vector<glm::vec4> weights;
    int extraTexelsPerVertex = 0;
    std::vector<glm::vec4> extraTexels; ///< The others, two to a texel.
};

/// One primitive or one texture on its way to the driver.
struct Upload {
    /// Does the slow part, which needs no context, and so may run on any thread.
    void prepare();
    /// A measure of how long that takes, in pixels.
    [[nodiscard]] std::size_t work() const;

    ModelPtr model = {};
    const Primitive* primitive = nullptr; ///< Null for a texture.
    std::shared_ptr<const Image> image = {};
    bool isColor = false;

    std::optional<PackedInfluences> influences = {};
    std::vector<Image> mipmaps = {}; ///< From half the size down.
};

} // namespace rigscope
