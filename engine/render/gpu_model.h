#pragma once

#include "engine/render/gl.h"
#include "engine/render/uploads.h"
#include "engine/view/frame.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace rigscope {

/// Vertex attribute locations, as in shaders/mesh.vert.
namespace attribute {

constexpr int position = 0;
constexpr int normal = 1;
constexpr int tangent = 2;
constexpr int color = 3;
constexpr int joints = 4;
constexpr int weights = 5;
constexpr int paint = 6;
constexpr int firstUv = 7; ///< One for each UV set that is drawn.
constexpr int dualShare = 11;
constexpr int skinnedPosition = 12;
constexpr int skinnedNormal = 13;
constexpr int skinnedTangent = 14;

} // namespace attribute

class GpuPrimitive {
public:
    GpuPrimitive(const Model& model, const Primitive& primitive)
        : GpuPrimitive(model, primitive, PackedInfluences(primitive)) {}
    GpuPrimitive(const Model& model, const Primitive& primitive, const PackedInfluences& influences);

    /// Binds the vertex array and the data of further influences.
    void bind() const;
    /// For a crowd, whose members each have their own weights. Uploads the targets the first time.
    void bindMorphs(const Primitive& primitive);

    /// Feeds the paint attribute of the bound vertex array. Uploads only when the paint is another than last time.
    void bindPaint(const std::shared_ptr<const VertexPaint>& paint, PrimitiveId id);

    /// Has the next draws take these indices in place of the primitive's own, until it is called with none.
    void bindOrder(std::span<const std::uint32_t> indices);

    /// What its vertices make possible.
    [[nodiscard]] unsigned features() const { return features_; }

    /// The vertex data has each vertex's further influences, two to a texel.
    [[nodiscard]] int extraTexelsPerVertex() const { return extraTexelsPerVertex_; }
    [[nodiscard]] const glm::vec3& center() const { return center_; }

private:
    template <typename Vector>
    void addAttribute(int location, const std::vector<Vector>& values, unsigned enables);

    gl::VertexArray vertexArray_;
    std::vector<gl::Buffer> buffers_;
    std::optional<gl::DataTexture> data_;
    std::optional<gl::DataTexture> morphs_;
    std::optional<gl::Buffer> paintBuffer_;
    std::optional<gl::Buffer> orderBuffer_;
    std::weak_ptr<const VertexPaint> paint_;
    int paintedInstance_ = -1;
    unsigned features_ = 0;
    int extraTexelsPerVertex_ = 0;
    glm::vec3 center_{0};
};

/// The maps of a material that can be drawn on a primitive, at most mostDrawnMaps.
[[nodiscard]] std::vector<TextureRole> drawnMaps(const Model& model, const Primitive& primitive,
                                                 const Material& material);

/// Uploads what frames use, once.
class GpuModels {
public:
    GpuPrimitive& primitive(const ModelPtr& model, const Primitive& primitive);

    /// Binds the material's map to the unit of that slot; by default, its role's number.
    void bindTexture(const Model& model, const Texture& texture, TextureRole role, bool blendMipmaps, int slot = -1);

    /// What the figures draw and is not here yet, each once.
    [[nodiscard]] std::vector<Upload> lacking(const Frame& frame) const;
    void add(Upload upload);

    /// Frees what belongs to meshes and images that no longer exist. Call it before each frame: their addresses,
    /// which are the keys here, may be used again.
    void dropExpired();

private:
    template <typename Owner, typename Value>
    struct Entry {
        std::weak_ptr<const Owner> owner;
        Value value;
    };

    /// Owned by their mesh's storage rather than by a model, so that a derived model uploads only what it changed.
    std::map<const Primitive*, Entry<void, GpuPrimitive>> primitives_;
    std::map<std::pair<const Image*, bool>, Entry<Image, gl::Texture>> textures_;
    std::map<std::array<GLint, 4>, gl::Sampler> samplers_;
};

} // namespace rigscope
