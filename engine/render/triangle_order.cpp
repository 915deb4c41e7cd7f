#include "engine/render/triangle_order.h"

#include "engine/model/skinning.h"

#include <algorithm>
#include <numeric>

namespace rigscope {

std::vector<std::uint32_t> farToNear(const DrawItem& item, const Camera& camera) {
    constexpr std::size_t mostTriangles = 200'000;
    constexpr int slices = 1 << 14;
    const std::vector<std::uint32_t>& indices = item.primitive->indices;
    const std::size_t triangles = indices.size() / 3;
    if (item.material->alphaMode != AlphaMode::blend || item.material->isToon ||
        item.primitive->topology != Topology::triangles || triangles < 2 || triangles > mostTriangles)
        return {};
    const Model& model = *item.figure->model;
    std::vector<glm::vec3> positions;
    deformPositions(model, model.instances[item.id.instance], *item.primitive, item.figure->pose, positions);
    const glm::vec3 towardsEye = camera.axes()[2] * glm::mat3(item.figure->world);
    std::vector<float> nearness(triangles);
    for (std::size_t corner = 0; corner < 3 * triangles; ++corner)
        nearness[corner / 3] += glm::dot(positions[indices[corner]], towardsEye);
    const auto [least, most] = std::ranges::minmax(nearness);
    const float scale = (slices - 1) / (most - least);
    if (!isFinite(nearness) || !std::isnormal(scale)) return {};

    // A counting sort by thin slices of depth.
    const auto sliceOf = [scale, least = least](float value) { return static_cast<int>((value - least) * scale); };
    std::vector<std::size_t> starts(slices + 1);
    for (const float value : nearness) ++starts[sliceOf(value) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> sorted(3 * triangles);
    for (std::size_t triangle = 0; triangle < triangles; ++triangle)
        std::copy_n(&indices[3 * triangle], 3, &sorted[3 * starts[sliceOf(nearness[triangle])]++]);
    return sorted;
}

} // namespace rigscope
