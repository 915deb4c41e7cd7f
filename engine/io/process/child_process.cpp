#include "engine/io/process/child_process.h"

#include "engine/io/refusal.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

namespace rigscope {
namespace {

int spawnOn(int socket, const std::filesystem::path& program, pid_t& pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    for (const int output : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0);
    std::string name = program.string();
    const std::array<char*, 2> arguments = {name.data(), nullptr};
    const int error = posix_spawn(&pid, name.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool mayTryAgain() {
    return errno == EAGAIN || errno == EINTR;
}

} // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program) {
    // A socket, unlike a pipe, can be written to without a signal when the child has died.
    std::array<int, 2> ends{};
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
        socket_ = ends[0];
        error = spawnOn(ends[1], program, pid_);
        close(ends[1]);
        if (error != 0) close(socket_);
    }
    if (error != 0)
        refuse("the importer {} cannot be started: {}", program.string(), std::generic_category().message(error));
}

ChildProcess::~ChildProcess() {
    close(socket_);
    if (pid_ <= 0) return;
    kill(pid_, SIGKILL);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool ChildProcess::exchange(std::string_view& unsent, std::string& received) const {
    constexpr int waitMilliseconds = 10;
    pollfd watch{socket_, static_cast<short>(unsent.empty() ? POLLIN : POLLIN | POLLOUT), 0};
    if (poll(&watch, 1, waitMilliseconds) <= 0) return true;
    if (!unsent.empty()) {
        const ssize_t sent = send(socket_, unsent.data(), unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent > 0) unsent.remove_prefix(sent);
        if (sent < 0 && !mayTryAgain()) unsent = {};
        if (unsent.empty()) shutdown(socket_, SHUT_WR);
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
