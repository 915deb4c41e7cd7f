#include "engine/core/draft_file.h"

#include "engine/core/files.h"

#include <cerrno>
#include <mutex>
#include <random>
#include <set>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

constexpr std::string_view draftPrefix = ".rigscope-";
constexpr std::string_view draftSuffix = ".tmp";

} // namespace

DraftFile::DraftFile(fs::path target) : shownTarget_(std::move(target)) {
    std::error_code ignored;
    // Renaming onto a link would replace the link, and onto a device would destroy the device.
    target_ = absolutePath(is_symlink(shownTarget_, ignored) ? weakly_canonical(shownTarget_, ignored) : shownTarget_);
    if (exists(target_, ignored) && !is_regular_file(target_, ignored)) {
        failure_ = "not a regular file";
        return;
    }
    removeAbandonedDrafts(target_.parent_path());
    create();
}

fs::path DraftFile::newName() const {
    std::random_device random;
    return target_.parent_path() /
           utf8Path(fmt::format("{}{:08x}{:08x}{}", draftPrefix, random(), random(), draftSuffix));
}

void DraftFile::removeAbandonedDrafts(const fs::path& folder) {
    // Each folder is looked through once, to keep a batch linear.
    static std::mutex mutex;
    static std::set<fs::path> swept;
    const std::scoped_lock lock(mutex);
    if (!swept.insert(folder).second) return;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator(); entry.increment(ignored))
        if (const fs::path& file = entry->path();
            file.extension() == draftSuffix && file.filename().string().starts_with(draftPrefix))
            removeUnlessLocked(file);
}

void DraftFile::noteFailureUnless(bool succeeded) {
    if (!succeeded && failure_.empty()) failure_ = std::generic_category().message(errno);
}

Result<> DraftFile::status() const {
    return failure_.empty() ? Result<>() : failIn(shownTarget_, "cannot be written: {}", failure_);
}

} // namespace rigscope
