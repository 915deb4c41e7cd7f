#include "engine/io/loose_maps.h"

namespace rigscope {
namespace {

using Images = std::vector<std::shared_ptr<const Image>>;

/// Channels of a map, and where they go.
struct PackedPart {
    TextureRole role;
    int from;
    int to;
    int count = 1;
};

/// What no part gives is white. The parts' own maps are taken off the material.
void pack(Material& material, TextureRole into, std::initializer_list<PackedPart> parts, Images& images) {
    const auto imageOf = [&](const PackedPart& part) {
        return material.has(part.role) ? images[material.texture(part.role).image].get() : nullptr;
    };
    if (std::ranges::none_of(parts, [&](const PackedPart& part) { return part.role != into && imageOf(part); })) return;
    Image packed;
    for (const PackedPart& part : parts)
        if (const Image* image = imageOf(part))
            packed = {std::max(packed.width, image->width), std::max(packed.height, image->height)};
    const std::size_t width = packed.width;
    packed.rgba.assign(4 * width * packed.height, 255);
    Texture texture = material.texture(std::ranges::find_if(parts, imageOf)->role);
    for (const PackedPart& part : parts) {
        const Image* image = imageOf(part);
        for (std::size_t y = 0; image && std::cmp_less(y, packed.height); ++y)
            for (std::size_t x = 0; x < width; ++x) {
                const std::size_t source = y * image->height / packed.height * image->width + x * image->width / width;
                std::copy_n(&image->rgba[4 * source + part.from], part.count,
                            &packed.rgba[4 * (y * width + x) + part.to]);
            }
        material.texture(part.role) = {};
    }
    texture.image = static_cast<int>(images.size());
    images.push_back(std::make_shared<const Image>(std::move(packed)));
    material.texture(into) = texture;
}

} // namespace

void findOpacityChannels(Model& model) {
    for (Material& material : model.materials) {
        Texture& opacity = material.texture(TextureRole::opacity);
        const Image* image = opacity.image < 0 ? nullptr : model.images[opacity.image].get();
        if (!image) continue;
        for (std::size_t at = 3; at < image->rgba.size() && !opacity.readsAlpha; at += 4)
            opacity.readsAlpha = image->rgba[at] != 255;
        // A second copy of the colour map means that map's own alpha.
        if (const int base = material.texture(TextureRole::baseColor).image;
            base >= 0 && model.images[base].get() == image) {
            opacity = {};
            material.alphaMode = AlphaMode::mask;
        }
    }
}

Material withPackedMaps(Material material, Images& images) {
    using enum TextureRole;
    pack(material, metallicRoughness, {{roughness, 0, 1}, {metallic, 0, 2}}, images);
    pack(material, baseColor, {{baseColor, 0, 0, 3}, {opacity, material.texture(opacity).readsAlpha ? 3 : 0, 3}},
         images);
    return material;
}

} // namespace rigscope
