#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace rigscope {

/// A program that reads what we send it, and may reply with answerParent(). It is killed when this ends.
class ChildProcess {
public:
#ifdef _WIN32
    static constexpr const char* noLog = "NUL";
#else
    static constexpr const char* noLog = "/dev/null";
#endif

    ChildProcess();
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Call it once. A program without a folder is looked for on the PATH. Its standard error goes to `log`, or
    /// if that is empty, to exchange().
    [[nodiscard]] std::error_code start(std::vector<std::string> command, const std::filesystem::path& log = noLog);

    /// Waits until the child has taken all of it. False if it has closed its end.
    [[nodiscard]] bool send(std::string_view bytes) const;
    void endInput() const;

    /// Takes what the child accepts off `unsent` and adds what it has written to `received`, waiting a few
    /// milliseconds at most. The child sees the end of its input once all is sent. False when it has closed its end.
    [[nodiscard]] bool exchange(std::string_view& unsent, std::string& received) const;

    /// Once the child has ended, its status: as waitpid gives it, or on Windows its exit code. 0 is success. Waits a
    /// millisecond at most.
    [[nodiscard]] std::optional<int> exitStatus();

    /// A status in words, such as "signal 11" or "exit code 3".
    [[nodiscard]] static std::string describe(int status);

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

} // namespace rigscope
