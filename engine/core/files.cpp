#include "engine/core/files.h"

#include "engine/core/draft_file.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace

fs::path utf8Path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::vector<fs::path> utf8Paths(std::span<const std::string> texts) {
    std::vector<fs::path> paths(texts.size());
    std::ranges::transform(texts, paths.begin(), utf8Path);
    return paths;
}

fs::path withEnding(const fs::path& file, std::string_view ending) {
    return file.parent_path() / (file.stem() += utf8Path(ending));
}

Result<std::string> readFile(const fs::path& file, std::size_t maxBytes) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found)
        return tl::unexpected(Error{"the file does not exist", file, ErrorKind::missingFile});
    if (fs::is_directory(status)) return failIn(file, "this is a folder, not a file");
    if (!error && !fs::is_regular_file(status)) return failIn(file, "this is not a regular file");
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) return failIn(file, "cannot be read: {}", error.message());
    if (size > maxBytes) return failIn(file, "the file is larger than the limit of {} MiB", maxBytes >> 20);

    std::ifstream in(file, std::ios::binary);
    if (!in) return failIn(file, "cannot be read: {}", lastError().message());
    std::string bytes(size, '\0');
    bytes.resize(in.read(bytes.data(), std::ssize(bytes)).gcount());
    if (in.bad()) return failIn(file, "cannot be read: {}", lastError().message());
    return bytes;
}

Result<> writeFileAtomically(const fs::path& file, std::string_view bytes) {
    DraftFile draft(file);
    return draft.append(bytes).and_then([&] { return draft.commit(); });
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code error;
    return fs::equivalent(a, b, error);
}

bool liesIn(const fs::path& path, const fs::path& folder) {
    // From one drive to another there is no relative path.
    const fs::path way = path.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

fs::path absolutePath(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    if (error) return path;
    // ".." after a linked folder leads beside the link's target, which only the file system knows.
    fs::path tidy = absolute.lexically_normal();
    if (!fs::exists(absolute, error) || isSameFile(tidy, absolute)) return tidy;
    return fs::weakly_canonical(absolute, error);
}

std::string extensionOf(const fs::path& file) {
    return lowerCase(file.extension().string());
}

} // namespace rigscope
