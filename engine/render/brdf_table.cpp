#include "engine/render/brdf_table.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <vector>

namespace rigscope {
namespace {

constexpr int brdfSamples = 256;

/// The cosine of an angle about the normal, and a share from 0 to 1; spread evenly by the golden ratio.
glm::vec2 brdfSample(int index) {
    return {std::cos(glm::two_pi<float>() * glm::fract(static_cast<float>(index) * 0.618034F)),
            (static_cast<float>(index) + 0.5F) / brdfSamples};
}

/// Adds one microfacet's part to each entry of a row. The facet is drawn from the distribution, so that cancels.
template <typename Add>
void addFacet(float facetCosine, float aroundCosine, std::span<glm::vec3> row, const Add& add) {
    const float sideways = std::sqrt(std::max(1 - facetCosine * facetCosine, 0.F)) * aroundCosine;
    for (std::size_t x = 0; x < row.size(); ++x) {
        const float eye = std::max(static_cast<float>(x) / (brdfTableSide - 1), 0.01F);
        const float eyeOnFacet = std::sqrt(1 - eye * eye) * sideways + eye * facetCosine;
        if (const float light = 2 * eyeOnFacet * facetCosine - eye; light > 0)
            add(row[x], eye, light, eyeOnFacet, 4 * light * eyeOnFacet / facetCosine / brdfSamples);
    }
}

void fillBrdfRow(float roughness, std::span<glm::vec3> row) {
    const float alpha = roughness * roughness;
    const float squared = alpha * alpha;
    // Height-correlated Smith.
    const auto addGgx = [&](glm::vec3& sum, float eye, float light, float eyeOnFacet, float weight) {
        const float visibility = 0.5F / (light * std::sqrt(eye * eye * (1 - squared) + squared) +
                                         eye * std::sqrt(light * light * (1 - squared) + squared));
        const float grazing =
            (1 - eyeOnFacet) * (1 - eyeOnFacet) * (1 - eyeOnFacet) * (1 - eyeOnFacet) * (1 - eyeOnFacet);
        sum += glm::vec3(1 - grazing, grazing, 0) * (visibility * weight);
    };
    // Estevez and Kulla's "Charlie" distribution, with Ashikhmin's visibility, as KHR_materials_sheen allows.
    const auto addSheen = [](glm::vec3& sum, float eye, float light, float /*eyeOnFacet*/, float weight) {
        sum.z += weight / (4 * (light + eye - light * eye));
    };
    const float sheenAlpha = std::max(alpha, 0.005F);
    for (int index = 0; index < brdfSamples; ++index) {
        const glm::vec2 sample = brdfSample(index);
        addFacet(std::sqrt((1 - sample.y) / (1 + (squared - 1) * sample.y)), sample.x, row, addGgx);
        const float sheenSineSquared = std::pow(sample.y, 2 * sheenAlpha / (2 * sheenAlpha + 1));
        addFacet(std::sqrt(std::max(1 - sheenSineSquared, 1e-8F)), sample.x, row, addSheen);
    }
    for (glm::vec3& entry : row) entry = {glm::vec2(entry) / std::max(entry.x + entry.y, 1.F), std::min(entry.z, 1.F)};
}

} // namespace

std::span<const glm::vec3> brdfTable() {
    static const std::vector<glm::vec3> table = [] {
        std::vector<glm::vec3> entries(std::size_t{brdfTableSide} * brdfTableSide, glm::vec3(0));
        for (std::size_t y = 0; y < brdfTableSide; ++y)
            fillBrdfRow(static_cast<float>(y) / (brdfTableSide - 1),
                        std::span(entries).subspan(y * brdfTableSide, brdfTableSide));
        return entries;
    }();
    return table;
}

} // namespace rigscope
