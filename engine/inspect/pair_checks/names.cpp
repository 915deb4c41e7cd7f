#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/inspect/binding_report.h"
#include "engine/inspect/pair_checks.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Tracks that an engine would drop, for one reason.
struct Group {
    Severity severity;
    std::string_view consequence;
    std::string_view fix;
    std::vector<std::string> bones = {};
    std::vector<std::vector<std::string>> suggestions = {};

    void add(std::string bone, std::vector<std::string> likeNames) {
        bones.push_back(std::move(bone));
        suggestions.push_back(std::move(likeNames));
    }

    /// A few bones are a finding each. Many have one cause, and are one.
    void report(const RigPair& pair, Findings& out) const {
        const bool together = bones.size() > mostFindingsApart;
        for (std::size_t i = 0; i < (together ? 1 : bones.size()); ++i) {
            std::string message = fmt::format("{} animates {}, which the character lacks", pair.other.model.fileName(),
                                              quotedList(together ? bones : std::vector{bones[i]}));
            if (!suggestions[i].empty())
                message += fmt::format(" (it has '{}'{})", suggestions[i].front(), together ? " and so on" : "");
            out.push_back({.id = "unbound-track",
                           .severity = severity,
                           .file = pair.other.model.file,
                           .message = fmt::format("{}. {}", message, consequence),
                           .fix = std::string(fix),
                           .bone = bones[i],
                           .suggestions = suggestions[i]});
        }
    }
};

struct Groups {
    static constexpr std::string_view rename = "Give the bones the same names in both files.";
    Group loose{Severity::error, "Rigscope binds such names loosely, but in an engine the bone stays still.", rename};
    Group likeNamed{Severity::error, "That bone stays still.", rename};
    Group absent{Severity::warning, "That motion is lost.",
                 "Export the character with all its bones, or the clips without this one."};
    Group mapped{Severity::info, "The workspace maps it, but an engine will need the same mapping.",
                 "Export the clips merged into the character."};
    Group ends{Severity::info, "End bones move nothing.", "Export without leaf bones."};
};

} // namespace

bool checkNames(const RigPair& pair, Findings& out) {
    BindingReport report = reportBinding(pair);
    // With no clips there is nothing to report, but the verdict still says how its clips would fare.
    if (report.tracks.empty())
        return std::ranges::any_of(pair.other.joints, [&](int node) { return pair.other.partner[node] != noNode; }) &&
               std::ranges::none_of(pair.other.joints, [&](int node) {
                   const Match match = pair.binding.matches()[node].match;
                   return match == Match::loose || match == Match::ambiguous ||
                          (match == Match::none && pair.boneInPlaceOf(node) != noNode);
               });

    const NameSuggester suggester(pair.freeBoneNames());
    constexpr std::size_t mostSearched = 100; // Past that they are one finding, and the search would only cost time.
    std::size_t searched = 0;
    bool ok = report.quality != BindQuality::none;
    Groups groups;
    for (const TrackBinding& track : report.tracks) {
        const std::string name = pair.other.skeleton.label(track.node);
        const int partner = pair.other.partner[track.node];
        if (track.match == Match::ambiguous) {
            ok = false;
        } else if (track.match == Match::loose || track.match == Match::mapped) {
            (track.match == Match::loose ? groups.loose : groups.mapped)
                .add(name, {pair.character.skeleton.label(partner)});
            ok &= !track.moves;
        } else if (track.match == Match::exact && !track.bound) {
            out.push_back({"unbound-track", Severity::warning, pair.other.model.file,
                           fmt::format("{} animates morph targets of '{}' that the character lacks.",
                                       pair.other.model.fileName(), name),
                           "Give the mesh the same morph targets in both files.", name});
        } else if (track.match == Match::none && isEndBoneName(name)) {
            groups.ends.add(name, {});
        } else if (track.match == Match::none) {
            std::vector<std::string> like =
                searched++ < mostSearched ? suggester.suggest(name) : std::vector<std::string>();
            if (const int inPlace = pair.boneInPlaceOf(track.node); inPlace != noNode) {
                std::erase(like, pair.character.skeleton.label(inPlace));
                like.insert(like.begin(), pair.character.skeleton.label(inPlace));
            }
            const bool missesBone = track.moves && !like.empty();
            (missesBone ? groups.likeNamed : groups.absent).add(name, std::move(like));
            ok &= !missesBone;
        }
    }
    const auto moves = [](const TrackBinding& track) { return track.match == Match::loose && track.moves; };
    if (std::ranges::none_of(report.tracks, moves)) groups.loose.severity = Severity::warning;

    for (const Finding& warning : report.warnings)
        if (warning.id == "ambiguous-name") out.emplace_back(warning).severity = Severity::error;
    // An unrelated rig is one cause, whichever of its names happen to resemble the character's.
    const auto unbound = std::ranges::find(report.warnings, "unbound-track", &Finding::id);
    if (report.quality == BindQuality::none && unbound != report.warnings.end()) {
        Finding& finding = out.emplace_back(*unbound);
        if (groups.likeNamed.bones.empty()) return false;
        finding.severity = Severity::error;
        finding.bone = groups.likeNamed.bones.front();
        finding.suggestions = groups.likeNamed.suggestions.front();
        return false;
    }
    for (const Group* group : {&groups.loose, &groups.likeNamed, &groups.absent, &groups.mapped, &groups.ends})
        group->report(pair, out);
    return ok;
}

} // namespace rigscope
