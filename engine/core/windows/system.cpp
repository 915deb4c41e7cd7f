#include "engine/core/system.h"

#include <windows.h>

#include <cstdlib>
#include <string>

namespace rigscope {

std::filesystem::path ownProgram() {
    constexpr DWORD longestPath = 32768;
    std::wstring name(longestPath, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longestPath));
    return name;
}

std::filesystem::path configFolder() {
    const wchar_t* folder = _wgetenv(L"APPDATA");
    return folder ? folder : L"";
}

bool errorsGoToTerminal() {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) != FALSE &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

} // namespace rigscope
