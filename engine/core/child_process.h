#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace rigscope {

/// A program whose standard input is a socket to us, and whose output goes nowhere. It is killed when this ends.
class ChildProcess {
public:
    ChildProcess() = default;
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Call it once. A program without a folder is looked for on the PATH. Its standard error goes to `log`, or
    /// if that is empty, to exchange().
    [[nodiscard]] std::error_code start(std::vector<std::string> command,
                                        const std::filesystem::path& log = "/dev/null");

    /// Waits until the child has taken all of it. False if it has closed its end.
    [[nodiscard]] bool send(std::string_view bytes) const;
    void endInput() const;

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
