#include "engine/core/child_process.h"

#include "engine/core/files.h"
#include "engine/core/windows/handle.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

namespace fs = std::filesystem;

namespace rigscope {

struct ChildProcess::Handles {
    Handle job; ///< Closing it kills the child, even when this program is killed.
    Handle process;
    Handle input;
    Handle output;
};

namespace {

constexpr DWORD pipeBytes = 1 << 20;

/// As the C runtime takes it apart again: backslashes count only before a quote.
std::wstring quotedWord(const std::wstring& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

std::wstring commandLineOf(const std::vector<std::string>& command) {
    std::wstring line;
    for (const std::string& word : command) line += (line.empty() ? L"" : L" ") + quotedWord(utf8Path(word).native());
    return line;
}

/// Left to itself, Windows would look in the working folder first, which may be a download.
fs::path locate(const fs::path& program) {
    const wchar_t* folders = _wgetenv(L"PATH");
    if (program.has_parent_path()) return program;
    if (!folders) return {};
    std::array<wchar_t, 4096> found{};
    SearchPathW(folders, program.c_str(), L".exe", found.size(), found.data(), nullptr);
    return found.data();
}

bool makePipe(Handle& reading, Handle& writing) {
    HANDLE from = nullptr;
    HANDLE to = nullptr;
    if (CreatePipe(&from, &to, nullptr, pipeBytes) == FALSE) return false;
    reading.reset(from);
    writing.reset(to);
    return true;
}

/// Starts it suspended. It inherits `streams` and nothing else: a pipe of another thread's child would never close.
std::error_code launch(const fs::path& program, std::wstring line, std::span<HANDLE> streams,
                       PROCESS_INFORMATION& started) {
    for (HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> attributes(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = streams[0],
                                           .hStdOutput = streams[1],
                                           .hStdError = streams.back()},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(streams.data()), streams.size_bytes(), nullptr, nullptr);
    const BOOL launched = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                         EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NO_WINDOW, nullptr,
                                         nullptr, &startup.StartupInfo, &started);
    const std::error_code error = launched == FALSE ? lastWindowsError() : std::error_code();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    return error;
}

/// Takes what fits into the pipe off `bytes`. False if the child has closed its end.
bool offer(HANDLE pipe, std::string_view& bytes) {
    DWORD sent = 0;
    // A write that does not wait takes nothing of a block that is larger than the room.
    if (WriteFile(pipe, bytes.data(), std::min<std::size_t>(bytes.size(), pipeBytes / 2), &sent, nullptr) == FALSE)
        return false;
    bytes.remove_prefix(sent);
    return true;
}

} // namespace

ChildProcess::ChildProcess() : handles_(std::make_unique<Handles>()) {}

ChildProcess::~ChildProcess() {
    if (!handles_->process) return;
    TerminateProcess(handles_->process.get(), 1);
    WaitForSingleObject(handles_->process.get(), INFINITE);
}

std::error_code ChildProcess::start(std::vector<std::string> command, const fs::path& log) {
    const fs::path program = locate(utf8Path(command.front()));
    if (program.empty()) return std::make_error_code(std::errc::no_such_file_or_directory);
    Handle childsInput;
    Handle childsOutput;
    if (!makePipe(childsInput, handles_->input) || !makePipe(handles_->output, childsOutput)) return lastWindowsError();
    DWORD mode = PIPE_NOWAIT;
    SetNamedPipeHandleState(handles_->input.get(), &mode, nullptr, nullptr);

    std::vector<HANDLE> streams = {childsInput.get(), childsOutput.get()};
    Handle errors;
    if (!log.empty()) {
        HANDLE file = CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                  CREATE_ALWAYS, 0, nullptr);
        if (file == INVALID_HANDLE_VALUE) return lastWindowsError();
        errors.reset(streams.emplace_back(file));
    }
    PROCESS_INFORMATION started{};
    if (const std::error_code error = launch(program, commandLineOf(command), streams, started)) return error;
    handles_->process.reset(started.hProcess);
    handles_->job.reset(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limit{
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
    SetInformationJobObject(handles_->job.get(), JobObjectExtendedLimitInformation, &limit, sizeof limit);
    AssignProcessToJobObject(handles_->job.get(), started.hProcess);
    ResumeThread(Handle(started.hThread).get());
    return {};
}

bool ChildProcess::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const std::size_t before = bytes.size();
        if (!offer(handles_->input.get(), bytes)) return false;
        if (bytes.size() == before) Sleep(1);
    }
    return true;
}

void ChildProcess::endInput() const {
    handles_->input.reset();
}

bool ChildProcess::exchange(std::string_view& unsent, std::string& received) const {
    const std::size_t before = unsent.size();
    if (!unsent.empty()) {
        if (!offer(handles_->input.get(), unsent)) unsent = {};
        if (unsent.empty()) endInput();
    }
    DWORD count = 0;
    if (PeekNamedPipe(handles_->output.get(), nullptr, 0, nullptr, &count, nullptr) == FALSE) return false;
    if (count == 0) {
        if (unsent.size() == before) Sleep(1);
        return true;
    }
    const std::size_t end = received.size();
    received.resize(end + count);
    const BOOL wasRead = ReadFile(handles_->output.get(), received.data() + end, count, &count, nullptr);
    received.resize(end + count);
    return wasRead != FALSE;
}

std::optional<int> ChildProcess::exitStatus() {
    if (WaitForSingleObject(handles_->process.get(), 1) == WAIT_TIMEOUT) return {};
    DWORD code = 0;
    GetExitCodeProcess(handles_->process.get(), &code);
    return static_cast<int>(code);
}

std::string ChildProcess::describe(int status) {
    // An exception's code has the top bit set, and is known in hexadecimal.
    return status < 0 ? fmt::format("exception 0x{:X}", static_cast<unsigned>(status))
                      : fmt::format("exit code {}", status);
}

} // namespace rigscope
