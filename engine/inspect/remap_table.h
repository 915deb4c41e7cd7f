#pragma once

#include "engine/inspect/diff.h"

#include <string>

namespace rigscope {

enum class RemapFormat : std::uint8_t { json, c, csharp };

/// RigDiff::remap() as source text, with each joint's name beside its index.
[[nodiscard]] std::string formatRemap(const RigDiff& diff, RemapFormat format);

/// Text from a file, made safe to follow "//" in C, C++, C# and JavaScript.
[[nodiscard]] std::string commentText(std::string_view text);

} // namespace rigscope
