#include "engine/core/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

namespace rigscope {
namespace {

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

std::error_code ChildProcess::start(std::vector<std::string> command, const std::filesystem::path& log) {
    // A socket, unlike a pipe, can be written to without a signal when the child has died.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return {errno, std::generic_category()};
    socket_ = ends[0];
    const int error = spawnOn(ends[1], command, log, pid_);
    close(ends[1]);
    if (error != 0) pid_ = -1;
    return {error, std::generic_category()};
}

ChildProcess::~ChildProcess() {
    if (socket_ >= 0) close(socket_);
    if (pid_ <= 0) return;
    kill(pid_, SIGKILL);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool ChildProcess::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && !mayTryAgain()) return false;
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    return true;
}

void ChildProcess::endInput() const {
    shutdown(socket_, SHUT_WR);
}

bool ChildProcess::exchange(std::string_view& unsent, std::string& received) const {
    constexpr int waitMilliseconds = 10;
    pollfd watch{socket_, static_cast<short>(unsent.empty() ? POLLIN : POLLIN | POLLOUT), 0};
    if (poll(&watch, 1, waitMilliseconds) <= 0) return true;
    if (!unsent.empty()) {
        const ssize_t sent = ::send(socket_, unsent.data(), unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent > 0) unsent.remove_prefix(sent);
        if (sent < 0 && !mayTryAgain()) unsent = {};
        if (unsent.empty()) endInput();
    }
    std::array<char, 1 << 16> block;
    const ssize_t count = recv(socket_, block.data(), block.size(), MSG_DONTWAIT);
    if (count > 0) received.append(block.data(), count);
    return count > 0 || (count < 0 && mayTryAgain());
}

std::optional<int> ChildProcess::exitStatus() {
    // In a host that ignores SIGCHLD there is no status to be had, and the reply alone must tell.
    int status = 0;
    if (pid_ > 0 && waitpid(pid_, &status, WNOHANG) == 0) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        return {};
    }
    pid_ = -1;
    return status;
}

} // namespace rigscope
