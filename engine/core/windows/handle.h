#pragma once

#include <windows.h>

#include <memory>
#include <system_error>

namespace rigscope {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

[[nodiscard]] inline std::error_code lastWindowsError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

} // namespace rigscope
