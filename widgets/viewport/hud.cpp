#include "widgets/viewport/hud.h"

#include "widgets/assign.h"

#include <QFontInfo>
#include <QFontMetrics>
#include <QImage>
#include <QOpenGLTexture>
#include <QPainter>

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <bit>
#include <vector>

namespace rigscope {
namespace {

constexpr glm::vec2 padding(5, 1);
constexpr int glyphOverhang = 2;

ImVec2 toImGui(glm::vec2 point) {
    return {point.x, point.y};
}
ImU32 toImGui(const glm::vec4& color) {
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}

std::vector<ImVec2> scaled(std::span<const glm::vec2> points, float ratio) {
    std::vector<ImVec2> pixels;
    for (const glm::vec2& point : points) pixels.push_back(toImGui(point * ratio));
    return pixels;
}

} // namespace

Hud::Hud(const QFont& font) : context_(ImGui::CreateContext()), font_(font) {
    ImGui::SetCurrentContext(context_);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_NewFrame();
    for (char16_t letter = u' '; letter <= u'~'; ++letter) glyphs_.try_emplace(letter);
}

Hud::~Hud() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

/// Qt paints the glyphs, so that they match the panels' and any script that the system has a font for works. The atlas
/// is a plain texture, since Dear ImGui's own differs from version to version.
void Hud::buildFont() {
    QFont font = font_;
    font.setPixelSize(qRound(static_cast<float>(QFontInfo(font_).pixelSize()) * ratio_));
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const QFontMetrics metrics(font);
    lineHeight_ = static_cast<float>(metrics.height());

    constexpr int atlasWidth = 1024;
    QPoint next(0, 0);
    for (auto& [letter, glyph] : glyphs_) {
        const int advance = metrics.horizontalAdvance(QChar(letter));
        if (next.x() + advance + 2 * glyphOverhang > atlasWidth) next = {0, next.y() + metrics.height() + 1};
        glyph = {{next.x(), next.y()}, static_cast<float>(advance)};
        next.rx() += advance + 2 * glyphOverhang + 1;
    }
    QImage image(atlasWidth, next.y() + metrics.height(), QImage::Format_RGBA8888);
    image.fill(QColor(255, 255, 255, 0));
    QPainter painter(&image);
    painter.setFont(font);
    painter.setPen(Qt::white);
    for (const auto& [letter, glyph] : glyphs_) {
        painter.setClipRect(QRectF(glyph.corner.x, glyph.corner.y, glyph.advance + 2 * glyphOverhang, lineHeight_));
        painter.drawText(QPointF(glyph.corner.x, glyph.corner.y) + QPoint(glyphOverhang, metrics.ascent()),
                         QString(QChar(letter)));
    }
    painter.end();
    atlas_ = std::make_unique<QOpenGLTexture>(image, QOpenGLTexture::DontGenerateMipMaps);
    atlas_->setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    fontIsStale_ = false;
}

void Hud::begin(glm::vec2 size, float pixelRatio) {
    ImGui::SetCurrentContext(context_);
    size_ = size;
    if (assignChanges(ratio_, pixelRatio) || fontIsStale_) buildFont();
    // Dear ImGui works in device pixels here, so that text stays sharp at 150%.
    ImGui::GetIO().DisplaySize = toImGui(glm::round(size * ratio_));
    ImGui::NewFrame();
}

bool Hud::end() {
    ImGui::SetCurrentContext(context_);
    ImGui::Render();
    if (ImGui::GetDrawData()->TotalVtxCount > 0) ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return !fontIsStale_;
}

const Hud::Glyph& Hud::glyphOf(QChar letter) const {
    const auto found = glyphs_.find(letter.unicode());
    return found != glyphs_.end() && found->second.advance > 0 ? found->second : glyphs_.at(u' ');
}

glm::vec2 Hud::textSize(const QString& text) const {
    glm::vec2 extent(0, lineHeight_);
    for (float width = 0; const QChar letter : text) {
        width = letter == u'\n' ? 0 : width + glyphOf(letter).advance;
        extent = {std::max(extent.x, width), extent.y + (letter == u'\n' ? lineHeight_ : 0)};
    }
    return extent / ratio_;
}

glm::vec2 Hud::tagSize(const QString& text) const {
    return textSize(text) + 2.F * padding;
}

void Hud::tag(glm::vec2 at, const QString& text, const glm::vec4& color, glm::vec2 anchor) {
    const glm::vec2 extent = tagSize(text);
    plate(at - anchor * extent, extent);
    this->text(at - anchor * extent + padding, text, color);
}

void Hud::text(glm::vec2 at, const QString& text, const glm::vec4& color, glm::vec2 anchor) {
    const glm::vec2 start = glm::round((at - anchor * textSize(text)) * ratio_) - glm::vec2(glyphOverhang, 0);
    const glm::vec2 atlasSize(atlas_->width(), atlas_->height());
    const std::uintptr_t texture = atlas_->textureId();
    for (glm::vec2 pen = start; const QChar letter : text) {
        if (letter.isPrint() && !letter.isSurrogate()) fontIsStale_ |= glyphs_.try_emplace(letter.unicode()).second;
        const Glyph& glyph = glyphOf(letter);
        const glm::vec2 extent(glyph.advance + 2 * glyphOverhang, lineHeight_);
        ImGui::GetBackgroundDrawList()->AddImage(std::bit_cast<ImTextureID>(texture), toImGui(pen),
                                                 toImGui(pen + extent), toImGui(glyph.corner / atlasSize),
                                                 toImGui((glyph.corner + extent) / atlasSize), toImGui(color));
        pen = letter == u'\n' ? glm::vec2(start.x, pen.y + lineHeight_) : pen + glm::vec2(glyph.advance, 0);
    }
}

void Hud::plate(glm::vec2 corner, glm::vec2 size) const {
    corner = glm::round(corner * ratio_);
    ImGui::GetBackgroundDrawList()->AddRectFilled(toImGui(corner), toImGui(corner + size * ratio_),
                                                  toImGui(glm::vec4(0.08F, 0.09F, 0.11F, 0.85F)), 3 * ratio_);
}

void Hud::line(std::span<const glm::vec2> points, const glm::vec4& color, float width) const {
    ImGui::GetBackgroundDrawList()->AddPolyline(scaled(points, ratio_).data(), static_cast<int>(points.size()),
                                                toImGui(color), 0, width * ratio_);
}

void Hud::polygon(std::span<const glm::vec2> corners, const glm::vec4& color) const {
    ImGui::GetBackgroundDrawList()->AddConvexPolyFilled(scaled(corners, ratio_).data(),
                                                        static_cast<int>(corners.size()), toImGui(color));
}

void Hud::disc(glm::vec2 center, float radius, const glm::vec4& color) const {
    ImGui::GetBackgroundDrawList()->AddCircleFilled(toImGui(center * ratio_), radius * ratio_, toImGui(color));
}

} // namespace rigscope
