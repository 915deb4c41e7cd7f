#pragma once

#include "engine/model/model.h"

#include <QWidget>

namespace rigscope {

/// One map of a material, or with no role the material alone, and the primitives that have it.
struct MapUse {
    int material = -1;
    std::optional<TextureRole> role = {};
    std::vector<PrimitiveId> primitives = {};

    [[nodiscard]] Texture textureIn(const Model& model) const;
    [[nodiscard]] ImageOrigin originIn(const Model& model) const;
    /// "Base colour: skin.png".
    [[nodiscard]] QString titleIn(const Model& model) const;
};

/// Opens a window with the map's picture, channel by channel, under the primitives' UV layout.
void showTexture(QWidget* parent, const ModelPtr& model, const MapUse& use);

} // namespace rigscope
