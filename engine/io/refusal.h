#pragma once

#include "engine/core/limits.h"
#include "engine/core/progress.h"
#include "engine/core/result.h"

#include <new>
#include <stdexcept>

/// Readers give up from deep inside by throwing, as the libraries under them do. No exception leaves engine/io.
namespace rigscope {

class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& cause, ErrorKind why = ErrorKind::other) : runtime_error(cause), kind(why) {}

    ErrorKind kind;
};

template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw Refusal(fmt::format(format, std::forward<Args>(args)...));
}

/// Call it before adding a node to `count` others.
inline void checkRoomForNode(std::size_t count) {
    if (count >= limits::nodes) refuse("it has more than the limit of {} nodes", limits::nodes);
}

template <typename T>
T valueOrRefuse(Result<T> result) {
    if (!result) throw Refusal(result.error().cause, result.error().kind);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline void checkArrayLength(std::uint64_t numbers) {
    if (numbers > limits::arrayNumbers)
        refuse("it claims {} numbers in one array, over the limit of {}", numbers, limits::arrayNumbers);
}

inline void advanceOrCancel(const Progress& progress, float fraction) {
    if (!progress.proceed(fraction)) valueOrRefuse<void>(cancelled());
}

template <typename T, typename Work>
Result<T> catchRefusal(const std::filesystem::path& file, Work work) {
    try {
        return work();
    } catch (const Refusal& refusal) {
        return tl::unexpected(Error{refusal.what(), file, refusal.kind});
    } catch (const std::bad_alloc&) {
        return failIn(file, "there is not enough memory for this file");
    } catch (const std::exception& other) {
        return failIn(file, "the file is malformed: {}", other.what());
    }
}

} // namespace rigscope
