#pragma once

#include "engine/core/finding.h"
#include "engine/workspace/review.h"

#include <QColor>
#include <QIcon>

#include <glm/glm.hpp>

namespace rigscope::theme {

struct Tones {
    QColor window;
    QColor base;
    QColor raised;
    QColor line;
    QColor text;
    QColor dimText;
    QColor highlight;
    QColor accent;
    QColor good;
    QColor warning;
    QColor error;
};

/// Styles the whole application, also while it runs. The style sheet waits for the first call of applyStyleSheet.
void apply(bool light = false);
/// Call it once the window is put together. With a style sheet, Qt restyles a widget for each layer that is wrapped
/// around it, which doubles the time of that.
void applyStyleSheet();

[[nodiscard]] bool isLight();
[[nodiscard]] const Tones& tones();

/// One of the viewport's colours, darkened if it has to show on light panels.
[[nodiscard]] QColor color(const glm::vec4& srgb);
[[nodiscard]] QColor color(Severity severity);
[[nodiscard]] QColor faded(QColor color, float alpha);

/// One of resources/icons, drawn afresh at each size so that it is crisp at any scaling.
[[nodiscard]] QIcon icon(std::string_view name, QColor Tones::*tint = &Tones::text);
[[nodiscard]] QIcon icon(Severity severity);
/// Null for no mark.
[[nodiscard]] QIcon icon(Mark mark);

} // namespace rigscope::theme
