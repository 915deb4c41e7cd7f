#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>

namespace rigscope {

/// A program whose standard input is a socket to us, and whose output goes nowhere. It is killed when this ends.
class ChildProcess {
public:
    /// Refuses if it cannot be started.
    explicit ChildProcess(const std::filesystem::path& program);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Takes what the child accepts off `unsent` and adds what it has written to `received`, waiting a few
    /// milliseconds at most. The child sees the end of its input once all is sent. False when it has closed its end.
    [[nodiscard]] bool exchange(std::string_view& unsent, std::string& received) const;

    /// The status as waitpid gives it, once the child has ended. Waits a millisecond at most.
    [[nodiscard]] std::optional<int> exitStatus();

private:
    int socket_ = -1;
    pid_t pid_ = -1;
};

} // namespace rigscope
