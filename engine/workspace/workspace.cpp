#include "engine/workspace/workspace.h"

#include "engine/core/files.h"
#include "engine/workspace/workspace_edits.h"

#include <algorithm>
#include <cassert>
#include <unordered_set>

namespace fs = std::filesystem;

namespace rigscope {

namespace {

void forEachClipRef(Workspace& workspace, const std::function<void(ClipRef&)>& visit) {
    const auto visitAll = [&](auto&... lists) {
        (std::ranges::for_each(lists, [&](auto& entry) { visit(entry.clip); }), ...);
    };
    const auto visitBlend = [&](BlendSetup& blend) {
        for (ClipRef* ref : {&blend.a, &blend.b}) visit(*ref);
        visitAll(blend.line.points, blend.plane.points, blend.layers);
    };
    visit(workspace.clip);
    if (workspace.loopRange) visit(workspace.loopRange->clip);
    visitAll(workspace.sequences, workspace.events, workspace.clipEdits, workspace.review.marks,
             workspace.review.notes);
    visitBlend(workspace.blend);
    for (Sequence& subclip : workspace.sequences)
        if (subclip.blend) visitBlend(*subclip.blend);
}

} // namespace

MutedFinding MutedFinding::of(const Finding& finding) {
    return {finding.id, finding.file, finding.bone, finding.clip};
}

std::vector<fs::path> Workspace::files() const {
    std::vector<fs::path> all;
    std::unordered_set<std::string> seen;
    const auto add = [&](const fs::path& file) {
        if (!file.empty() && seen.insert(file.string()).second) all.push_back(file);
    };
    add(character);
    for (const ClipFile& clipFile : clipFiles) add(clipFile.file);
    for (const Attachment& attachment : attachments) add(attachment.file);
    return all;
}

void Workspace::addClipFile(const fs::path& file) {
    addClipFiles(std::span(&file, 1));
}

void Workspace::addClipFiles(std::span<const fs::path> files) {
    std::unordered_set<std::string> used = {character.string()};
    for (const ClipFile& clipFile : clipFiles) used.insert(clipFile.file.string());
    for (const fs::path& file : files)
        if (fs::path absolute = absolutePath(file); used.insert(absolute.string()).second)
            clipFiles.push_back({std::move(absolute)});
}

void Workspace::removeClipFile(const fs::path& file) {
    std::erase_if(clipEdits, [&](const EditedClip& edited) { return edited.clip.file == file; });
    std::erase_if(clipFiles, [removed = file](const ClipFile& clipFile) { return clipFile.file == removed; });
}

void Workspace::switchCharacter(const fs::path& file) {
    const fs::path absolute = absolutePath(file);
    if (const auto was = std::ranges::find(clipFiles, absolute, &ClipFile::file); was != clipFiles.end()) {
        BoneMap reversed;
        for (const auto& [from, to] : was->boneMap)
            if (!to.empty()) reversed[authoredBoneName(*this, character, to)] = editedBoneName(*this, absolute, from);
        Retargeting back{std::exchange(characterSide, was->retargeting.source), {}, was->retargeting.options};
        for (const auto& [sourceFirst, sourceLast, targetFirst, targetLast] : was->retargeting.chains)
            back.chains.push_back({authoredBoneName(*this, character, targetFirst),
                                   authoredBoneName(*this, character, targetLast), sourceFirst, sourceLast});
        const auto asEdited = [&](std::string& bone) { bone = editedBoneName(*this, absolute, bone); };
        forEachCharacterBone(back.source, [&](std::string& bone) { bone = authoredBoneName(*this, character, bone); });
        forEachCharacterBone(back.chains, asEdited);
        forEachCharacterBone(characterSide, asEdited);
        *was = {character, reversed, was->retargets, back};
    }
    character = absolute;
    skin = 0;
}

void Workspace::relink(const fs::path& from, const fs::path& to) {
    const auto update = [old = from, moved = absolutePath(to)](fs::path& file) {
        if (file == old) file = moved;
    };
    update(character);
    forEachClipRef(*this, [&](ClipRef& ref) { update(ref.file); });
    for (ClipFile& clipFile : clipFiles) update(clipFile.file);
    for (Attachment& attachment : attachments) update(attachment.file);
    for (MutedFinding& finding : muted) update(finding.file);
    for (EditedModel& edited : modelEdits) update(edited.file);
}

void Workspace::renameSequence(int index, const std::string& name) {
    assert(index >= 0 && index < std::ssize(sequences));
    forEachClipRef(*this, [&, old = ClipRef{{}, sequences[index].name}](ClipRef& ref) {
        if (ref == old) ref.name = name;
    });
    sequences[index].name = name;
}

bool Workspace::isMuted(const Finding& finding) const {
    return mutedKinds.contains(finding.id) || std::ranges::count(muted, MutedFinding::of(finding)) > 0;
}

} // namespace rigscope
