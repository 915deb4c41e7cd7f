#include "engine/core/parent_process.h"

#include "engine/core/windows/handle.h"

#include <io.h>

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <tuple>
#include <vector>

namespace rigscope {
namespace {

using Answer = std::string (*)(std::string);

std::string readRequest() {
    std::string request;
    std::vector<char> block(1 << 20);
    for (DWORD count = 0;
         ReadFile(GetStdHandle(STD_INPUT_HANDLE), block.data(), block.size(), &count, nullptr) != FALSE;)
        request.append(block.data(), count);
    return request;
}

/// The pipe to the parent. Whatever a library prints from now on goes nowhere.
HANDLE takeOutput() {
    HANDLE pipe = nullptr;
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &pipe, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    std::ignore = std::freopen("NUL", "w", stdout);
    return pipe;
}

DWORD WINAPI serve(void* answer) {
    HANDLE pipe = takeOutput();
    const std::string reply = (*static_cast<Answer*>(answer))(readRequest());
    for (std::string_view rest = reply; !rest.empty();) {
        DWORD sent = 0;
        if (WriteFile(pipe, rest.data(), std::min<std::size_t>(rest.size(), 1 << 20), &sent, nullptr) == FALSE)
            ExitProcess(1);
        rest.remove_prefix(sent);
    }
    ExitProcess(0);
}

} // namespace

void answerParent(Answer answer) {
    for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE})
        if (GetFileType(GetStdHandle(stream)) != FILE_TYPE_PIPE) return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    auto* argument = static_cast<void*>(&answer);
    const Handle thread(
        CreateThread(nullptr, answerStackBytes, serve, argument, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    if (!thread) serve(argument);
    WaitForSingleObject(thread.get(), INFINITE);
}

void limitOwnMemory(std::size_t bytes) {
    // A job lasts as long as a process is in it.
    const Handle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limit{.BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY},
                                               .ProcessMemoryLimit = bytes};
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limit, sizeof limit);
    AssignProcessToJobObject(job.get(), GetCurrentProcess());
}

} // namespace rigscope
