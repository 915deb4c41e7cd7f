#include "app/command_renderer.h"
#include "app/commands/commands.h"
#include "app/engine_request.h"
#include "app/heap.h"
#include "app/look_request.h"
#include "app/output.h"
#include "app/terminal_progress.h"
#include "engine/capture/engine_film.h"
#include "engine/capture/portrait.h"
#include "engine/capture/recording.h"
#include "engine/core/files.h"
#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/inspect/engines/naming.h"
#include "engine/io/image_codec.h"
#include "engine/scene/export.h"

#include <future>

namespace rigscope {
namespace {

Result<std::vector<Attachment>> parseAttachments(const std::vector<std::string>& texts) {
    std::vector<Attachment> attachments;
    for (const std::string& text : texts) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) return fail("--attach takes BONE=FILE, not '{}'", text);
        const std::string file = text.substr(equals + 1);
        attachments.push_back({text.substr(0, equals), file.empty() ? "" : absolutePath(utf8Path(file))});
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

/// Empty for a single picture.
Result<std::optional<FilmFormat>> formatOf(const RenderArguments& arguments) {
    const std::filesystem::path output = utf8Path(arguments.output);
    const std::string extension = extensionOf(output);
    if (extension != ".png" && extension != ".gif" && extension != ".mp4")
        return failIn(output, "the name must end in .png, .gif or .mp4");
    if (arguments.sequence || arguments.sheet) {
        if (extension != ".png")
            return failIn(output, "--sequence and --sheet write PNG, so the name must end in .png");
        return arguments.sheet ? FilmFormat::sheet : FilmFormat::sequence;
    }
    if (extension != ".png") return extension == ".gif" ? FilmFormat::gif : FilmFormat::mp4;
    if (arguments.turntable || arguments.frames || arguments.framesPerSecond)
        return fail("--turntable, --frames and --fps need --sequence, --sheet, or a name that ends in .gif or .mp4");
    return std::nullopt;
}

/// With an engine, a bone may be given as the game would ask for it.
Scene withBonesAsInFile(const Scene& scene, const std::optional<std::string>& engineName) {
    if (!engineName) return scene;
    const Result<EngineProfile> engine = EngineProfiles(userProfileFolder()).find(*engineName);
    if (!engine) return scene;
    const engines::Naming naming(*engine, *scene.character->model);
    Workspace workspace = scene.workspace;
    for (Attachment& attachment : workspace.attachments)
        if (const std::optional<int> node = naming.find(attachment.bone);
            node && !scene.character->skeleton().find(attachment.bone))
            attachment.bone = scene.character->skeleton().node(*node).name;
    return scene.with(workspace);
}

/// The motion that was asked for; for one picture, its time 0.
Result<Film> prepareRecording(const RenderArguments& arguments, bool moves, glm::ivec2 size, Findings& warnings,
                              Findings& refusals) {
    const Result<std::shared_ptr<const Environment>> environment = requestedEnvironment(arguments);
    if (!environment) return errorOf(environment);
    const Result<Scene> scene =
        parseAttachments(arguments.attachments)
            .and_then([&](const std::vector<Attachment>& attachments) {
                return arguments.pose.scene.load(TextureLoad::all, &attachments);
            })
            .map([&](const Scene& loaded) { return withBonesAsInFile(loaded, arguments.pose.engine); })
            .and_then([&](const Scene& loaded) { return withRequestedLook(loaded, arguments); });
    if (!scene) return errorOf(scene);

    warnings = scene->importWarnings();
    Result<SceneMotion> motion =
        checkNotAnInput(*scene, utf8Path(arguments.output))
            .and_then([&] { return checkAttachmentBones(*scene, arguments.attachments.size(), warnings); })
            .and_then([&] { return arguments.pose.motion(*scene, warnings); });
    if (!motion) return errorOf(motion);
    if (moves && !motion->clip && !motion->blend && !arguments.turntable)
        return fail("nothing would move. Give --clip, or --turntable");
    double duration = arguments.still ? 0 : motion->duration() * (motion->wrap == Wrap::pingPong ? 2 : 1);
    if (motion->wrap == Wrap::once && duration > 0) duration = std::max(duration - motion->start, 0.0);
    const Result<EngineAnswer> engine = askEngine(arguments.pose, *scene, *motion, warnings);
    if (!engine) return errorOf(engine);
    refusals = engine->refusals;
    if (!arguments.noSprings && !engine->poseAt) motion->springs = springsFor(*scene, *motion);
    Film film{.scene = *scene,
              .poseAt = [posed = *scene, played = *motion](double seconds) { return poseAt(posed, played, seconds); },
              .duration = duration,
              .turntable = arguments.turntable,
              .framesPerSecond = arguments.framesPerSecond,
              .frames = arguments.frames,
              .size = size,
              .camera = scene->workspace.camera.value_or(facingCamera(*scene->character)),
              .fitsCamera = !scene->workspace.camera || engine->poseAt,
              .skeleton = arguments.skeleton,
              .options = {.ground = !arguments.noGround, .look = arguments.look},
              .environment = *environment};
    if (engine->poseAt) addEngineToFilm(film, engine->poseAt);
    return film;
}

Result<FilmReport> writePicture(const Film& still, OffscreenRenderer& renderer, const std::filesystem::path& output) {
    const Frame frame = still.frameAt(still.poseAt(0), 0);
    return (still.fitsCamera ? drawFilling(renderer, frame, still.size, still.options)
                             : renderer.draw(frame, still.camera, still.size, still.options))
        .and_then([&](const Image& image) { return writeFileAtomically(output, encodePng(image)); })
        .map([&] {
            return FilmReport{1, {output}};
        });
}

Result<FilmReport> writeRecording(Film recording, FilmFormat format, const RenderArguments& arguments,
                                  OffscreenRenderer& renderer) {
    recording.format = format;
    TerminalProgress terminal("Drawing");
    return recordFilm(recording, renderer, utf8Path(arguments.output), terminal.progress());
}

/// What MToon's lights are made of, so that another renderer can be given the same.
Json environmentJson(const Environment& environment) {
    const auto listed = [](const glm::vec3& vector) { return Json{vector.x, vector.y, vector.z}; };
    return {{"key_direction", listed(environment.keyDirection())},
            {"key_color", listed(environment.keyColor())},
            {"mean_color", listed(environment.meanColor())}};
}

} // namespace

int runRender(const RenderArguments& arguments) {
    const Result<std::optional<FilmFormat>> chosen = formatOf(arguments);
    if (!chosen) return reportError(chosen.error());
    const std::optional<FilmFormat> format = *chosen;
    const Result<glm::ivec2> size =
        parseSize(arguments.size.value_or(format == FilmFormat::gif ? "640x480" : "1280x720"));
    if (!size) return reportError(size.error());

    // Starting the graphics driver takes about as long as loading a character, so the two overlap. An empty picture
    // then has it allocate its buffers and compile its own shaders.
    Findings warnings;
    Findings refusals;
    std::future<Result<Film>> preparing = std::async(std::launch::async, [&] {
        expectAllocations(30);
        return prepareRecording(arguments, format.has_value(), *size, warnings, refusals);
    });
    expectAllocations(90);
    const Result<std::unique_ptr<OffscreenRenderer>> renderer = createCommandRenderer();
    if (renderer && !format && preparing.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        std::ignore = (*renderer)->drawAndWait({}, {}, *size, {});
    const Result<Film> asked = preparing.get();
    if (!asked) return reportError(asked.error());
    if (!refusals.empty()) return reportRefusals(refusals, arguments.json);
    if (!renderer) return reportError(renderer.error());

    // Before the wait that it warns of.
    for (const Finding& warning : warnings)
        if (warning.id == "heavy-model") reportWarnings({warning});
    if (!arguments.json) std::erase_if(warnings, [](const Finding& warning) { return warning.id == "heavy-model"; });

    const Result<FilmReport> written = format ? writeRecording(*asked, *format, arguments, **renderer)
                                              : writePicture(*asked, **renderer, utf8Path(arguments.output));
    if (!written)
        return reportError({written.error().cause,
                            written.error().file.empty() ? asked->scene.workspace.character : written.error().file});
    append(warnings, written->warnings);
    if (arguments.json)
        printJson({{"output", arguments.output},
                   {"width", size->x},
                   {"height", size->y},
                   {"frames", written->frames},
                   {"files", pathsJson(written->files)},
                   {"renderer", (*renderer)->name()},
                   {"environment", asked->environment ? environmentJson(*asked->environment) : Json()},
                   {"warnings", findingsJson(warnings)}});
    else
        reportWarnings(warnings);
    return exitDone;
}

} // namespace rigscope
