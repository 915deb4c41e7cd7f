#pragma once

#include <QFontMetrics>
#include <QString>
#include <QStringList>

#include <filesystem>
#include <string_view>

/// Text from files, on its way into Qt.
namespace rigscope {

[[nodiscard]] inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// On one line, with control characters spelled out.
[[nodiscard]] QString shown(std::string_view text);

/// Tooltips guess whether text is HTML. This makes sure that it shows as written, and wraps.
[[nodiscard]] QString plainTip(const QString& text);

/// Menus and buttons take an ampersand for a shortcut.
[[nodiscard]] QString plainCaption(const QString& text);

[[nodiscard]] std::filesystem::path toPath(const QString& text);
[[nodiscard]] QString fromPath(const std::filesystem::path& path);
[[nodiscard]] QString fileNameOf(const std::filesystem::path& path);

/// `text` within `width` pixels. What it shares with the start of its `neighbours` in a list goes first.
[[nodiscard]] QString elidedAmong(const QString& text, const QStringList& neighbours, const QFontMetrics& metrics,
                                  int width);

/// "4.5 cm".
[[nodiscard]] QString inMetres(float metres);
/// "12,345".
[[nodiscard]] QString grouped(std::size_t count);

/// "1.2 MiB".
[[nodiscard]] QString inBytes(std::size_t bytes);

/// With a fixed number of decimals, and no minus sign on zero.
[[nodiscard]] QString fixed(double number, int decimals);

} // namespace rigscope
