#include "app/commands/commands.h"
#include "app/output.h"
#include "engine/core/files.h"
#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/io/image_codec.h"
#include "engine/render/offscreen.h"
#include "engine/scene/export.h"
#include "engine/scene/skeleton_overlay.h"

#include <charconv>
#include <future>

namespace rigscope {
namespace {

Result<std::vector<Attachment>> parseAttachments(const std::vector<std::string>& texts) {
    std::vector<Attachment> attachments;
    for (const std::string& text : texts) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) return fail("--attach takes BONE=FILE, not '{}'", text);
        const std::string file = text.substr(equals + 1);
        attachments.push_back({text.substr(0, equals), file.empty() ? "" : absolutePath(file)});
    }
    return attachments;
}

/// A bone named on the command line must exist. One in a workspace is a warning, as it is in the window.
Result<> checkAttachmentBones(const Scene& scene, std::size_t fromArguments, Findings& warnings) {
    const Skeleton& skeleton = scene.character->skeleton();
    const std::vector<Attachment>& attachments = scene.workspace.attachments;
    for (std::size_t i = 0; i < attachments.size(); ++i) {
        const std::string& bone = attachments[i].bone;
        if (skeleton.find(bone)) continue;
        const std::vector<std::string> like = NameSuggester(skeleton.names()).suggest(bone);
        const std::string hint = like.empty() ? "" : ". The nearest: " + quotedList(like);
        if (i + fromArguments >= attachments.size())
            return failIn(scene.workspace.character, "there is no bone '{}'{}", bone, hint);
        warnings.push_back({.id = "missing-bone",
                            .file = scene.workspace.character,
                            .message = fmt::format("There is no bone '{}', so its prop is not drawn{}.", bone, hint),
                            .fix = "Attach it to a bone that exists.",
                            .bone = bone,
                            .suggestions = like});
    }
    return {};
}

struct Shot {
    Frame frame;
    Camera camera;
    Findings warnings;
};

Result<Shot> prepareShot(const RenderArguments& arguments, glm::vec2 size) {
    const Result<Scene> scene =
        parseAttachments(arguments.attachments).and_then([&](const std::vector<Attachment>& attachments) {
            return arguments.pose.scene.load(TextureLoad::all, &attachments);
        });
    if (!scene) return errorOf(scene);
    Findings warnings = scene->importWarnings();
    const Result<Pose> pose =
        checkNotAnInput(*scene, arguments.output)
            .and_then([&] { return checkAttachmentBones(*scene, arguments.attachments.size(), warnings); })
            .and_then([&] { return arguments.pose.evaluate(*scene, warnings); });
    if (!pose) return errorOf(pose);

    Shot shot{composeFrame(*scene, *pose), scene->workspace.camera.value_or(Camera()), std::move(warnings)};
    if (arguments.skeleton || scene->character->model->instances.empty())
        addSkeleton(shot.frame.overlay, *scene->character, *pose, shot.frame.figures[0].world);
    if (!scene->workspace.camera) shot.camera.frame(tightBounds(shot.frame), size.x / size.y);
    return shot;
}

} // namespace

int runRender(const RenderArguments& arguments) {
    const Result<glm::ivec2> size = parseSize(arguments.size);
    if (!size) return reportError(size.error());
    if (const std::string extension = extensionOf(arguments.output); extension != ".png")
        return reportError({"render writes PNG, so the name must end in .png", arguments.output});

    // Starting the graphics driver takes about as long as loading a character, so the two overlap.
    std::future<Result<Shot>> preparing = std::async(std::launch::async, [&] { return prepareShot(arguments, *size); });
    const Result<std::unique_ptr<OffscreenRenderer>> renderer = OffscreenRenderer::create();
    const Result<Shot> shot = preparing.get();
    if (!shot) return reportError(shot.error());
    if (!renderer) return reportError(renderer.error());

    const Result<> written = (*renderer)->draw(shot->frame, shot->camera, *size).and_then([&](const Image& image) {
        return writeFileAtomically(arguments.output, encodePng(image));
    });
    if (!written) return reportError(written.error());
    if (arguments.json)
        printJson({{"output", arguments.output},
                   {"width", size->x},
                   {"height", size->y},
                   {"renderer", (*renderer)->name()},
                   {"warnings", findingsJson(shot->warnings)}});
    else
        reportWarnings(shot->warnings);
    return exitDone;
}

} // namespace rigscope
