#pragma once

#include <QFont>
#include <QString>

#include <glm/glm.hpp>

#include <map>
#include <memory>
#include <span>

class QOpenGLTexture;
struct ImGuiContext;

namespace rigscope {

/// Draws text and shapes over the viewport with Dear ImGui, in logical pixels. It takes no input: Dear ImGui 1.86
/// has no event queue and loses quick clicks, so the viewport handles Qt's events itself.
/// The viewport's context must be current for every call, construction and destruction included.
class Hud {
public:
    explicit Hud(const QFont& font);
    Hud(const Hud&) = delete;
    Hud& operator=(const Hud&) = delete;
    ~Hud();

    void begin(glm::vec2 size, float pixelRatio);

    /// Returns false if some text needed letters that the font lacked. They are there when the frame is drawn again.
    [[nodiscard]] bool end();

    [[nodiscard]] glm::vec2 size() const { return size_; }
    [[nodiscard]] glm::vec2 textSize(const QString& text) const;
    [[nodiscard]] glm::vec2 tagSize(const QString& text) const;

    /// Text on a dark plate. `anchor` is the point of the plate that lies at `at`: (0, 0) for its top left.
    void tag(glm::vec2 at, const QString& text, const glm::vec4& color, glm::vec2 anchor = {0, 0});
    void text(glm::vec2 at, const QString& text, const glm::vec4& color, glm::vec2 anchor = {0, 0});
    void plate(glm::vec2 corner, glm::vec2 size) const;
    void line(std::span<const glm::vec2> points, const glm::vec4& color, float width) const;
    void polygon(std::span<const glm::vec2> corners, const glm::vec4& color) const;
    void disc(glm::vec2 center, float radius, const glm::vec4& color) const;

private:
    /// In device pixels.
    struct Glyph {
        glm::vec2 corner{0}; ///< In the atlas.
        float advance = 0;
    };

    void buildFont();
    [[nodiscard]] const Glyph& glyphOf(QChar letter) const;

    ImGuiContext* context_;
    QFont font_;
    glm::vec2 size_{0};
    float ratio_ = 0;
    std::map<char16_t, Glyph> glyphs_;
    std::unique_ptr<QOpenGLTexture> atlas_;
    float lineHeight_ = 0;
    bool fontIsStale_ = true;
};

} // namespace rigscope
