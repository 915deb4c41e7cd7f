#include "engine/core/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

namespace rigscope {

struct ChildProcess::Handles {
    int socket = -1; ///< The child's standard input, through which it also replies.
    pid_t pid = -1;
};

namespace {

/// Other children inherit neither end. A socket, unlike a pipe, can be written to without a signal when the child has
/// died.
bool makeSockets(std::array<int, 2>& ends) {
#ifdef SOCK_CLOEXEC
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
#else
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return false;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return true;
#endif
}

int spawnOn(int socket, std::vector<std::string>& command, const std::filesystem::path& log, pid_t& pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (log.empty())
        posix_spawn_file_actions_adddup2(&actions, socket, STDERR_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    const int error = posix_spawnp(&pid, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool mayTryAgain() {
    return errno == EAGAIN || errno == EINTR;
}

} // namespace

ChildProcess::ChildProcess() : handles_(std::make_unique<Handles>()) {}

std::error_code ChildProcess::start(std::vector<std::string> command, const std::filesystem::path& log) {
    std::array<int, 2> ends{};
    if (!makeSockets(ends)) return {errno, std::generic_category()};
    handles_->socket = ends[0];
    const int error = spawnOn(ends[1], command, log, handles_->pid);
    close(ends[1]);
    if (error != 0) handles_->pid = -1;
    return {error, std::generic_category()};
}

ChildProcess::~ChildProcess() {
    if (handles_->socket >= 0) close(handles_->socket);
    if (handles_->pid <= 0) return;
    kill(handles_->pid, SIGKILL);
    while (waitpid(handles_->pid, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool ChildProcess::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(handles_->socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && !mayTryAgain()) return false;
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    return true;
}

void ChildProcess::endInput() const {
    shutdown(handles_->socket, SHUT_WR);
}

bool ChildProcess::exchange(std::string_view& unsent, std::string& received) const {
    constexpr int waitMilliseconds = 10;
    pollfd watch{handles_->socket, static_cast<short>(unsent.empty() ? POLLIN : POLLIN | POLLOUT), 0};
    if (poll(&watch, 1, waitMilliseconds) <= 0) return true;
    if (!unsent.empty()) {
        const ssize_t sent = ::send(handles_->socket, unsent.data(), unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent > 0) unsent.remove_prefix(sent);
        if (sent < 0 && !mayTryAgain()) unsent = {};
        if (unsent.empty()) endInput();
    }
    std::array<char, 1 << 16> block;
    const ssize_t count = recv(handles_->socket, block.data(), block.size(), MSG_DONTWAIT);
    if (count > 0) received.append(block.data(), count);
    return count > 0 || (count < 0 && mayTryAgain());
}

std::optional<int> ChildProcess::exitStatus() {
    // In a host that ignores SIGCHLD there is no status to be had, and the reply alone must tell.
    int status = 0;
    if (handles_->pid > 0 && waitpid(handles_->pid, &status, WNOHANG) == 0) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        return {};
    }
    handles_->pid = -1;
    return status;
}

std::string ChildProcess::describe(int status) {
    return WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                               : fmt::format("exit code {}", WEXITSTATUS(status));
}

} // namespace rigscope
