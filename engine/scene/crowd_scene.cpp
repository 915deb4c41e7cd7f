#include "engine/scene/crowd_scene.h"

#include "engine/core/text.h"

#include <glm/gtc/color_space.hpp>

#include <numeric>

namespace rigscope {
namespace {

std::vector<CrowdLook::Prop> propsOf(const Scene& scene) {
    std::vector<CrowdLook::Prop> props;
    for (const Attachment& attachment : scene.workspace.attachments)
        if (const ModelPtr prop = modelOf(scene.files, attachment.file); prop && scene.workspace.crowd.attachments)
            props.push_back(
                {prop, scene.character->skeleton().find(attachment.bone).value_or(noNode), toMatrix(attachment.grip)});
    return props;
}

CrowdLook lookOf(const Scene& scene) {
    const MaterialOverride& plain = scene.workspace.crowd.material;
    CrowdLook look{
        .character = scene.character->model,
        .material = {.baseColor = {glm::convertSRGBToLinear(plain.color), 1},
                     .metallic = plain.metallic,
                     .roughness = plain.roughness,
                     .doubleSided = std::ranges::any_of(scene.character->model->materials, &Material::doubleSided)},
        .props = propsOf(scene),
        .variant = scene.character->model->findVariant(scene.workspace.variant)};
    for (const std::string& mesh : scene.character->meshNames) {
        look.hidden.push_back(scene.workspace.hiddenMeshes.contains(mesh));
        look.overridden.push_back(plain.wholeModel || plain.meshes.contains(mesh));
    }
    return look;
}

} // namespace

std::vector<int> crowdClips(const Scene& scene, std::optional<int> first) {
    const ClipSet& clips = scene.character->clips;
    const auto rank = [&](int clip) -> std::ptrdiff_t {
        constexpr std::array cycles = {"walk", "run", "idle", ""};
        if (clip == first) return -1;
        if (clips[clip].duration() == 0) return std::ssize(cycles);
        const std::string name = lowerCase(clips[clip].name());
        return std::ranges::find_if(cycles, [&](const char* word) { return name.find(word) != std::string::npos; }) -
               cycles.begin();
    };
    std::vector<int> order(clips.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, rank);
    const CrowdSetup& setup = scene.workspace.crowd;
    order.resize(std::min(clips.size(), std::max(setup.clips, setup.crossfadeShare > 0 ? 2 : 1)));
    return order;
}

Result<Crowd> makeCrowd(const Scene& scene, std::span<const int> clips, bool detailLevels, const Progress& progress) {
    Result<CrowdModel> model = CrowdModel::create(lookOf(scene), detailLevels, {progress.stop});
    if (!model) return errorOf(model);
    std::vector<Clip> chosen;
    for (const int clip : clips) chosen.push_back(scene.character->clips[clip]);
    Result<CrowdPoser> poser =
        CrowdPoser::create(scene.character->skeleton(), std::move(chosen), model->layout, progress);
    if (!poser) return errorOf(poser);
    return Crowd(std::move(*model), std::move(*poser));
}

bool makesSameCrowd(const Scene& a, const Scene& b) {
    return a.character == b.character && a.workspace.hiddenMeshes == b.workspace.hiddenMeshes &&
           a.workspace.crowd.material == b.workspace.crowd.material && a.workspace.variant == b.workspace.variant &&
           propsOf(a) == propsOf(b);
}

CrowdRecipe crowdRecipe(const Workspace& workspace) {
    const CrowdSetup& setup = workspace.crowd;
    return {setup.spacing,
            setup.clips,
            setup.speedSpread,
            setup.crossfadeShare,
            setup.varied,
            toMatrix(workspace.placement),
            setup.drawing.technique == CrowdTechnique::gpuPoses};
}

Frame composeCrowdFrame(const Scene& scene, const Crowd& crowd, const Workers& workers, const CrowdDrawing& drawing) {
    Frame frame{.ground = groundOf(scene), .bounds = crowd.bounds(), .crowd = CrowdFigure{&crowd, &workers, drawing}};
    frame.ground.center = {frame.bounds.center().x, frame.ground.center.y, frame.bounds.center().z};
    frame.ground.radius += 1.5F * frame.bounds.radius();
    return frame;
}

Camera crowdCamera(Camera camera, const Crowd& crowd, float aspect) {
    // The usual view of one character is too flat and too oblique for a square of them.
    if (std::remainder(camera.yaw - Camera().yaw, 90.F) == 0 && camera.pitch == Camera().pitch)
        camera = {.yaw = camera.yaw - Camera().yaw + 10, .pitch = 28};
    camera.frameWhole(crowd.bounds(), aspect);
    return camera;
}

} // namespace rigscope
