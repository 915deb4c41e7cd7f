#pragma once

#include "engine/model/model.h"

/// The roughness, metallic and opacity maps that FBX and others keep apart, and that glTF packs into other maps.
namespace rigscope {

/// Settles, once the images are decoded, which channel of each opacity map counts.
void findOpacityChannels(Model& model);

/// `material`, one of the model's, with those maps packed as glTF has them, into images that this adds to `images`.
/// A packed map takes the UV set and the transform of the first of its parts.
[[nodiscard]] Material withPackedMaps(Material material, std::vector<std::shared_ptr<const Image>>& images);

} // namespace rigscope
