#pragma once

#include "engine/core/finding.h"

#include <QColor>
#include <QIcon>

#include <glm/glm.hpp>

namespace rigscope::theme {

constexpr QColor window(0x2B, 0x2E, 0x35);
constexpr QColor base(0x20, 0x22, 0x28);
constexpr QColor raised(0x39, 0x3D, 0x47);
constexpr QColor line(0x45, 0x4A, 0x56);
constexpr QColor text(0xDF, 0xE2, 0xE8);
constexpr QColor dimText(0x93, 0x9A, 0xA8);
constexpr QColor highlight(0x41, 0x55, 0x7A);
constexpr QColor accent(0x8A, 0xB4, 0xF8);
constexpr QColor good(0x6F, 0xCF, 0x8F);
constexpr QColor warning(0xF2, 0xC1, 0x4E);
constexpr QColor error(0xFF, 0x6B, 0x7A);

/// Styles the whole application.
void apply();

[[nodiscard]] QColor color(const glm::vec4& srgb);
[[nodiscard]] QColor color(Severity severity);
[[nodiscard]] QColor faded(QColor color, float alpha);

/// One of resources/icons, drawn afresh at each size so that it is crisp at any scaling.
[[nodiscard]] QIcon icon(std::string_view name, const QColor& tint = text);
[[nodiscard]] QIcon icon(Severity severity);

} // namespace rigscope::theme
