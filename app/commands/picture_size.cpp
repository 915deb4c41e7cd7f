#include "app/commands/commands.h"
#include "engine/core/limits.h"

#include <charconv>

namespace rigscope {

Result<glm::ivec2> parseSize(const std::string& text) {
    glm::ivec2 size(0);
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, size.x).ptr;
    const bool wellFormed =
        cross != end && (*cross == 'x' || *cross == 'X') && std::from_chars(cross + 1, end, size.y).ptr == end;
    if (!wellFormed || std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::pictureSide)
        return fail("--size takes WIDTHxHEIGHT, each from 1 to {}, not '{}'", limits::pictureSide, text);
    return size;
}

} // namespace rigscope
