#pragma once

#include "engine/model/model.h"

namespace rigscope {

/// Makes ever coarser versions of one primitive with meshoptimizer. Private to engine/crowd.
class Simplifier {
public:
    /// `posed` has the vertices in a pose in which every joint is bent: in a straight limb nothing would keep the
    /// vertices at the elbow. The primitive must outlive this.
    Simplifier(const Primitive& primitive, std::vector<glm::vec3> posed);

    /// Keeps UVs, normals and their seams. Here and below, `error` is a distance that grows from call to call.
    [[nodiscard]] Primitive nearLevel(float error);

    /// Welds the seams, which would otherwise keep most vertices. It has smooth normals, two influences a vertex, and
    /// vertex colours in place of the maps of its material in `model`. Only for triangles; no nearLevel may follow.
    [[nodiscard]] Primitive farLevel(float error, const Model& model);

private:
    /// Triangles that hang together.
    struct Piece {
        std::vector<std::uint32_t> indices;
        float fullArea;
    };

    std::vector<std::uint32_t> simplify(float error);

    const Primitive& primitive_;
    std::vector<glm::vec3> posed_;
    std::vector<std::uint32_t> firstThere_; ///< For each vertex, the first one at its position.
    std::vector<Piece> pieces_;
    std::vector<std::uint32_t> welded_;
};

} // namespace rigscope
