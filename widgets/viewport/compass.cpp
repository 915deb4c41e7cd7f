#include "widgets/viewport/compass.h"

#include "engine/view/colors.h"

namespace rigscope {
namespace {

constexpr float handleRadius = 9;

glm::vec3 handleInView(const Camera& camera, int handle) {
    return glm::transpose(camera.axes())[handle % 3] * (handle < 3 ? 1.F : -1.F);
}

glm::vec2 compassCenter(const Projection& view) {
    return {view.size().x - 46, 46};
}

std::array<int, 6> handlesBackToFront(const Camera& camera) {
    std::array handles = {0, 1, 2, 3, 4, 5};
    std::ranges::stable_sort(handles, {}, [&](int handle) { return handleInView(camera, handle).z; });
    return handles;
}

} // namespace

glm::vec2 compassHandlePixel(const Projection& view, int handle) {
    return compassCenter(view) + glm::vec2(handleInView(view.camera(), handle)) * glm::vec2(29, -29);
}

std::optional<int> compassHandleAt(const Projection& view, glm::vec2 pixel) {
    std::optional<int> front;
    for (const int handle : handlesBackToFront(view.camera()))
        if (glm::distance(compassHandlePixel(view, handle), pixel) <= handleRadius + 2) front = handle;
    return front;
}

Camera lookingFrom(int handle, Camera camera) {
    constexpr std::array<glm::vec2, 6> angles = {{{90, 0}, {0, 90}, {0, 0}, {-90, 0}, {0, -90}, {180, 0}}};
    if (handleInView(camera, handle).z > 0.9999F) handle = (handle + 3) % 6;
    camera.yaw = angles[handle].x;
    camera.pitch = angles[handle].y;
    camera.orthographic = true;
    return camera;
}

void drawCompass(Hud& hud, const Projection& view, std::optional<int> hovered) {
    for (const int handle : handlesBackToFront(view.camera())) {
        const glm::vec2 tip = compassHandlePixel(view, handle);
        const glm::vec4 color = colors::axes[handle % 3];
        const bool isPositive = handle < 3;
        if (isPositive) hud.line(std::array{compassCenter(view), tip}, color, 1.5F);
        const float radius = isPositive ? handleRadius : handleRadius - 2;
        hud.disc(tip, handle == hovered ? radius + 1.5F : radius, handle == hovered ? glm::vec4(1) : color);
        hud.disc(tip, radius - 1.2F, isPositive ? color : glm::mix(color, colors::background, 0.75F));
        if (isPositive) hud.text(tip, QChar('X' + handle), colors::background, {0.5F, 0.5F});
    }
}

} // namespace rigscope
