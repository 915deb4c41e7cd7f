#include "engine/inspect/binding_report.h"

#include "engine/core/text.h"

#include <algorithm>

namespace rigscope {
namespace {

bool leavesRest(const Channel& channel, const Node& node) {
    const Curve& curve = *channel.curve;
    const glm::vec3 rest = channel.property == Property::scale ? node.rest.scale : node.rest.translation;
    for (int key = 0; key < curve.keyCount(); ++key) {
        if (channel.property == Property::rotation) {
            if (degreesBetween(curve.rotation(key), node.rest.rotation) > 0.01F) return true;
            continue;
        }
        for (int i = 0; i < curve.width; ++i) {
            const float atRest = channel.property == Property::weights ? node.morphs[i].restWeight : rest[i];
            if (std::abs(curve.value(key)[i] - atRest) > 1e-5F + 1e-4F * std::abs(atRest)) return true;
        }
    }
    return false;
}

std::vector<TrackBinding> findTracks(const RigPair& pair) {
    const Skeleton& skeleton = pair.other.skeleton;
    std::vector<TrackBinding> tracks(skeleton.size());
    for (const Clip& clip : pair.other.model.clips)
        for (const Channel& channel : clip.channels()) {
            TrackBinding& track = tracks[channel.node];
            const NodeMatch& match = pair.binding.matches()[channel.node];
            if (track.node == noNode) track = {channel.node, match.match, match.node != noNode};
            track.bound &= channel.property != Property::weights || pair.binding.bindsMorphsOf(channel.node);
            track.moves = track.moves || leavesRest(channel, skeleton.node(channel.node));
        }
    // Blender keys every object of an FBX take, the armature too. Where that stands still, nothing is lost with it.
    const bool keysEverything = pair.other.model.source.format == "FBX" && !skeleton.skins().empty();
    std::erase_if(tracks, [&](const TrackBinding& track) {
        return track.node == noNode || (keysEverything && track.match == Match::none && !track.moves &&
                                        !skeleton.isJoint(track.node) && !skeleton.node(track.node).hidden);
    });
    return tracks;
}

/// Takes the tracks of hidden nodes out of the report, and warns if the character cannot play them.
void settleHiddenTracks(const RigPair& pair, BindingReport& report) {
    const Skeleton& skeleton = pair.other.skeleton;
    std::vector<bool> isLost(skeleton.size());
    for (const TrackBinding& track : report.tracks)
        isLost[track.node] = skeleton.node(track.node).hidden && !track.bound;
    std::erase_if(report.tracks, [&](const TrackBinding& track) { return skeleton.node(track.node).hidden; });
    std::vector<std::string> bones;
    for (const TrackBinding& track : report.tracks)
        if (const int parent = skeleton.node(track.node).parent; track.bound && parent != noNode && isLost[parent])
            bones.push_back(skeleton.label(track.node));
    if (bones.empty()) return;
    report.warnings.push_back(
        {"fbx-scale-compensation", Severity::warning, pair.other.model.file,
         fmt::format("{} uses Segment Scale Compensate on {}. This character cannot, so the result is skewed.",
                     pair.other.model.fileName(), quotedList(bones)),
         "Turn Segment Scale Compensate off, or export the clip in one file with the character.", bones.front()});
}

} // namespace

BindingReport reportBinding(const RigPair& pair) {
    BindingReport report{findTracks(pair)};
    settleHiddenTracks(pair, report);
    std::vector<std::string> loose;
    std::vector<std::string> ambiguous;
    std::vector<std::string> unbound;
    for (const TrackBinding& track : report.tracks) {
        const std::string name = pair.other.skeleton.label(track.node);
        report.boundCount += track.bound ? 1 : 0;
        if (track.match == Match::loose) loose.push_back(name);
        if (track.match == Match::ambiguous)
            ambiguous.push_back(name);
        else if (!track.bound && track.match != Match::ignored)
            unbound.push_back(name);
    }

    const std::string file = pair.other.model.fileName();
    const auto warn = [&](const char* id, const std::vector<std::string>& bones, std::string message, const char* fix) {
        report.warnings.push_back(
            {id, Severity::warning, pair.other.model.file, std::move(message), fix, bones.front()});
    };
    const bool nothingBinds = report.boundCount == 0 && !report.tracks.empty();
    if (!loose.empty()) {
        report.quality = BindQuality::loose;
        warn("loose-name", loose,
             fmt::format("In {}, namespace, case and separators had to be ignored to bind {}: {}.", file,
                         counted(loose.size(), "name"), quotedList(loose)),
             "Give the bones the same names in both files; engines compare them exactly.");
    }
    if (std::ranges::count(report.tracks, Match::index, &TrackBinding::match) > 0) {
        report.quality = BindQuality::loose;
        warn(
            "bound-by-index", {""},
            fmt::format(
                "{} has no bone names, so it is bound by index. That is right only if it was made for this rig.", file),
            "Export the clips with their skeleton.");
    }
    if (!ambiguous.empty())
        warn("ambiguous-name", ambiguous,
             fmt::format("In {}, nothing is bound for {} whose name is ambiguous, since several bones have it: {}.",
                         file, counted(ambiguous.size(), "track"), quotedList(ambiguous)),
             "Give every bone a name of its own.");
    if (!unbound.empty())
        warn("unbound-track", unbound,
             nothingBinds ? fmt::format("Nothing binds: the character has none of the bones that {} animates.", file)
                          : fmt::format("The character has no bone or morph target for {} of {}: {}.",
                                        counted(unbound.size(), "track"), file, quotedList(unbound)),
             "Use clips made for this rig, or map the bones in Compare mode.");
    if (!ambiguous.empty() || !unbound.empty()) report.quality = BindQuality::partial;
    if (nothingBinds) report.quality = BindQuality::none;

    report.summary = fmt::format("{} of {} bind", report.boundCount, counted(report.tracks.size(), "animated bone"));
    if (!loose.empty()) report.summary += fmt::format(", {} of them only loosely", loose.size());
    if (nothingBinds) report.summary = "Nothing binds";
    if (report.tracks.empty()) report.summary = "No clips";
    return report;
}

} // namespace rigscope
