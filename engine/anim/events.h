#pragma once

#include "engine/anim/wrap.h"

#include <functional>
#include <span>
#include <string>

namespace rigscope {

/// A named moment of a clip.
struct ClipEvent {
    int clip = 0; ///< In the ClipSet.
    float time = 0;
    std::string name = {};
};

using EventHandler = std::function<void(const ClipEvent&)>;

/// One step of playback through one clip.
struct Sweep {
    int clip = 0;
    double duration = 0;
    Wrap wrap = Wrap::loop;
    double from = 0; ///< Phase::seconds before the step.
    Phase to = {};   ///< With the cycles gained in the step.
    bool forwards = true;
    bool isFirst = false; ///< Only a clip's first step reports the events right where it starts.
};

/// Reports each crossing in the order in which it happens. One at the very end of a step belongs to that step.
/// Each clip's events must be in order of time.
void forEachCrossing(std::span<const ClipEvent> events, const Sweep& sweep, const EventHandler& report);

} // namespace rigscope
