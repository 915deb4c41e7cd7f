#include "engine/view/camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cassert>

namespace rigscope {
namespace {

constexpr float fieldOfView = glm::radians(30.F);

float halfHeightPerDepth() {
    return std::tan(fieldOfView / 2);
}

/// `perspective` is the share of a corner's nearness that counts.
void fit(Camera& camera, const Bounds& bounds, float aspect, float margin, float perspective) {
    assert(aspect > 0);
    camera.target = bounds.center();
    camera.distance = bounds.radius() > 0 ? bounds.radius() : Camera().distance;
    if (bounds.radius() == 0) return;
    const glm::mat3 toView = glm::transpose(camera.axes());
    for (const glm::vec3& corner : bounds.corners()) {
        const glm::vec3 seen = toView * (corner - camera.target);
        const float halfHeight = std::max(std::abs(seen.y), std::abs(seen.x) / aspect) * margin;
        camera.distance = std::max(camera.distance, halfHeight / halfHeightPerDepth() +
                                                        (camera.orthographic ? 0 : seen.z * perspective));
    }
}

} // namespace

glm::mat3 Camera::axes() const {
    return glm::mat3_cast(glm::angleAxis(glm::radians(yaw), glm::vec3(0, 1, 0)) *
                          glm::angleAxis(glm::radians(-pitch), glm::vec3(1, 0, 0)));
}

float Camera::viewHeightAt(const glm::vec3& point) const {
    return 2 * halfHeightPerDepth() * (orthographic ? distance : glm::dot(eye() - point, axes()[2]));
}

void Camera::orbit(glm::vec2 degrees) {
    yaw = std::remainder(yaw + degrees.x, 360.F);
    pitch = std::clamp(pitch + degrees.y, -90.F, 90.F);
}

void Camera::pan(glm::vec2 viewHeights) {
    target += axes() * glm::vec3(viewHeights, 0) * viewHeightAt(target);
}

void Camera::zoom(float factor, const glm::vec3& anchor) {
    assert(factor > 0);
    target = anchor + (target - anchor) * factor;
    distance *= factor;
}

void Camera::frame(const Bounds& bounds, float aspect) {
    // The corners of a box are mostly empty, so in perspective they may come closer to the edge.
    fit(*this, bounds, aspect, orthographic ? 1.12F : 1.06F, 0.3F);
}

void Camera::frameWhole(const Bounds& bounds, float aspect) {
    fit(*this, bounds, aspect, 1.02F, 1);
}

void Camera::frameFlat(const glm::vec3& center, glm::vec2 size, float aspect) {
    target = center;
    distance = 1.03F * std::max(size.y, size.x / aspect) / 2 / halfHeightPerDepth();
}

Projection::Projection(const Camera& camera, glm::vec2 size, const Bounds& visible)
    : camera_(camera), size_(glm::max(size, 1.F)) {
    const float aspect = size_.x / size_.y;
    const float reach = glm::distance(camera.eye(), visible.center()) + visible.radius() + camera.distance;
    const float half = camera.viewHeightAt(camera.target) / 2;
    const glm::mat4 lens = camera.orthographic ? glm::ortho(-half * aspect, half * aspect, -half, half, -reach, reach)
                                               : glm::perspective(fieldOfView, aspect, camera.distance / 50, reach);
    worldToClip_ = lens * glm::translate(glm::mat4(glm::transpose(camera.axes())), -camera.eye());
}

std::optional<glm::vec2> Projection::toPixel(const glm::vec3& world) const {
    const glm::vec4 clip = worldToClip_ * glm::vec4(world, 1);
    if (clip.w <= 0) return {};
    return (glm::vec2(clip.x, -clip.y) / clip.w + 1.F) / 2.F * size_;
}

Ray Projection::rayThrough(glm::vec2 pixel) const {
    const glm::vec2 offset = (pixel - size_ / 2.F) / size_.y * camera_.viewHeightAt(camera_.target);
    const glm::mat3 axes = camera_.axes();
    const glm::vec3 through = camera_.target + axes * glm::vec3(offset.x, -offset.y, 0);
    if (camera_.orthographic) return {through + axes[2] * camera_.distance, -axes[2]};
    return {camera_.eye(), glm::normalize(through - camera_.eye())};
}

} // namespace rigscope
