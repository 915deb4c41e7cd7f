#pragma once

#include "engine/render/gpu_model.h"
#include "engine/view/frame.h"

#include <vector>

namespace rigscope {

/// One primitive of one figure.
struct DrawItem {
    const Figure* figure = nullptr;
    const Primitive* primitive = nullptr;
    const Material* material = nullptr;
    GpuPrimitive* gpu = nullptr;
    PrimitiveId id = {};
    unsigned features = 0;
    glm::mat4 toWorld{1}; ///< From the model's space if it is skinned, else from the mesh's.
    int firstJointTexel = 0;
    int firstMorphTexel = 0;
    int morphCount = 0; ///< How many vertices, from `firstMorphed` on, have offsets there.
    bool mirrored = false;
    float depth = 0;
    int firstMorphed = 0;
    int firstDualTexel = 0;
    float scale = 1; ///< From the mesh's units to the world's.
};

/// A frame's primitives in drawing order, with their palettes and morph offsets uploaded together.
class DrawList {
public:
    /// The items point into `frame` and `models`.
    void build(const Frame& frame, GpuModels& models, const Camera& camera);

    /// Binds the palettes again, after another pass has used their unit.
    void bindData() const;

    [[nodiscard]] const std::vector<DrawItem>& opaque() const { return opaque_; }
    /// Blended or refracting, from far to near.
    [[nodiscard]] const std::vector<DrawItem>& transparent() const { return transparent_; }
    [[nodiscard]] const std::vector<DrawItem>& ghosts() const { return ghosts_; } ///< Figure by figure.
    [[nodiscard]] GpuModels& models() const { return *models_; }

private:
    void addFigure(const Figure& figure, const Camera& camera);
    int addDualJoints(std::span<const glm::mat4> palette);
    void addMorphs(DrawItem& item, std::span<const float> weights);

    GpuModels* models_ = nullptr;
    std::vector<DrawItem> opaque_;
    std::vector<DrawItem> transparent_;
    std::vector<DrawItem> ghosts_;
    std::vector<glm::vec4> texels_;
    gl::DataTexture data_;
};

} // namespace rigscope
