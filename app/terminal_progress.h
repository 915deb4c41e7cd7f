#pragma once

#include "engine/core/progress.h"

#include <string>

namespace rigscope {

/// While it lasts, a job's progress shows on standard error if that is a terminal, and Ctrl+C asks the job to stop.
class TerminalProgress {
public:
    explicit TerminalProgress(std::string title);
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress();

    [[nodiscard]] Progress progress();

private:
    std::string title_;
    std::stop_source stop_;
    bool isTerminal_;
};

} // namespace rigscope
