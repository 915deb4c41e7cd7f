#pragma once

#include "engine/render/look.h"
#include "engine/render/uploads.h"
#include "engine/view/frame.h"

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
    Look look = {};
    std::optional<int> mostTexels = {}; ///< Lowers the driver's limit on a crowd's buffers, as another driver might.
};

/// What the last frame spent on its crowd. The times are the processor's, but for `gpuMs`.
struct CrowdCosts {
    std::size_t members = 0; ///< Those that were not culled.
    std::size_t drawCalls = 0;
    std::size_t triangles = 0;
    std::size_t uploadedBytes = 0;
    double uploadMs = 0;              ///< With culling and the choice of levels.
    double skinningMs = 0;            ///< For CPU skinning, with its upload.
    double drawMs = 0;                ///< With a software driver, until its picture is done.
    std::optional<double> gpuMs = {}; ///< By a timer query, for the latest whole frame that is finished.
    std::size_t impostors = 0;        ///< Of the members. Each counts as two triangles.
};

/// A framebuffer with a depth buffer and no multisampling. It receives sRGB-encoded colours.
struct DrawTarget {
    unsigned framebuffer = 0;
    glm::ivec2 size{1};
    float pixelRatio = 1;
};

/// Draws frames with OpenGL 3.3 core. One context must be current for every call, destruction included.
/// It uploads a mesh when a frame first shows it, and lets go of it once nobody else holds it.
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

    /// Draws into a framebuffer of its own, and waits until the driver is done.
    [[nodiscard]] Result<> drawAndWait(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                       const DrawOptions& options = {});

    /// The same, and reads the picture back. Its alpha is not premultiplied.
    [[nodiscard]] Result<Image> drawImage(const Frame& frame, const Camera& camera, glm::ivec2 size,
                                          const DrawOptions& options = {});

    /// What drawing the frame's figures would have to upload first. A window prepares these in the background, and
    /// hands them back one by one.
    [[nodiscard]] std::vector<Upload> uploadsFor(const Frame& frame);
    [[nodiscard]] Result<> upload(Upload upload);

    [[nodiscard]] CrowdCosts crowdCosts() const;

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
