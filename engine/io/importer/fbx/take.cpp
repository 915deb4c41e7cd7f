#include "engine/io/importer/fbx/take.h"

#include <algorithm>
#include <limits>

namespace rigscope::fbx {
namespace {

/// "d|Y" is the second number. A property of one number has its own name there.
int componentOf(std::string_view name) {
    return name == "d|Y" || name == "d|Z" ? name.back() - 'X' : 0;
}

} // namespace

std::pair<double, double> spanOf(const Document& document, const Object& stack) {
    for (const auto& [first, last] : {std::pair("LocalStart", "LocalStop"), {"ReferenceStart", "ReferenceStop"}}) {
        const double start = stack.properties.number(first, 0) / document.ticksPerSecond;
        const double stop = stack.properties.number(last, 0) / document.ticksPerSecond;
        if (stop > start) return {start, stop};
    }
    double start = std::numeric_limits<double>::max();
    double stop = -start;
    for (const Object* layer : stack.parts("AnimationLayer"))
        for (const Object* group : layer->parts("AnimationCurveNode"))
            for (const Link& link : group->sources)
                for (const double ticks : (*link.object)["KeyTime"].array<double>()) {
                    start = std::min(start, ticks / document.ticksPerSecond);
                    stop = std::max(stop, ticks / document.ticksPerSecond);
                }
    return stop < start ? std::pair(0.0, 0.0) : std::pair(start, stop);
}

Take::Take(const Document& document, const Object& stack) : name(stack.name), frameRate(document.frameRate) {
    const auto [first, last] = spanOf(document, stack);
    start = first;
    duration = last - first;
    for (const Object* layer : stack.parts("AnimationLayer"))
        if (layer->properties.integer("Mute", 0) == 0) readLayer(document, *layer);
}

void Take::readLayer(const Document& document, const Object& layer) {
    for (const Object* group : layer.parts("AnimationCurveNode")) {
        Track track{layers.size()};
        for (const Record& property : (*group)["Properties70"].children)
            if (property.text().starts_with("d|"))
                track.fixed[componentOf(property.text())] = property.number(Properties::firstValue);
        for (const auto& [object, component] : group->sources) {
            if (object->kind != "AnimationCurve") continue;
            const KeyCurve& curve = curves.try_emplace(object, document, *object, start, duration).first->second;
            if (const KeyCurve*& slot = track.curves[componentOf(component)]; !slot && !curve.isEmpty()) slot = &curve;
        }
        for (const auto& [object, property] : group->destinations) {
            if (property.empty()) continue;
            std::vector<Track>& tracks = tracks_[{object, property}];
            if (tracks.empty() || tracks.back().layer != track.layer) tracks.push_back(track);
        }
    }
    layers.push_back(&layer);
}

const std::vector<Track>& Take::tracksOf(const Object& object, std::string_view property) const {
    static const std::vector<Track> none;
    const auto found = tracks_.find({&object, property});
    return found == tracks_.end() ? none : found->second;
}

} // namespace rigscope::fbx
