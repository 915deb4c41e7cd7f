#include "engine/render/overlay_pass.h"

namespace rigscope {

OverlayPass::OverlayPass(Programs& programs) : programs_(programs) {
    glBindVertexArray(vertexArray_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    gl::floatAttribute(0, 4, sizeof(ClipVertex), offsetof(ClipVertex, position));
    gl::floatAttribute(1, 4, sizeof(ClipVertex), offsetof(ClipVertex, color));
    glBindVertexArray(0);
}

/// The core profile has no wide lines, so each is two triangles.
void OverlayPass::addLine(const Overlay::Line& line, const Projection& view, float pixelRatio) {
    const glm::vec4 from = view.worldToClip() * glm::vec4(line.from, 1);
    const glm::vec4 to = view.worldToClip() * glm::vec4(line.to, 1);
    const glm::vec2 along = (glm::vec2(to) * from.w - glm::vec2(from) * to.w) * view.size();
    if (along == glm::vec2(0)) return;
    const glm::vec4 across(glm::normalize(glm::vec2(-along.y, along.x)) * line.width * pixelRatio / view.size(), 0, 0);
    for (const glm::vec4& corner : {from - across * from.w, from + across * from.w, to + across * to.w,
                                    from - across * from.w, to + across * to.w, to - across * to.w})
        vertices_.push_back({corner, line.color});
}

void OverlayPass::draw(const Overlay& overlay, const Projection& view, float pixelRatio) {
    vertices_.clear();
    for (const Overlay::Vertex& vertex : overlay.triangles)
        vertices_.push_back({view.worldToClip() * glm::vec4(vertex.position, 1), vertex.color});
    for (const Overlay::Line& line : overlay.lines) addLine(line, view, pixelRatio);
    if (vertices_.empty()) return;

    if (overlay.throughMeshes) glClear(GL_DEPTH_BUFFER_BIT);
    programs_.use("overlay");
    gl::enableBlending();
    glBindVertexArray(vertexArray_.name());
    gl::upload(buffer_, GL_ARRAY_BUFFER, vertices_, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices_.size()));
    gl::resetState();
}

} // namespace rigscope
