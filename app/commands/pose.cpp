#include "app/commands/commands.h"
#include "app/engine_request.h"
#include "app/output.h"
#include "engine/anim/transform_json.h"
#include "engine/model/skinning.h"

namespace rigscope {
namespace {

/// Each mesh's vertices in the world, as flat x, y, z.
std::vector<std::vector<float>> meshPositions(const Model& model, const Pose& pose, const glm::mat4& world) {
    std::vector<std::vector<float>> meshes(model.instances.size());
    std::vector<glm::vec3> positions;
    forEachPrimitive(model, [&](const MeshInstance& instance, const Primitive& primitive, PrimitiveId id) {
        if (isSwitchedOff(instance, pose)) return;
        deformPositions(model, instance, primitive, pose, positions);
        // Primitives may share one array of vertices, of which each draws a part.
        std::vector<bool> drawn(positions.size());
        for (const std::uint32_t index : primitive.indices) drawn[index] = true;
        for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
            if (const glm::vec3 point = transformPoint(world, positions[vertex]); drawn[vertex])
                meshes[id.instance].insert(meshes[id.instance].end(), {point.x, point.y, point.z});
    });
    return meshes;
}

Json nodesJson(const Skeleton& skeleton, const Pose& pose, const glm::mat4& world) {
    Json nodes = Json::array();
    std::vector<int> listedAt(skeleton.size(), -1);
    for (int node = 0; node < skeleton.size(); ++node) {
        if (skeleton.node(node).hidden) continue;
        listedAt[node] = static_cast<int>(nodes.size());
        const int parent = skeleton.visibleParent(node);
        nodes.push_back({{"name", skeleton.node(node).name},
                         {"parent", parent == noNode ? -1 : listedAt[parent]},
                         {"world", toJson(world * pose.model[node])}});
        if (const std::span<const float> weights = morphWeightsOf(skeleton, pose, node); !weights.empty())
            nodes.back()["morph_weights"] = std::vector(weights.begin(), weights.end());
    }
    return nodes;
}

void printPoseJson(const Scene& scene, const Model& model, const Pose& pose, bool vertices, const Findings& warnings) {
    const glm::mat4 world = toMatrix(scene.workspace.placement);
    Json meshes = Json::array();
    for (const MeshInstance& instance : model.instances) meshes.push_back({{"name", model.nameOf(instance)}});
    if (vertices) {
        const std::vector<std::vector<float>> positions = meshPositions(model, pose, world);
        for (std::size_t mesh = 0; mesh < positions.size(); ++mesh) meshes[mesh]["positions"] = positions[mesh];
    }
    Json attachments = Json::array();
    for (const Attachment& attachment : scene.workspace.attachments) {
        const std::optional<glm::mat4> placed = attachmentWorld(model.skeleton, pose, attachment, world);
        attachments.push_back({{"bone", attachment.bone},
                               {"file", shownPath(attachment.file).string()},
                               {"world", placed ? toJson(*placed) : Json()}});
    }
    printJson({{"nodes", nodesJson(model.skeleton, pose, world)},
               {"meshes", std::move(meshes)},
               {"attachments", attachments},
               {"warnings", findingsJson(warnings)}});
}

void printPoseText(const Scene& scene, const Model& model, const Pose& pose, bool vertices) {
    const glm::mat4 world = toMatrix(scene.workspace.placement);
    printLine("{:>10} {:>10} {:>10}  {:>8} {:>8} {:>8}  node", "x", "y", "z", "rot x", "rot y", "rot z");
    for (int node = 0; node < model.skeleton.size(); ++node) {
        if (model.skeleton.node(node).hidden) continue;
        const Transform placed = decompose(world * pose.model[node]);
        // Adding 0 turns -0 into 0.
        const glm::dvec3 at = glm::round(glm::dvec3(placed.translation) * 1e4) / 1e4 + 0.0;
        const glm::dvec3 rotation = glm::round(glm::dvec3(toEulerDegrees(placed.rotation)) * 1e2) / 1e2 + 0.0;
        printLine("{:>10.4f} {:>10.4f} {:>10.4f}  {:>8.2f} {:>8.2f} {:>8.2f}  {}", at.x, at.y, at.z, rotation.x,
                  rotation.y, rotation.z, model.skeleton.label(node));
    }
    if (!vertices) return;
    const std::vector<std::vector<float>> meshes = meshPositions(model, pose, world);
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        printText("");
        printLine("Vertices of '{}'", model.nameOf(model.instances[mesh]));
        const std::vector<float>& xyz = meshes[mesh];
        for (std::size_t i = 0; i < xyz.size(); i += 3)
            printLine("{:>10.4f} {:>10.4f} {:>10.4f}", xyz[i], xyz[i + 1], xyz[i + 2]);
    }
}

} // namespace

int runPose(const PoseArguments& arguments) {
    const Result<Scene> scene = arguments.pose.scene.load(TextureLoad::all);
    if (!scene) return reportError(scene.error());
    Findings warnings = scene->importWarnings();
    const Result<SceneMotion> motion = arguments.pose.motion(*scene, warnings);
    if (!motion) return reportError(motion.error());
    const Result<EngineAnswer> engine = askEngine(arguments.pose, *scene, *motion, warnings);
    if (!engine) return reportError(engine.error());
    if (!engine->refusals.empty()) return reportRefusals(engine->refusals, arguments.json);
    if (engine->poseAt) std::erase_if(warnings, [](const Finding& warning) { return warning.id == "posed-by-hand"; });
    const EnginePose shown =
        engine->poseAt ? engine->poseAt(0) : EnginePose{scene->character->model, poseAt(*scene, *motion, 0)};
    if (arguments.json) {
        printPoseJson(*scene, *shown.drawn, shown.pose, arguments.vertices, warnings);
    } else {
        printPoseText(*scene, *shown.drawn, shown.pose, arguments.vertices);
        reportWarnings(warnings);
    }
    return exitDone;
}

} // namespace rigscope
