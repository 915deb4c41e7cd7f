#include "app/terminal_progress.h"

#include "engine/core/system.h"

#include <fmt/format.h>

#include <atomic>
#include <csignal>

namespace rigscope {
namespace {

std::atomic<bool> wasInterrupted = false;

void handleStopSignals(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM}) std::ignore = std::signal(signal, handler);
}

} // namespace

TerminalProgress::TerminalProgress(std::string title) : title_(std::move(title)), isTerminal_(errorsGoToTerminal()) {
    handleStopSignals([](int /*signal*/) { wasInterrupted = true; });
}

TerminalProgress::~TerminalProgress() {
    handleStopSignals(SIG_DFL);
    if (isTerminal_) std::fputs("\r\x1b[K", stderr);
}

Progress TerminalProgress::progress() {
    return {stop_.get_token(), [this](float fraction) {
                if (wasInterrupted) stop_.request_stop();
                if (isTerminal_) fmt::print(stderr, "\r{}: {:.0f}%", title_, 100 * fraction);
            }};
}

} // namespace rigscope
