#pragma once

#include "engine/crowd/crowd.h"
#include "engine/view/camera.h"
#include "engine/view/crowd_drawing.h"
#include "engine/view/environment.h"
#include "engine/view/vertex_paint.h"

#include <memory>
#include <optional>
#include <vector>

namespace rigscope {

/// A posed model in the world.
struct Figure {
    ModelPtr model;
    Pose pose = {};
    glm::mat4 world{1};
    std::vector<bool> hidden = {}; ///< For each mesh instance; empty if none is.
    std::shared_ptr<const VertexPaint> paint = {};
    std::optional<glm::vec4> ghost = {}; ///< Draws it see-through in this colour, with no shadow.

    std::optional<int> attachment = {}; ///< For a prop, its index in the workspace.

    int variant = -1;                     ///< In Model::variants.
    std::vector<Material> materials = {}; ///< In place of the model's, unless it is empty.

    [[nodiscard]] const Material& materialOf(const Primitive& primitive) const {
        const int index = primitive.materialIn(variant);
        return index >= 0 && index < std::ssize(materials) ? materials[index] : model->materialOf(primitive, variant);
    }

    [[nodiscard]] bool shows(std::size_t instance) const { return instance >= hidden.size() || !hidden[instance]; }
};

/// Unlit marks in world space.
struct Overlay {
    struct Vertex {
        glm::vec3 position;
        glm::vec4 color;
    };

    struct Line {
        glm::vec3 from;
        glm::vec3 to;
        glm::vec4 color;
        float width = 1.5F; ///< In logical pixels.
    };

    std::vector<Vertex> triangles = {};
    std::vector<Line> lines = {};
    bool throughMeshes = true;

    /// The three axes of a transform, each `length` long whatever its scale.
    void addAxes(const glm::mat4& transform, float length);
};

struct Ground {
    glm::vec3 center{0};
    float radius = 4;
    glm::vec2 scroll{0}; ///< Moves the grid along x and z.
};

/// A crowd that has been updated, and the threads that may help to draw it.
struct CrowdFigure {
    const Crowd* crowd;
    const Workers* workers;
    CrowdDrawing drawing;
};

/// Everything to draw at one moment.
struct Frame {
    std::vector<Figure> figures = {};
    Overlay overlay = {};
    Ground ground = {};
    Bounds bounds = {}; ///< Holds all that casts a shadow.
    std::optional<CrowdFigure> crowd = {};
    float frontYaw = 0; ///< Degrees to add to a camera's yaw for it to face the figures.
    std::shared_ptr<const Environment> environment = {}; ///< Lights the frame, in place of Look::lighting.

    /// Those bounds with the ground.
    [[nodiscard]] Bounds visibleBounds() const;
};

/// The exact box around what the frame shows, for aiming a camera.
[[nodiscard]] Bounds tightBounds(const Frame& frame);

} // namespace rigscope
