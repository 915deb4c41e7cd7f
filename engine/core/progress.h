#pragma once

#include <functional>
#include <stop_token>

namespace rigscope {

/// Lets the caller of a long job watch it and stop it. The default does neither.
struct Progress {
    std::stop_token stop = {};
    std::function<void(float fraction)> onAdvance = {};

    /// Reports how much is done, from 0 to 1. False means that the job should give up.
    [[nodiscard]] bool proceed(float fraction) const {
        if (onAdvance) onAdvance(fraction);
        return !stop.stop_requested();
    }
};

} // namespace rigscope
