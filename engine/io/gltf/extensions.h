#pragma once

#include <string_view>

namespace rigscope::gltf {

enum class ExtensionSupport : unsigned char {
    shown,
    looksOnly,    ///< Not shown, but the pose is right without it.
    changesScene, ///< Not shown, and what is drawn or how it moves differs without it.
    unknown,
};

[[nodiscard]] ExtensionSupport supportFor(std::string_view extension);

} // namespace rigscope::gltf
