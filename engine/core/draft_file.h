#pragma once

#include "engine/core/result.h"

#include <string_view>

namespace rigscope {

/// A file in the making, which takes its target's place in one step, or else vanishes. It has no name while it is
/// written, so not even a kill leaves it behind. Where the file system cannot do that, it is a hidden file, which the
/// next program that writes into that folder removes.
class DraftFile {
public:
    explicit DraftFile(std::filesystem::path target);
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    /// The first failure so far, which names the target.
    [[nodiscard]] Result<> status() const;
    /// Where another program can open it.
    [[nodiscard]] std::filesystem::path path() const;

    [[nodiscard]] Result<> append(std::string_view bytes);
    [[nodiscard]] Result<std::string> read(std::size_t offset, std::size_t count);
    [[nodiscard]] Result<> commit();

private:
    static void removeAbandonedDrafts(const std::filesystem::path& folder);
    /// A draft is locked for as long as its writer lives.
    static void removeUnlessLocked(const std::filesystem::path& draft);

    void create();
    [[nodiscard]] std::filesystem::path newName() const;
    /// Takes the cause from errno.
    void noteFailureUnless(bool succeeded);

    std::filesystem::path shownTarget_;
    std::filesystem::path target_; ///< Past any link.
    std::filesystem::path name_;   ///< Empty while it has none.
    int descriptor_ = -1;
    std::string failure_;
};

} // namespace rigscope
