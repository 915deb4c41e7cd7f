#pragma once

#include "engine/model/model.h"

#include <span>

namespace rigscope {

/// What a character costs a game. As a limit, 0 means none.
struct Budget {
    int triangles = 0;
    int bones = 0;
    int materials = 0;     ///< Those that are drawn.
    int textureMemory = 0; ///< In MiB, rounded up.

    bool operator==(const Budget&) const = default;
};

struct BudgetField {
    std::string_view name; ///< On the command line and in a workspace.
    int Budget::*value;
    std::string_view title;
    std::string_view unit;
    std::string_view advice;
};
[[nodiscard]] std::span<const BudgetField> budgetFields();

/// What the image takes on a GPU, uncompressed at four bytes a pixel, with its mipmaps.
[[nodiscard]] std::size_t textureBytes(const Image& image);

/// Only images that were decoded count.
[[nodiscard]] Budget costOf(const Model& model);

/// An "over-budget" error for each limit that the model exceeds.
[[nodiscard]] Findings checkBudget(const Model& model, const Budget& limits);

} // namespace rigscope
