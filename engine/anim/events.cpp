#include "engine/anim/events.h"

#include <algorithm>
#include <utility>

namespace rigscope {
namespace {

/// Compared part by part, not added up, so that no rounding can put a moment into two steps or into none.
using Moment = std::pair<std::int64_t, double>;

bool isCrossed(const Sweep& sweep, std::int64_t cycle, double seconds) {
    if (sweep.isFirst && cycle == 0 && seconds == sweep.from) return true;
    // The end of one cycle is the start of the next.
    const double length = sweep.wrap == Wrap::pingPong ? 2 * sweep.duration : sweep.duration;
    const auto moment = [&](std::int64_t cycles, double rest) {
        return sweep.wrap != Wrap::once && rest == length ? Moment(cycles + 1, 0) : Moment(cycles, rest);
    };
    const Moment at = moment(cycle, seconds);
    const Moment from = moment(0, sweep.from);
    const Moment to = moment(sweep.to.cycles, sweep.to.seconds);
    return sweep.forwards ? from < at && at <= to : to <= at && at < from;
}

void reportLeg(std::span<const ClipEvent> events, const Sweep& sweep, std::int64_t cycle, bool wayBack,
               const EventHandler& report) {
    for (std::size_t i = 0; i < events.size(); ++i) {
        const ClipEvent& event = events[sweep.forwards != wayBack ? i : events.size() - 1 - i];
        if (event.clip != sweep.clip || event.time < 0 || event.time > sweep.duration) continue;
        // Where ping-pong turns round, there is one crossing, not two.
        if (wayBack && (event.time == 0 || event.time == sweep.duration)) continue;
        if (isCrossed(sweep, cycle, wayBack ? 2 * sweep.duration - event.time : event.time)) report(event);
    }
}

} // namespace

void forEachCrossing(std::span<const ClipEvent> events, const Sweep& sweep, const EventHandler& report) {
    if (std::ranges::count(events, sweep.clip, &ClipEvent::clip) == 0) return;
    const std::int64_t margin = sweep.wrap == Wrap::once || sweep.duration <= 0 ? 0 : 1;
    const std::int64_t direction = sweep.forwards ? 1 : -1;
    for (std::int64_t count = -margin; count <= sweep.to.cycles * direction + margin; ++count)
        for (const bool wayBack : {!sweep.forwards, sweep.forwards})
            if (!wayBack || sweep.wrap == Wrap::pingPong) reportLeg(events, sweep, count * direction, wayBack, report);
}

} // namespace rigscope
