#include "engine/scene/clip_events.h"

#include "engine/anim/clip_timing.h"
#include "engine/core/json.h"

#include <algorithm>

namespace rigscope {

std::vector<ClipEvent> eventsOf(const Scene& scene) {
    constexpr double sameTime = 1e-4;
    const Character& character = *scene.character;
    std::vector<ClipEvent> events;
    const auto add = [&](int clip, double time, const std::string& name) {
        const double duration = character.clips[clip].duration();
        if (time > -sameTime && time < duration + sameTime)
            events.push_back({clip, static_cast<float>(std::clamp(time, 0.0, duration)), name});
    };
    for (const EventMarker& marker : scene.workspace.events) {
        const std::optional<int> clip = character.find(marker.clip);
        if (!clip) continue;
        add(*clip, marker.time, marker.name);
        for (int index = 0; index < std::ssize(character.sequences); ++index)
            if (const CutSequence& sequence = character.sequences[index]; sequence.take == *clip && !sequence.isBlend)
                add(character.firstSequence() + index, (marker.time - sequence.cut.start) / sequence.cut.speed,
                    marker.name);
    }
    std::ranges::stable_sort(events, {}, [](const ClipEvent& event) { return std::pair(event.clip, event.time); });
    return events;
}

std::string formatEvents(const Scene& scene) {
    const Character& character = *scene.character;
    Json list = Json::array();
    for (const ClipEvent& event : eventsOf(scene))
        list.push_back({{"clip", character.clipTitle(event.clip)},
                        {"name", event.name},
                        {"time", event.time},
                        {"frame", std::llround(event.time * detectFrameRate(character.authored(event.clip)))}});
    return formatJson({{"schema", 1}, {"events", list}});
}

} // namespace rigscope
