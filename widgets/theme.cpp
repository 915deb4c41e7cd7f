#include "widgets/theme.h"

#include "resources/embedded.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

namespace rigscope::theme {
namespace {

constexpr QColor rgb(int hex) {
    return {hex >> 16, hex >> 8 & 0xFF, hex & 0xFF};
}

constexpr Tones darkTones{rgb(0x2B2E35), rgb(0x202228), rgb(0x393D47), rgb(0x454A56), rgb(0xDFE2E8), rgb(0x939AA8),
                          rgb(0x41557A), rgb(0x8AB4F8), rgb(0x6FCF8F), rgb(0xF2C14E), rgb(0xFF6B7A)};
constexpr Tones lightTones{rgb(0xECEEF2), rgb(0xFCFCFD), rgb(0xDDE0E7), rgb(0xC2C7D1), rgb(0x20232A), rgb(0x5E6573),
                           rgb(0xC5D8F7), rgb(0x2862C4), rgb(0x1E7F45), rgb(0x9A6700), rgb(0xC62B40)};
constexpr std::array severityTones = {&Tones::accent, &Tones::warning, &Tones::error};

bool isLightNow = false;

class SvgIcon : public QIconEngine {
public:
    SvgIcon(QByteArray svg, QColor Tones::*tint) : svg_(std::move(svg)), tint_(tint) {}

    [[nodiscard]] QIconEngine* clone() const override { return new SvgIcon(svg_, tint_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const bool disabled = mode == QIcon::Disabled;
        QPixmap& drawn = drawn_[{size.width(), size.height(), disabled, isLight()}];
        if (!drawn.isNull() || size.isEmpty()) return drawn;
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        painter.setOpacity(disabled ? 0.3 : 1);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", (tones().*tint_).name().toLatin1())).render(&painter);
        return drawn;
    }

private:
    QByteArray svg_;
    QColor Tones::*tint_;
    std::map<std::tuple<int, int, bool, bool>, QPixmap> drawn_;
};

/// Fusion draws the outline of a check box or a menu darker than the window, which vanishes on a dark one.
class OutlinedStyle : public QProxyStyle {
public:
    OutlinedStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox && element != PE_PanelMenu) return;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(faded(tones().dimText, 0.6F));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
        painter->restore();
    }

    /// Qt would search the desktop's icon themes for each filter field, which adds a tenth to the time of starting.
    [[nodiscard]] QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                                     const QWidget* widget) const override {
        return which == SP_LineEditClearButton ? icon("close", &Tones::dimText)
                                               : QProxyStyle::standardIcon(which, option, widget);
    }

    /// The platform's button icons do not match ours.
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
    }
};

constexpr const char* styleSheet = R"(
QMainWindow::separator { background: @base; width: 3px; height: 3px; }
QMenuBar { border-bottom: 1px solid @base; }
QMenuBar::item { padding: 7px 10px; }
QMenuBar::item:selected { background: @raised; }
QLabel[role="dock"] { color: @dim; font-weight: 600; padding: 5px 4px; }
QToolButton { border: none; border-radius: 4px; padding: 4px; }
QToolButton:hover { background: @raised; }
QToolButton:checked, QToolButton:pressed { background: @highlight; }
QToolButton[role="mode"] { padding: 4px 12px; }
QPushButton { background: @raised; border: 1px solid @line; border-radius: 4px; padding: 4px 10px; }
QPushButton:hover { background: @line; }
QPushButton:checked { background: @highlight; }
QPushButton:focus { border-color: @accent; }
QPushButton:disabled { background: transparent; }
QPushButton::menu-indicator { subcontrol-position: right center; right: 4px; }
QPushButton[role="menu"] { padding-right: 20px; }
QLineEdit, QAbstractSpinBox { background: @base; border: 1px solid @raised; border-radius: 4px; padding: 3px 4px; }
QLineEdit:focus, QAbstractSpinBox:focus { border-color: @accent; }
QLineEdit[invalid="true"] { border-color: @error; color: @error; }
QTreeView, QListView, QTableView { border: none; outline: none; }
QTreeView::item, QListView::item { padding: 2px 3px; }
QHeaderView::section { background: @base; color: @dim; border: none; border-bottom: 1px solid @raised; padding: 3px 4px; }
QTableCornerButton::section { background: @base; border: none; }
QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: @dim; padding: 6px 8px; border: none; border-bottom: 2px solid transparent; }
QTabBar[role="dock"] { font-weight: 600; }
#parts QTabBar::tab { padding: 6px; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QScrollArea { border: none; }
QScrollBar { background: @base; border: none; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @line; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 6px; }
QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page { width: 0; height: 0; background: none; }

QLabel[role="hint"] { color: @dim; }
QLabel[role="heading"] { font-weight: 600; }
QToolTip { background: @base; color: @text; border: 1px solid @line; padding: 4px; }
)";

} // namespace

bool isLight() {
    return isLightNow;
}

const Tones& tones() {
    return isLightNow ? lightTones : darkTones;
}

void apply(bool light) {
    isLightNow = light;
    const auto& [window, base, raised, line, text, dimText, highlight, accent, good, warning, error] = tones();
    const bool hasStyleSheet = !qApp->styleSheet().isEmpty();
    if (!hasStyleSheet) QApplication::setStyle(new OutlinedStyle);
    QPalette palette(raised, window);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, light ? dimText.lighter(150) : dimText.darker(140));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::Highlight, highlight);
    palette.setColor(QPalette::PlaceholderText, dimText);
    palette.setColor(QPalette::Link, accent);
    QApplication::setPalette(palette);

    QApplication::setWindowIcon(icon("rigscope"));
    if (hasStyleSheet) applyStyleSheet();
}

void applyStyleSheet() {
    const auto& [window, base, raised, line, text, dimText, highlight, accent, good, warning, error] = tones();
    QString sheet = styleSheet;
    for (const auto& [name, value] : {std::pair("@base", base),
                                      {"@raised", raised},
                                      {"@line", line},
                                      {"@text", text},
                                      {"@dim", dimText},
                                      {"@highlight", highlight},
                                      {"@accent", accent},
                                      {"@error", error}})
        sheet.replace(name, value.name());
    if (sheet != qApp->styleSheet()) qApp->setStyleSheet(sheet);
}

QColor color(const glm::vec4& srgb) {
    const QColor bright = QColor::fromRgbF(srgb.r, srgb.g, srgb.b, srgb.a);
    if (!isLight()) return bright;
    const float saturation = bright.hsvSaturationF();
    // A near white, which stands out on dark, becomes a near black.
    return QColor::fromHsvF(bright.hsvHueF(), std::min(saturation * 1.5F, 1.F),
                            saturation < 0.2F ? 0.2F : 0.95F - 0.42F * srgb.g, srgb.a);
}

QColor color(Severity severity) {
    return tones().*severityTones[static_cast<int>(severity)];
}

QColor faded(QColor color, float alpha) {
    color.setAlphaF(alpha);
    return color;
}

QIcon icon(std::string_view name, QColor Tones::*tint) {
    const auto file = std::ranges::find(embeddedIcons(), std::string(name) + ".svg", &EmbeddedFile::name);
    if (file == embeddedIcons().end()) return {};
    return QIcon(new SvgIcon(QByteArray(file->bytes.data(), static_cast<qsizetype>(file->bytes.size())), tint));
}

QIcon icon(Mark mark) {
    if (mark == Mark::none) return {};
    return mark == Mark::ok ? icon("ok", &Tones::good) : icon("redo", &Tones::error);
}

QIcon icon(Severity severity) {
    return icon(toString(severity), severityTones[static_cast<int>(severity)]);
}

} // namespace rigscope::theme
