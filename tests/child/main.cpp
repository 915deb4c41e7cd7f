#include "engine/core/parent_process.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <thread>
#include <vector>

namespace {

std::span<char*> arguments;

std::string answer(std::string request) {
    std::puts("This must not reach the parent.");
    std::fflush(stdout);
    if (request == "exit") std::_Exit(3);
    if (request == "crash") std::abort();
    if (request == "hang") std::this_thread::sleep_for(std::chrono::hours(1));
    if (request == "complain") std::fputs("a complaint", stderr);
    if (request == "arguments")
        for (const char* word : arguments) request += std::string("|") + word;
    else
        std::ranges::reverse(request);
    std::fflush(stderr);
    return request;
}

} // namespace

/// The other end for the tests of ChildProcess. It replies with its request reversed, unless that is an order.
int main(int argc, char** argv) {
    arguments = {argv + 1, argv + argc};
    rigscope::answerParent(answer);
    return 2;
}
