#pragma once

#include "engine/edit/recipe.h"

/// What each kind of edit is called and what can be set in it. The workspace file and the window both go by this.
namespace rigscope {

struct EditSetting {
    using Names = std::map<std::string, std::string>;

    std::string_view key; ///< In the workspace file.
    std::string_view label;
    std::variant<bool*, int*, float*, double*, std::string*, Wrap*, Names*, std::set<std::string>*> value;
    double least = 0; ///< For a number.
    double most = 0;
    std::string_view unit = {};
    int decimals = 2;
};

struct EditInfo {
    std::string_view kind; ///< In the workspace file.
    std::string_view title;
    std::string_view purpose;
    std::vector<EditSetting> settings = {}; ///< They point into the edit, and last as long as it does.
};

[[nodiscard]] EditInfo infoOf(ModelEdit& edit);
[[nodiscard]] EditInfo infoOf(ClipEdit& edit);
[[nodiscard]] std::string_view titleOf(ModelEdit edit);
[[nodiscard]] std::string_view titleOf(ClipEdit edit);

} // namespace rigscope
