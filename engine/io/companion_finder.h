#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace rigscope {

/// Finds the files that a model refers to, though their paths were written on another machine.
class CompanionFinder {
public:
    explicit CompanionFinder(const std::filesystem::path& model);

    /// Tries `name` as it stands, then its ever shorter ends in the model's folder, then the usual texture folders;
    /// each in any letter case. With no luck it returns the first place tried. A network path is never tried itself.
    [[nodiscard]] std::filesystem::path find(std::string name);

    /// Every path tried so far.
    [[nodiscard]] const std::set<std::filesystem::path>& lookedFor() const { return lookedFor_; }

private:
    /// Empty if there is nothing of that name.
    std::filesystem::path inAnyCase(const std::filesystem::path& relative);

    std::filesystem::path folder_;
    std::string stem_;
    std::set<std::filesystem::path> lookedFor_;
    std::map<std::filesystem::path, std::map<std::string, std::string>> namesByLowerCase_; ///< For each folder.
};

/// Whether it is a URL or a share on another machine.
[[nodiscard]] bool isNetworkPath(std::string_view name);

} // namespace rigscope
