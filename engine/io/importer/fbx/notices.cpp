#include "engine/core/text.h"
#include "engine/io/importer/fbx/animated_value.h"
#include "engine/io/importer/fbx/import_steps.h"

#include <set>

namespace rigscope::fbx {
namespace {

/// For what is played from the file's own records.
constexpr std::string_view lostInAssimp = "Rigscope shows this, but an engine that imports through Assimp does not.";

void noteShapeFeatures(Import& state, const ShapeChannel& channel) {
    const std::string& name = channel.slider->name;
    if (channel.shapes.size() > 1)
        state.draft.warnOnce("fbx-in-between-shapes", Severity::info,
                             fmt::format("The blend shape '{}' has in-between shapes. {}", name, lostInAssimp),
                             "Make each in-between a blend shape of its own, or export from here as GLB.");
    if (!channel.mask.empty())
        state.draft.warnOnce("fbx-masked-shapes", Severity::info,
                             fmt::format("The blend shape '{}' is masked by a vertex group. {}", name, lostInAssimp),
                             "In Blender, use New Shape from Mix to apply the vertex group, or export as glTF 2.0.");
    if (std::ranges::any_of(channel.shapes,
                            [](const auto& shape) { return (*shape.geometry)["Normals"].name.empty(); }))
        state.draft.warnOnce(
            "fbx-shape-dropped", Severity::info,
            fmt::format("The blend shape '{}' has no normals. Rigscope shows it, but Assimp 5.2 drops such a shape.",
                        name),
            "Export with the normals of blend shapes, or export from here as GLB.");
}

void noteSkinFeatures(Import& state, const Object& model, const Object& geometry) {
    const std::vector<const Object*> skins = geometry.parts("Deformer", "Skin");
    for (const Object* skin : skins) {
        const std::string_view type = (*skin)["SkinningType"].text();
        const auto isBlended = [&] {
            return std::ranges::any_of((*skin)["BlendWeights"].array<double>(),
                                       [](double share) { return share != 0; });
        };
        if (type == "DualQuaternion" || (type == "Blend" && isBlended()))
            state.draft.warnOnce(
                "fbx-dual-quaternion", Severity::info,
                fmt::format("The mesh '{}' uses dual-quaternion skinning. Rigscope shows this, but most engines skin "
                            "linearly, where bent and twisted joints look thinner.",
                            model.name),
                "Set the skinning method to Classic Linear, fix the weights, and export again.");
    }
    const auto hasNoBone = [](const Object* cluster) {
        return (cluster->parts("Model").empty() || (*cluster)["Transform"].values.empty()) &&
               (*cluster)["Weights"].integer() > 0;
    };
    if (skins.size() > 1 || !geometry.parts("Deformer", "VertexCacheDeformer").empty() ||
        (!skins.empty() && std::ranges::any_of(skins.front()->parts("Deformer", "Cluster"), hasNoBone)))
        state.draft.warnOnce(
            "fbx-deformer-dropped", Severity::warning,
            fmt::format("The mesh '{}' has a vertex cache, a second skin, or weights for a bone that the file "
                        "lacks or does not bind. That is not played.",
                        model.name),
            "Export it with one skin and all of its bones, and bake the rest into blend shapes.");
    if (!geometry["Shape"].name.empty())
        state.draft.warnOnce(
            "fbx-shape-dropped", Severity::warning,
            fmt::format("The blend shapes of '{}' are stored as in FBX 2011, and are not shown.", model.name),
            "Export it again as FBX 2014 or later.");
}

bool hasSurface(const Object& geometry) {
    if (geometry.subkind != "Mesh")
        return geometry.subkind.ends_with("Surface") || geometry.subkind == "Nurbs" || geometry.subkind == "Patch";
    return geometry["PolygonVertexIndex"].integer() > 2;
}

void noteKeysOutsideTakes(Import& state, const Take& take) {
    const auto isPlayed = [&](double time) {
        return std::ranges::any_of(state.takeSpans, [&, slack = 1.5 / take.frameRate](const auto& span) {
            return take.start + time >= span.first - slack && take.start + time <= span.second + slack;
        });
    };
    for (const auto& [object, curve] : take.curves)
        if (const std::optional<double> time = curve.firstChangeOutside(isPlayed))
            state.draft.warnOnce("keys-outside-take", Severity::warning,
                                 fmt::format("The take '{}' runs from {:.2f} to {:.2f} s, but has keys outside that, "
                                             "as at {:.2f} s. No take plays them.",
                                             take.name, take.start, take.start + take.duration, take.start + *time),
                                 "Widen the take's frame range before exporting, if that motion is wanted.");
}

bool hasKeysThatMove(const Take& take, const Object& model) {
    return std::ranges::any_of(std::array{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"}, [&](const char* property) {
        return !AnimatedValue(take, model, property, 0).keyTimes().times.empty();
    });
}

/// An exporter writes the pose that a constraint gives at rest, so one matters only where its source moves.
void noteConstraints(Import& state, const Take& take) {
    const std::vector<const Object*> constraints = state.document.all("Constraint");
    std::set<const Object*> moving;
    for (const SceneNode& node : constraints.empty() ? std::span<const SceneNode>() : state.nodes)
        if (hasKeysThatMove(take, *node.model) || (node.parent >= 0 && moving.contains(state.nodes[node.parent].model)))
            moving.insert(node.model);
    for (const Object* constraint : constraints) {
        if (constraint->properties.integer("Active", 1) == 0 || constraint->properties.number("Weight", 100) == 0)
            continue;
        const auto isDriven = [](const Link& link) {
            return link.property.starts_with("Constrained") || link.property == "First Joint";
        };
        const auto driven = std::ranges::find_if(constraint->sources, isDriven);
        const bool sourceMoves = std::ranges::any_of(
            constraint->sources, [&](const Link& link) { return !isDriven(link) && moving.contains(link.object); });
        if (driven != constraint->sources.end() && sourceMoves && !hasKeysThatMove(take, *driven->object))
            state.draft.warnOnce("fbx-constraint", Severity::warning,
                                 fmt::format("In the take '{}', the constraint '{}' moves '{}', but was not baked. "
                                             "Neither Rigscope nor most engines play it.",
                                             take.name, constraint->name, driven->object->name),
                                 "Export with Bake Animation on.");
    }
}

} // namespace

void noteTakeFeatures(Import& state, const Take& take) {
    const std::string bake = "Export with Bake Animation on, so that there is a key on every frame.";
    const auto hasCurves = [](const Object* layer) { return !layer->parts("AnimationCurveNode").empty(); };
    if (std::ranges::count_if(take.layers, hasCurves) > 1)
        state.draft.warnOnce("fbx-animation-layers", Severity::info,
                             fmt::format("The take '{}' mixes several animation layers. {}", take.name, lostInAssimp),
                             "Merge the layers before exporting, or export with Bake Animation on.");
    for (const auto& [object, curve] : take.curves) {
        if (curve.curvesBetweenFrames(take.frameRate))
            state.draft.warnOnce("fbx-curve-tangents", Severity::info,
                                 fmt::format("The take '{}' has curve tangents between keys that are frames apart. {}",
                                             take.name, lostInAssimp),
                                 bake);
        if (curve.extrapolates())
            state.draft.warnOnce(
                "fbx-curve-extrapolation", Severity::info,
                fmt::format("In the take '{}', curves cycle or go on beyond their keys. {}", take.name, lostInAssimp),
                bake);
    }
    noteKeysOutsideTakes(state, take);
    noteConstraints(state, take);
}

void noteRepeatedIds(Import& state) {
    std::set<std::int64_t> ids;
    for (const Record& object : state.document.file.root["Objects"].children)
        if (object.integer() != 0 && !ids.insert(object.integer()).second)
            state.draft.warnOnce(
                "fbx-duplicate-id", Severity::warning,
                fmt::format("Several objects have the number {}, and only the last of them is read.", object.integer()),
                "Export the file again.");
}

void noteMeshFeatures(Import& state) {
    std::set<int> drawn;
    std::vector<std::string> hidden;
    for (const MeshInstance& instance : state.draft.instances) drawn.insert(instance.node);
    for (std::size_t index = 0; index < state.nodes.size(); ++index) {
        const Object& model = *state.nodes[index].model;
        if (state.meshNodes[index] == noNode) hidden.push_back(model.name);
        for (const ShapeChannel& channel : state.shapes[index]) noteShapeFeatures(state, channel);
        for (const Object* geometry : model.parts("Geometry")) {
            noteSkinFeatures(state, model, *geometry);
            if (hasSurface(*geometry) && !drawn.contains(state.meshNodes[index]) && state.meshNodes[index] != noNode)
                state.draft.warnOnce(
                    "fbx-geometry-dropped", Severity::warning,
                    fmt::format("The surface of '{}' is not shown: it is not a sound polygon mesh.", model.name),
                    "Convert NURBS and patches to polygons, and export again.");
        }
    }
    if (!hidden.empty())
        state.draft.warnOnce(
            "fbx-hidden-mesh", Severity::info,
            fmt::format("The file hides {}, so that is neither shown nor exported.", quotedList(hidden)),
            "Unhide it before exporting, if it is wanted.");
}

} // namespace rigscope::fbx
