#pragma once

#include "engine/io/draft/draft.h"
#include "engine/io/load.h"

namespace rigscope {

/// The validated model, with its images found and decoded. Refuses a draft that breaks any rule of a model.
[[nodiscard]] Model finishDraft(Draft draft, const std::filesystem::path& file, const LoadOptions& options,
                                const Progress& progress = {});

} // namespace rigscope
