#include "engine/render/uploads.h"

#include "engine/model/skinning.h"
#include "engine/render/mipmaps.h"

namespace rigscope {

PackedInfluences::PackedInfluences(const Primitive& primitive)
    : extraTexelsPerVertex(std::max(primitive.influencesPerVertex - 3, 0) / 2) {
    std::vector<Influence> sorted(4 + 2 * extraTexelsPerVertex);
    for (std::size_t vertex = 0; primitive.influencesPerVertex > 0 && vertex < primitive.positions.size(); ++vertex) {
        normalizeInfluences(primitive.influencesOf(vertex), std::span(sorted).first(primitive.influencesPerVertex));
        joints.emplace_back(sorted[0].joint, sorted[1].joint, sorted[2].joint, sorted[3].joint);
        weights.emplace_back(sorted[0].weight, sorted[1].weight, sorted[2].weight, sorted[3].weight);
        for (std::size_t i = 4; i < sorted.size(); i += 2)
            extraTexels.emplace_back(sorted[i].joint, sorted[i].weight, sorted[i + 1].joint, sorted[i + 1].weight);
    }
}

void Upload::prepare() {
    if (primitive && !influences) influences.emplace(*primitive);
    for (const Image* last = mipmaps.empty() ? image.get() : nullptr; last && last->width * last->height > 1;)
        last = &mipmaps.emplace_back(halved(*last, isColor));
}

std::size_t Upload::work() const {
    constexpr std::size_t pixelsPerVertex = 16;
    return primitive ? pixelsPerVertex * primitive->positions.size() : image->rgba.size() / 4;
}

} // namespace rigscope
