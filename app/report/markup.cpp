#include "app/report/markup.h"

#include "engine/core/text.h"

#include <QByteArray>

#include <fmt/format.h>

namespace rigscope {

std::string markupText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (std::string_view("<>&\"'").find(c) == std::string_view::npos)
            escaped += c;
        else
            escaped += fmt::format("&#{};", static_cast<int>(c));
    }
    return escaped;
}

std::string toBase64(std::string_view bytes) {
    return QByteArrayView(bytes).toByteArray().toBase64().toStdString();
}

} // namespace rigscope
