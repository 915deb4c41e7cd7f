#pragma once

#include "engine/io/gltf/document.h"

#include <glm/glm.hpp>

#include <optional>

/// Values of extensions, which no parser has checked. One of the wrong kind, or not finite, counts as absent.
namespace rigscope::gltf {

[[nodiscard]] const Json& extensionIn(const Json& object, std::string_view name);
[[nodiscard]] float numberOr(const Json& number, float otherwise);
[[nodiscard]] std::string textOr(const Json& text, const std::string& otherwise = {});

/// Empty unless it is a whole number under `count`.
[[nodiscard]] std::optional<int> indexUnder(const Json& index, std::size_t count);

/// The elements of an array, or none.
[[nodiscard]] const Json& listIn(const Json& object, std::string_view key);

/// From an array that is long enough, or from an object with x, y and z.
template <typename Vector>
[[nodiscard]] Vector vectorOr(const Json& numbers, Vector vector) {
    for (int i = 0; i < Vector::length(); ++i)
        vector[i] = numberOr(numbers.is_array() && std::ssize(numbers) >= Vector::length()
                                 ? numbers[i]
                                 : member(numbers, std::string_view("xyzw").substr(i, 1)),
                             vector[i]);
    return vector;
}

} // namespace rigscope::gltf
