#include "engine/core/draft_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

namespace fs = std::filesystem;

namespace rigscope {

void DraftFile::removeUnlessLocked(const fs::path& draft) {
    const int descriptor = open(draft.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(draft.c_str());
    close(descriptor);
}

void DraftFile::create() {
    constexpr mode_t anyone = 0666;
#ifdef O_TMPFILE
    if (std::error_code ignored; fs::exists("/proc/self/fd", ignored))
        descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, anyone);
#endif
    if (descriptor_ < 0) {
        const fs::path name = newName();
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
        const fs::path name = newName();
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
