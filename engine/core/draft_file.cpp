#include "engine/core/draft_file.h"

#include "engine/core/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <mutex>
#include <set>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

constexpr std::string_view draftPrefix = ".rigscope-";
constexpr std::string_view draftSuffix = ".tmp";

fs::path newDraftName(const fs::path& folder) {
    static std::atomic<unsigned> serial = 0;
    return folder / fmt::format("{}{}-{}{}", draftPrefix, getpid(), serial++, draftSuffix);
}

/// A draft is locked for as long as its writer lives. Each folder is looked through once, to keep a batch linear.
void removeAbandonedDrafts(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> swept;
    const std::scoped_lock lock(mutex);
    if (!swept.insert(folder).second) return;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
        const std::string name = entry->path().filename().string();
        if (!name.starts_with(draftPrefix) || !name.ends_with(draftSuffix)) continue;
        const int descriptor = open(entry->path().c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (descriptor < 0) continue;
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) fs::remove(entry->path(), ignored);
        close(descriptor);
    }
}

} // namespace

DraftFile::DraftFile(fs::path target) : shownTarget_(std::move(target)) {
    std::error_code ignored;
    // Renaming onto a link would replace the link, and onto a device would destroy the device.
    target_ = absolutePath(is_symlink(shownTarget_, ignored) ? weakly_canonical(shownTarget_, ignored) : shownTarget_);
    if (exists(target_, ignored) && !is_regular_file(target_, ignored)) {
        failure_ = "not a regular file";
        return;
    }
    const fs::path folder = target_.parent_path();
    removeAbandonedDrafts(folder);
    constexpr mode_t anyone = 0666;
#ifdef O_TMPFILE
    if (fs::exists("/proc/self/fd", ignored))
        descriptor_ = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, anyone);
#endif
    if (descriptor_ < 0) {
        const fs::path name = newDraftName(folder);
        descriptor_ = open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, anyone);
        noteFailureUnless(descriptor_ >= 0);
        if (descriptor_ >= 0) name_ = name;
    }
    flock(descriptor_, LOCK_EX);
}

DraftFile::~DraftFile() {
    if (!name_.empty()) unlink(name_.c_str());
    if (descriptor_ >= 0) close(descriptor_);
}

void DraftFile::noteFailureUnless(bool succeeded) {
    if (!succeeded && failure_.empty()) failure_ = std::generic_category().message(errno);
}

Result<> DraftFile::status() const {
    return failure_.empty() ? Result<>() : failIn(shownTarget_, "cannot be written: {}", failure_);
}

fs::path DraftFile::path() const {
    return name_.empty() ? fs::path(fmt::format("/proc/{}/fd/{}", getpid(), descriptor_)) : name_;
}

Result<> DraftFile::append(std::string_view bytes) {
    while (!bytes.empty() && failure_.empty()) {
        const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
        noteFailureUnless(count >= 0 || errno == EINTR);
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return status();
}

Result<std::string> DraftFile::read(std::size_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    noteFailureUnless(std::cmp_equal(pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset)), count));
    return status().map([&] { return std::move(bytes); });
}

Result<> DraftFile::commit() {
    if (failure_.empty()) noteFailureUnless(fsync(descriptor_) == 0);
    if (failure_.empty() && name_.empty()) {
        const fs::path name = newDraftName(target_.parent_path());
        noteFailureUnless(linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0);
        if (failure_.empty()) name_ = name;
    }
    if (!failure_.empty()) return status();
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target_, ignored); exists(old))
        permissions(name_, old.permissions(), ignored);
    noteFailureUnless(rename(name_.c_str(), target_.c_str()) == 0);
    if (failure_.empty()) name_.clear();
    return status();
}

} // namespace rigscope
