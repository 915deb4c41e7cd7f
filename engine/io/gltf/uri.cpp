#include "engine/io/gltf/uri.h"

#include "engine/core/files.h"

#include <uriparser/Uri.h>

#include <algorithm>
#include <array>

namespace fs = std::filesystem;

namespace rigscope::gltf {
namespace {

/// A plus sign stays one: only form data turns it into a space.
std::string percentDecoded(std::string_view text) {
    std::string decoded(text);
    decoded.resize(uriUnescapeInPlaceA(decoded.data()) - decoded.data());
    return decoded;
}

Result<std::string> decodeDataUri(std::string_view uri) {
    static constexpr auto digitValues = [] {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> values{};
        values.fill(-1);
        for (int i = 0; i < 64; ++i) values[static_cast<unsigned char>(digits[i])] = i;
        return values;
    }();
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return fail("its embedded data is damaged");
    if (!uri.substr(0, comma).ends_with(";base64")) return percentDecoded(uri.substr(comma + 1));

    std::string bytes;
    bytes.reserve(uri.size() / 4 * 3);
    unsigned bits = 0;
    int bitCount = 0;
    for (const unsigned char digit : uri.substr(comma + 1)) {
        if (digit == '=' || digit <= ' ') continue;
        if (digitValues[digit] < 0) return fail("its embedded data is not valid base64");
        bits = bits << 6 | digitValues[digit];
        bitCount += 6;
        if (bitCount < 8) continue;
        bitCount -= 8;
        bytes += static_cast<char>(bits >> bitCount);
    }
    return bytes;
}

} // namespace

fs::path fileOfUri(const fs::path& model, std::string_view uri) {
    if (uri.starts_with("data:") || isNetworkPath(uri)) return {};
    if (uri.starts_with("file://")) uri.remove_prefix(std::string_view("file://").size());
    std::string name = percentDecoded(uri);
    std::ranges::replace(name, '\\', '/');
    // Some exporters do not escape names, so "100%25.png" may be meant as it stands.
    const fs::path decoded = model.parent_path() / utf8Path(name);
    const fs::path literal = model.parent_path() / utf8Path(uri);
    std::error_code ignored;
    return absolutePath(!fs::exists(decoded, ignored) && fs::exists(literal, ignored) ? literal : decoded);
}

Result<std::string> readUri(const fs::path& model, std::string_view uri) {
    if (uri.starts_with("data:")) return decodeDataUri(uri);
    if (isNetworkPath(uri)) return fail("{} is a network address, and nothing is fetched from a network", uri);
    return readFile(fileOfUri(model, uri));
}

fs::path findImageFile(const Document& document, const Json& image, CompanionFinder& finder) {
    if (!member(image, "uri").is_string() || member(image, "bufferView").is_number()) return {};
    const auto& uri = image["uri"].get_ref<const std::string&>();
    if (uri.starts_with("data:")) return {};
    std::error_code ignored;
    if (fs::path stated = fileOfUri(document.file, uri); fs::exists(stated, ignored)) return stated;
    const fs::path found = finder.find(percentDecoded(uri));
    return isNetworkPath(uri) && !fs::exists(found, ignored) ? fs::path() : found;
}

Result<std::string> readImageBytes(const Document& document, const Json& image, const fs::path& file) {
    if (!file.empty()) return readFile(file);
    if (const Json& view = member(image, "bufferView"); view.is_number()) return std::string(document.viewBytes(view));
    const Json& uri = member(image, "uri");
    if (!uri.is_string()) return fail("it has neither a file name nor data");
    return readUri(document.file, uri.get_ref<const std::string&>());
}

} // namespace rigscope::gltf
