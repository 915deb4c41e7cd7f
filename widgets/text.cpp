#include "widgets/text.h"

#include "engine/core/text.h"

#include <QFile>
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
    return QFile::encodeName(text).toStdString();
}

QString fromPath(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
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

} // namespace rigscope
