#include "engine/inspect/diff.h"

#include "app/commands/commands.h"
#include "app/output.h"
#include "engine/inspect/remap_table.h"
#include "engine/inspect/version_diff.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace rigscope {
namespace {

const char* verdictWord(bool ok) {
    return ok ? "ok" : "broken";
}

Json clipChangesJson(const std::vector<ClipChange>& changes) {
    Json clips = {{"added", Json::array()}, {"removed", Json::array()}, {"changed", Json::array()}};
    for (const auto& [name, before, after] : changes) {
        if (before && after)
            clips["changed"].push_back({{"name", name}, {"before", *before}, {"after", *after}});
        else
            clips[after ? "added" : "removed"].push_back(
                {{"name", name}, {"duration", after.value_or(before.value_or(0))}});
    }
    return clips;
}

void printJointTable(const RigDiff& diff) {
    constexpr std::array notes = {"", "swapped", "moved", "missing", "ambiguous"};
    std::size_t width = 0;
    for (const auto* joints : {&diff.characterJoints, &diff.otherJoints})
        for (const JointEntry& joint : *joints) width = std::clamp<std::size_t>(joint.name.size(), width, 40);
    for (std::size_t index = 0; index < std::max(diff.characterJoints.size(), diff.otherJoints.size()); ++index) {
        const JointEntry own =
            index < diff.characterJoints.size() ? diff.characterJoints[index] : JointEntry{.state = JointState::same};
        const JointEntry other =
            index < diff.otherJoints.size() ? diff.otherJoints[index] : JointEntry{.state = JointState::same};
        std::vector<std::string_view> marks;
        if (own.state != JointState::same) marks.emplace_back(notes[static_cast<int>(own.state)]);
        if (other.state == JointState::unmatched) marks.emplace_back("extra");
        if (own.reparented) marks.emplace_back("re-parented");
        if (!marks.empty())
            printLine("{:>5}  {:<{}}  {:<{}}  {}", index, own.name, width, other.name, width, fmt::join(marks, ", "));
    }
}

void printDiff(const RigDiff& diff) {
    printText(diff.verdict);
    printLine("By index: {}. By name: {}. By path: {}.", verdictWord(diff.okByIndex), verdictWord(diff.okByName),
              verdictWord(diff.okByPath));
    printJointTable(diff);
    if (!diff.clipChanges.empty()) printText("");
    for (const auto& [name, before, after] : diff.clipChanges) {
        if (before && after)
            printLine("Clip changed: {} ({:.3f} s, now {:.3f} s)", name, *before, *after);
        else
            printLine("Clip {}: {}", after ? "added" : "removed", name);
    }
}

struct ComparedFiles {
    RigDiff rigs;
    VersionDiff versions;
    std::shared_ptr<const Character> other;
};

Json motionJson(const ComparedFiles& compared) {
    Json list = Json::array();
    for (const MotionChange& change : compared.versions.motion)
        list.push_back({{"clip", compared.other->clips[change.clip].name()},
                        {"bone", compared.other->skeleton().node(change.node).name},
                        {"time", change.time},
                        {"degrees", change.degrees},
                        {"distance", change.distance}});
    return list;
}

Json meshesJson(const ComparedFiles& compared) {
    Json list = Json::array();
    for (const MeshChange& change : compared.versions.meshes)
        list.push_back({{"name", compared.other->meshNames[change.instance]},
                        {"distance", change.distance},
                        {"changes", change.aspects}});
    return list;
}

void printVersions(const ComparedFiles& compared) {
    const Character& other = *compared.other;
    for (const MotionChange& change : compared.versions.motion)
        printLine("Motion changed: {}, by up to {:.3g} m; most at {}, {:.1f} degrees at {:.3f} s",
                  other.clips[change.clip].label(), change.distance, other.skeleton().label(change.node),
                  change.degrees, change.time);
    for (const MeshChange& change : compared.versions.meshes)
        printLine("Mesh changed: {}, by up to {:.3g} m ({})", other.meshNames[change.instance], change.distance,
                  fmt::join(change.aspects, ", "));
    // A clip file is no version of the character, and lacks its meshes as a matter of course.
    if (!other.model->instances.empty())
        for (const std::string& sentence : compared.versions.leftOut) printText(sentence);
}

Result<ComparedFiles> compare(const DiffArguments& arguments) {
    const Result<Scene> character = arguments.character.load(TextureLoad::none);
    const Result<Scene> other = character ? SceneArguments{arguments.other}.load(TextureLoad::none) : character;
    if (!other) return errorOf(other);
    Workspace workspace = character->workspace;
    const EngineProfiles profiles(userProfileFolder());
    if (const Result<> applied = arguments.judging.applyTo(workspace, profiles); !applied) return errorOf(applied);

    DiffOptions options{.skin = workspace.skin, .thresholds = workspace.thresholds};
    for (const std::string& name : workspace.engines) {
        const Result<EngineProfile> engine = profiles.find(name);
        if (!engine) return errorOf(engine);
        options.engines.push_back(*engine);
    }
    for (const ClipSource& clipFile : character->character->sources)
        if (clipFile.file == other->workspace.character) options.boneMap = clipFile.boneMap;
    RigDiff diff = diffRigs(*character->character->model, *other->character->model, options);
    std::erase_if(diff.findings, [&](const Finding& finding) { return workspace.isMuted(finding); });
    const Character& first = *character->character;
    const Character& second = *other->character;
    return ComparedFiles{std::move(diff), diffVersions({*first.model, first.clips}, {*second.model, second.clips}),
                         other->character};
}

} // namespace

int runDiff(const DiffArguments& arguments) {
    const Result<ComparedFiles> compared = compare(arguments);
    if (!compared) return reportError(compared.error());
    const RigDiff& diff = compared->rigs;
    if (arguments.remap != DiffArguments::Remap::none) {
        fmt::print("{}", formatRemap(diff, static_cast<RemapFormat>(static_cast<int>(arguments.remap) - 1)));
        return exitDone;
    }
    if (arguments.json) {
        printJson({{"order", toString(diff.order)},
                   {"remap", diff.remap()},
                   {"by_index", verdictWord(diff.okByIndex)},
                   {"by_name", verdictWord(diff.okByName)},
                   {"by_path", verdictWord(diff.okByPath)},
                   {"verdict", diff.verdict},
                   {"clips", clipChangesJson(diff.clipChanges)},
                   {"motion", motionJson(*compared)},
                   {"meshes", meshesJson(*compared)},
                   {"not_compared", compared->versions.leftOut},
                   {"findings", findingsJson(diff.findings)}});
    } else {
        printDiff(diff);
        printVersions(*compared);
        printText("");
        printFindings(diff.findings);
        printText(tally(diff.findings));
    }
    return arguments.judging.exitCodeFor(diff.findings);
}

} // namespace rigscope
