#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>

namespace rigscope {

/// What a caller may want to react to, without reading the message.
enum class ErrorKind : std::uint8_t { other, cancelled, missingFile, nothingToDo, changesLook };

/// Why something could not be done, in words for the user.
struct Error {
    std::string cause;
    std::filesystem::path file = {}; ///< Empty when no file is at fault.
    ErrorKind kind = ErrorKind::other;

    [[nodiscard]] std::string message() const { return file.empty() ? cause : file.string() + ": " + cause; }
};

template <typename T = void>
using Result = tl::expected<T, Error>;

/// The failed Result whose cause is the formatted text.
template <typename... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

template <typename... Args>
[[nodiscard]] tl::unexpected<Error> failIn(const std::filesystem::path& file, fmt::format_string<Args...> format,
                                           Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...), file});
}

/// The result of a job that was asked to stop.
[[nodiscard]] inline tl::unexpected<Error> cancelled(const std::filesystem::path& file = {}) {
    return tl::unexpected(Error{"it was cancelled", file, ErrorKind::cancelled});
}

/// Passes a failed result's error on as that of a result of another type.
template <typename T>
[[nodiscard]] tl::unexpected<Error> errorOf(const Result<T>& failed) {
    return tl::unexpected(failed.error());
}

} // namespace rigscope
