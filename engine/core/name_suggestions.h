#pragma once

#include "engine/core/bone_names.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

/// The body part that a name stands for, in words common to all conventions: "upperarm" for "mixamorig:LeftArm".
[[nodiscard]] std::string bodyPartOf(std::string_view name);

/// Finds the names that a misspelled or differently styled one may stand for. Build it once for many questions.
class NameSuggester {
public:
    explicit NameSuggester(std::span<const std::string> names);

    /// Names that resemble `wanted`, best first, and never one from the other side of the body.
    [[nodiscard]] std::vector<std::string> suggest(std::string_view wanted, std::size_t most = 3) const;

    /// The closest names however far they are, for lists that have no sides, such as clips.
    [[nodiscard]] std::vector<std::string> nearest(std::string_view wanted, std::size_t most = 3) const;

private:
    struct Entry {
        explicit Entry(std::string_view spelling);

        std::string name;
        std::string loose;
        std::string part;
        Side side = Side::none;
    };

    template <typename Distance>
    std::vector<std::string> ranked(std::size_t most, float cutOff, Distance distance) const;

    std::vector<Entry> entries_;
};

} // namespace rigscope
