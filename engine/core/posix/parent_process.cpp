#include "engine/core/parent_process.h"

#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <csignal>
#include <cstdio>
#include <string_view>
#include <vector>

namespace rigscope {
namespace {

using Answer = std::string (*)(std::string);

std::string readRequest() {
    std::string request;
    std::vector<char> block(1 << 20);
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin))
        request.append(block.data(), count);
    return request;
}

/// The reply goes back through the socket that is standard input, where no library prints.
void* serve(void* answer) {
    const std::string reply = (*static_cast<Answer*>(answer))(readRequest());
    for (std::string_view rest = reply; !rest.empty();) {
        const ssize_t sent = write(STDIN_FILENO, rest.data(), rest.size());
        if (sent <= 0) _exit(1);
        rest.remove_prefix(sent);
    }
    _exit(0);
}

} // namespace

void answerParent(Answer answer) {
    if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) return;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, answerStackBytes);
    pthread_t thread{};
    auto* argument = static_cast<void*>(&answer);
    if (pthread_create(&thread, &attributes, serve, argument) != 0) serve(argument);
    pthread_join(thread, nullptr);
}

void limitOwnMemory(std::size_t bytes) {
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_AS, &memory);
}

} // namespace rigscope
