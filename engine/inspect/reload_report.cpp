#include "engine/inspect/reload_report.h"

#include "engine/core/text.h"
#include "engine/inspect/versions/steps.h"

#include <set>

namespace rigscope {
namespace {

using Names = std::vector<std::string>;

Names jointNames(const Model& model) {
    Names names;
    for (const int node : jointOrder(model.skeleton, model.clips)) names.push_back(model.skeleton.label(node));
    return names;
}

/// Those of `names` that `others` has too, or those that it lacks.
Names filtered(Names names, const Names& others, bool shared) {
    const std::set known(others.begin(), others.end());
    std::erase_if(names, [&](const std::string& name) { return known.contains(name) != shared; });
    return names;
}

void addPhrase(Names& phrases, const Names& names, std::string_view noun, std::string_view verb) {
    if (!names.empty())
        phrases.push_back(fmt::format("{} {} ({})", counted(names.size(), noun), verb, quotedList(names, 2)));
}

void describeBones(const Model& before, const Model& after, Names& phrases) {
    const Names old = jointNames(before);
    const Names now = jointNames(after);
    addPhrase(phrases, filtered(now, old, false), "bone", "added");
    addPhrase(phrases, filtered(old, now, false), "bone", "removed");

    const Names keptOld = filtered(old, now, true);
    const Names keptNow = filtered(now, old, true);
    Names reordered;
    Names reparented;
    Names moved;
    for (std::size_t i = 0; i < std::min(keptOld.size(), keptNow.size()); ++i) {
        if (keptOld[i] != keptNow[i]) reordered.push_back(keptNow[i]);
        const std::optional<int> was = before.skeleton.find(keptNow[i]);
        const std::optional<int> is = after.skeleton.find(keptNow[i]);
        if (!was || !is) continue;
        const auto parentName = [](const Skeleton& skeleton, int node) {
            return skeleton.visibleParent(node) == noNode ? "" : skeleton.node(skeleton.visibleParent(node)).name;
        };
        if (parentName(before.skeleton, *was) != parentName(after.skeleton, *is))
            reparented.push_back(keptNow[i]);
        else if (before.skeleton.node(*was).rest != after.skeleton.node(*is).rest)
            moved.push_back(keptNow[i]);
    }
    addPhrase(phrases, reordered, "bone", "reordered");
    addPhrase(phrases, reparented, "bone", "re-parented");
    addPhrase(phrases, moved, "bone", "moved at rest");
}

/// By the names of their nodes, so that another order of bones is no change of a clip.
bool haveSameKeys(const Skeleton& skeleton, const Clip& clip, const Skeleton& otherSkeleton, const Clip& other) {
    const auto curvesOf = [](const Skeleton& nodes, const Clip& of) {
        std::multimap<std::pair<std::string_view, Property>, const Curve*> curves;
        for (const Channel& channel : of.channels())
            curves.emplace(std::pair<std::string_view, Property>(nodes.node(channel.node).name, channel.property),
                           channel.curve.get());
        return curves;
    };
    return std::ranges::equal(curvesOf(skeleton, clip), curvesOf(otherSkeleton, other),
                              [](const auto& a, const auto& b) {
                                  return a.first == b.first && a.second->interpolation == b.second->interpolation &&
                                         a.second->times == b.second->times && a.second->values == b.second->values;
                              });
}

void describeClips(const Model& before, const Model& after, Names& phrases) {
    Names added;
    Names removed;
    Names changed;
    const std::vector<int> olds =
        versions::pairByName(versions::clipLabels(before.clips), versions::clipLabels(after.clips), removed, added);
    for (int clip = 0; clip < after.clips.size(); ++clip)
        if (const Clip* old = before.clips.at(olds[clip]);
            old && !haveSameKeys(before.skeleton, *old, after.skeleton, after.clips[clip]))
            changed.push_back(after.clips[clip].label());
    addPhrase(phrases, added, "clip", "added");
    addPhrase(phrases, removed, "clip", "removed");
    addPhrase(phrases, changed, "clip", "changed");
}

bool haveSameShape(const Mesh& a, const Mesh& b) {
    return std::ranges::equal(a.primitives, b.primitives, [](const Primitive& x, const Primitive& y) {
        return x.indices == y.indices && x.positions == y.positions && x.normals == y.normals && x.uvSets == y.uvSets &&
               std::ranges::equal(x.influences, y.influences, {}, &Influence::weight, &Influence::weight) &&
               x.morphTargets == y.morphTargets;
    });
}

void describeSurface(const Model& before, const Model& after, Names& phrases) {
    const std::size_t oldTriangles = totalsOf(before).triangles;
    if (const std::size_t triangles = totalsOf(after).triangles; triangles != oldTriangles)
        phrases.push_back(fmt::format("{} instead of {}", counted(triangles, "triangle"), oldTriangles));
    else if (!std::ranges::equal(before.meshes, after.meshes, haveSameShape))
        phrases.emplace_back("vertices changed");

    const auto factorsOf = [](const Material& m) {
        return std::tuple(m.baseColor, m.metallic, m.roughness, m.emissive, m.alphaMode);
    };
    if (!std::ranges::equal(before.materials, after.materials, {}, factorsOf, factorsOf))
        phrases.emplace_back("materials changed");
    if (!std::ranges::equal(before.images, after.images,
                            [](const auto& a, const auto& b) { return a && b ? *a == *b : a == b; }))
        phrases.emplace_back("textures changed");
}

} // namespace

std::vector<std::string> describeReload(const Model& before, const Model& after) {
    Names phrases;
    describeBones(before, after, phrases);
    describeClips(before, after, phrases);
    describeSurface(before, after, phrases);
    return phrases;
}

bool lostTexture(const Model& before, const Model& after) {
    const auto missing = [](const Model& model) { return std::ranges::count(model.images, nullptr); };
    return before.images.size() == after.images.size() && missing(after) > missing(before) &&
           std::ranges::any_of(after.dependencies,
                               [&](const auto& file) { return std::ranges::count(before.dependencies, file) > 0; });
}

Findings newFindings(const Findings& before, const Findings& after) {
    const auto subject = [](const Finding& finding) {
        return std::tuple(finding.id, finding.file, finding.bone, finding.clip);
    };
    std::set<decltype(subject({}))> known;
    for (const Finding& finding : before) known.insert(subject(finding));
    Findings fresh = after;
    std::erase_if(fresh, [&](const Finding& finding) { return known.contains(subject(finding)); });
    return fresh;
}

} // namespace rigscope
