#include "engine/core/draft_file.h"

#include "engine/core/windows/handle.h"

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

namespace rigscope {

// Windows deletes no file that is open, which is all the lock that a draft needs.
void DraftFile::removeUnlessLocked(const std::filesystem::path& draft) {
    DeleteFileW(draft.c_str());
}

void DraftFile::create() {
    const std::filesystem::path name = newName();
    noteFailureUnless(_wsopen_s(&descriptor_, name.c_str(), _O_CREAT | _O_EXCL | _O_RDWR | _O_BINARY | _O_NOINHERIT,
                                _SH_DENYNO, _S_IREAD | _S_IWRITE) == 0);
    if (descriptor_ >= 0) name_ = name;
}

DraftFile::~DraftFile() {
    if (descriptor_ >= 0) _close(descriptor_);
    if (!name_.empty()) DeleteFileW(name_.c_str());
}

std::filesystem::path DraftFile::path() const {
    return name_;
}

Result<> DraftFile::append(std::string_view bytes) {
    while (!bytes.empty() && failure_.empty()) {
        const int count = _write(descriptor_, bytes.data(), std::min<std::size_t>(bytes.size(), 1 << 30));
        noteFailureUnless(count > 0);
        bytes.remove_prefix(std::max(count, 0));
    }
    return status();
}

Result<std::string> DraftFile::read(std::size_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    noteFailureUnless(failure_.empty() && _lseeki64(descriptor_, static_cast<std::int64_t>(offset), SEEK_SET) >= 0 &&
                      std::cmp_equal(_read(descriptor_, bytes.data(), count), count) &&
                      _lseeki64(descriptor_, 0, SEEK_END) >= 0);
    return status().map([&] { return std::move(bytes); });
}

Result<> DraftFile::commit() {
    if (failure_.empty()) noteFailureUnless(_commit(descriptor_) == 0);
    if (!failure_.empty()) return status();
    _close(std::exchange(descriptor_, -1));
    if (MoveFileExW(name_.c_str(), target_.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == FALSE)
        failure_ = lastWindowsError().message();
    else
        name_.clear();
    return status();
}

} // namespace rigscope
