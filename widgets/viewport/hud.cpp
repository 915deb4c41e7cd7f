#include "widgets/viewport/hud.h"

#include "widgets/assign.h"

#include <QFontInfo>
#include <QFontMetrics>
#include <QImage>
#include <QPainter>

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <vector>

namespace rigscope {
namespace {

constexpr glm::vec2 padding(5, 1);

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
    for (char16_t letter = u' '; letter <= u'~'; ++letter) letters_.insert(letter);
}

Hud::~Hud() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

/// Qt paints the glyphs, so that they match the panels' and any script that the system has a font for works.
void Hud::buildFont() {
    QFont font = font_;
    font.setPixelSize(qRound(static_cast<float>(QFontInfo(font_).pixelSize()) * ratio_));
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const QFontMetrics metrics(font);
    constexpr int overhang = 2;

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    static constexpr std::array<ImWchar, 3> spaceOnly = {' ', ' ', 0};
    ImFontConfig config;
    config.SizePixels = static_cast<float>(metrics.height());
    ImFont* glyphs = atlas.AddFontDefault(&config);
    atlas.ConfigData.back().GlyphRanges = spaceOnly.data();
    std::vector<int> places;
    for (const char16_t letter : letters_) {
        const int advance = metrics.horizontalAdvance(QChar(letter));
        places.push_back(atlas.AddCustomRectFontGlyph(glyphs, letter, advance + 2 * overhang, metrics.height(),
                                                      static_cast<float>(advance), {-overhang, 0}));
    }

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    QImage image(pixels, width, height, QImage::Format_RGBA8888);
    QPainter painter(&image);
    painter.setFont(font);
    painter.setPen(Qt::white);
    for (const int place : places) {
        const ImFontAtlasCustomRect& rect = *atlas.GetCustomRectByIndex(place);
        painter.setClipRect(rect.X, rect.Y, rect.Width, rect.Height);
        painter.drawText(rect.X + overhang, rect.Y + metrics.ascent(), QString(QChar(rect.GlyphID)));
    }
    painter.end();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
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

glm::vec2 Hud::textSize(const QString& text) const {
    const ImVec2 measured = ImGui::CalcTextSize(text.toUtf8().constData());
    return glm::vec2(measured.x, measured.y) / ratio_;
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
    for (const QChar letter : text)
        if (letter.isPrint() && !letter.isSurrogate()) fontIsStale_ |= letters_.insert(letter.unicode()).second;
    ImGui::GetBackgroundDrawList()->AddText(toImGui(glm::round((at - anchor * textSize(text)) * ratio_)),
                                            toImGui(color), text.toUtf8().constData());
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
