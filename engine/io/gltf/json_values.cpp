#include "engine/io/gltf/json_values.h"

namespace rigscope::gltf {

const Json& extensionIn(const Json& object, std::string_view name) {
    return member(member(object, "extensions"), name);
}

float numberOr(const Json& number, float otherwise) {
    return number.is_number() && std::isfinite(number.get<float>()) ? number.get<float>() : otherwise;
}

std::string textOr(const Json& text, const std::string& otherwise) {
    return text.is_string() ? text.get<std::string>() : otherwise;
}

std::optional<int> indexUnder(const Json& index, std::size_t count) {
    return index.is_number_integer() && index >= 0 && index < count ? std::optional(index.get<int>()) : std::nullopt;
}

const Json& listIn(const Json& object, std::string_view key) {
    static const Json none = Json::array();
    return member(object, key).is_array() ? member(object, key) : none;
}

} // namespace rigscope::gltf
