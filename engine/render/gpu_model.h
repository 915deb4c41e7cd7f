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
constexpr int firstUv = 7; ///< One for each TextureRole.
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

    /// What its vertices and its material's maps make possible.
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
    std::weak_ptr<const VertexPaint> paint_;
    int paintedInstance_ = -1;
    unsigned features_ = 0;
    int extraTexelsPerVertex_ = 0;
    glm::vec3 center_{0};
};

/// Uploads what frames use, once.
class GpuModels {
public:
    GpuPrimitive& primitive(const ModelPtr& model, const Primitive& primitive);

    /// Binds the material's map to the unit of its role.
    void bindTexture(const Model& model, const Texture& texture, TextureRole role, bool blendMipmaps);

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

    /// The UV set that each of a material's maps reads; -1 where it has none.
    using MapSets = std::array<int, textureRoleCount>;

    [[nodiscard]] static std::pair<const Primitive*, MapSets> keyOf(const Model& model, const Primitive& primitive);

    /// Owned by their mesh's storage rather than by a model, so that a derived model uploads only what it changed.
    std::map<std::pair<const Primitive*, MapSets>, Entry<void, GpuPrimitive>> primitives_;
    std::map<std::pair<const Image*, bool>, Entry<Image, gl::Texture>> textures_;
    std::map<std::array<GLint, 4>, gl::Sampler> samplers_;
};

} // namespace rigscope
