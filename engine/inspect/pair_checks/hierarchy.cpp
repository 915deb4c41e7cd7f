#include "engine/core/text.h"
#include "engine/inspect/pair_checks.h"

#include <algorithm>

namespace rigscope {
namespace {

std::string parentName(const RigSide& side, const RigSide& opposite, int node) {
    const int parent = RigPair::jointParent(side, opposite, node);
    return parent == noNode ? "no joint" : fmt::format("'{}'", side.skeleton.label(parent));
}

/// The names of the nodes between this one and its joint parent, from the top down.
std::string plainAncestors(const RigSide& side, const RigSide& opposite, int node) {
    const int jointParent = RigPair::jointParent(side, opposite, node);
    std::string path;
    for (int above = side.skeleton.visibleParent(node); above != jointParent;
         above = side.skeleton.visibleParent(above))
        path.insert(0, side.skeleton.node(above).name + "/");
    return path;
}

/// Whether both hang directly from nodes of one name, so that any difference lies further up.
bool parentsAgree(const RigPair& pair, int node) {
    const int parent = pair.character.skeleton.visibleParent(node);
    return parent != noNode && pair.character.jointIndex[parent] >= 0 && pair.character.partner[parent] != noNode &&
           pair.character.partner[parent] == pair.other.skeleton.visibleParent(pair.character.partner[node]);
}

} // namespace

bool checkHierarchy(const RigPair& pair, const DiffOptions& options, Findings& out) {
    const RigSide& character = pair.character;
    const RigSide& other = pair.other;
    std::vector<int> reparented;
    int firstOffPath = noNode;
    for (const int node : character.joints) {
        const int partner = character.partner[node];
        if (partner == noNode) continue;
        if (pair.isReparented(node))
            reparented.push_back(node);
        else if (firstOffPath == noNode && !parentsAgree(pair, node) &&
                 plainAncestors(character, other, node) != plainAncestors(other, character, partner))
            firstOffPath = node;
    }

    const bool together = reparented.size() > mostFindingsApart;
    for (const int node : std::span(reparented).first(together ? 1 : reparented.size()))
        out.push_back({"parent-differs", Severity::error, other.model.file,
                       fmt::format("'{}' hangs from {} in {}, but from {} in {}.{}", character.skeleton.label(node),
                                   parentName(character, other, node), character.model.fileName(),
                                   parentName(other, character, character.partner[node]), other.model.fileName(),
                                   together ? fmt::format(" {} more joints differ too.", reparented.size() - 1) : ""),
                       "Export both files from the same rig: keys are relative to the parent.",
                       character.skeleton.label(node)});

    if (firstOffPath != noNode) {
        const bool breaksEngine = std::ranges::count(options.engines, BindsBy::path, &EngineProfile::bindsBy) > 0;
        out.push_back({"path-differs", breaksEngine ? Severity::error : Severity::info, other.model.file,
                       fmt::format("The joint's path is '{}' in {}, but '{}' in {}. An engine that binds by path finds "
                                   "neither it nor those below it.",
                                   character.skeleton.path(firstOffPath), character.model.fileName(),
                                   other.skeleton.path(character.partner[firstOffPath]), other.model.fileName()),
                       "Give the armature and the nodes above it the same names in both files.",
                       character.skeleton.label(firstOffPath)});
    }
    return reparented.empty() && firstOffPath == noNode;
}

} // namespace rigscope
