#pragma once

#include "engine/scene/frame.h"

#include <memory>
#include <string>

namespace rigscope {

enum class Quality : std::uint8_t {
    low,    ///< No anti-aliasing, no filtering between mipmaps, and shadows on the ground only.
    medium, ///< No anti-aliasing.
    high,
};

struct DrawOptions {
    Quality quality = Quality::high;
    bool wireframe = false;
    bool ground = true;
};

/// A framebuffer with a depth buffer and no multisampling. It receives sRGB-encoded colours.
struct DrawTarget {
    unsigned framebuffer = 0;
    glm::ivec2 size{1};
    float pixelRatio = 1;
};

/// Draws frames with OpenGL 3.3 core. One context must be current for every call, destruction included.
/// It uploads a model when a frame first shows it, and lets go of it once nobody else holds it.
class Renderer {
public:
    /// Fails if the context is older than OpenGL 3.3.
    [[nodiscard]] static Result<Renderer> create();

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Fails, rather than drawing something else, on a pose that does not fit its model or a model too large for
    /// the driver. It leaves the target bound.
    [[nodiscard]] Result<> draw(const Frame& frame, const Camera& camera, const DrawTarget& target,
                                const DrawOptions& options = {});

    /// The driver's name for itself.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool isSoftware() const;

    /// OpenGL objects that all renderers hold now.
    [[nodiscard]] static int liveObjects();

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace rigscope
