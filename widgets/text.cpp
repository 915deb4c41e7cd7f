#include "widgets/text.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

#include <QLocale>

namespace rigscope {

QString shown(std::string_view text) {
    return qs(printable(text));
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainCaption(const QString& text) {
    return QString(text).replace('&', "&&");
}

std::filesystem::path toPath(const QString& text) {
    return utf8Path(text.toStdString());
}

QString fromPath(const std::filesystem::path& path) {
    return qs(path.string());
}

QString fileNameOf(const std::filesystem::path& path) {
    return shown(path.filename().string());
}

QString grouped(std::size_t count) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

QString inBytes(std::size_t bytes) {
    return QLocale(QLocale::English).formattedDataSize(static_cast<qint64>(bytes), 1);
}

QString fixed(double number, int decimals) {
    const QString text = QString::number(number, 'f', decimals);
    return text.startsWith('-') && text.toDouble() == 0 ? text.mid(1) : text;
}

QString elidedAmong(const QString& text, const QStringList& neighbours, const QFontMetrics& metrics, int width) {
    if (metrics.horizontalAdvance(text) <= width) return text;
    qsizetype shared = 0;
    for (const QString& other : neighbours)
        shared = std::max<qsizetype>(shared, std::ranges::mismatch(text, other).in1 - text.begin());
    // Back to the start of the word in which they part, or of the last one.
    shared = std::min(shared, text.size() - 1);
    while (shared > 0 && text[shared - 1].isLetterOrNumber() &&
           (!text[shared].isUpper() || !text[shared - 1].isLower()))
        --shared;

    const QString own = text.mid(shared);
    const QString start = metrics.elidedText(text.left(shared), Qt::ElideRight, width - metrics.horizontalAdvance(own));
    return start.isEmpty() ? metrics.elidedText((shared > 0 ? "…" : "") + own, Qt::ElideMiddle, width) : start + own;
}

QString inMetres(float metres) {
    if (metres < 0.00995F) return fixed(1000 * metres, 1) + " mm";
    return metres < 0.995F ? fixed(100 * metres, 1) + " cm" : fixed(metres, 2) + " m";
}

} // namespace rigscope
