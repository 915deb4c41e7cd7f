// The only file that includes CLI11, which is slow to compile.

#include "app/command_line.h"

#include "app/commands/commands.h"
#include "app/output.h"
#include "app/window/run_window.h"
#include "engine/core/files.h"
#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"

#include <CLI/CLI.hpp>

namespace rigscope {
namespace {

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "rigscope " RIGSCOPE_VERSION);
        app_.add_option("FILE", windowFiles_,
                        "Models, folders or a workspace to open in the window; with none, the sample");
        app_.footer("Example:\n  rigscope hero.glb walk.glb run.glb");
        app_.require_subcommand(0, 1);
        addInfo();
        addPose();
        addRender();
        addDiff();
        addCheck();
        addExport();
        addFix();
        addBench();
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return error.get_exit_code() == 0 ? app_.exit(error)
                                              : reportError({fmt::format("{}. See --help", error.what())});
        }
        for (const auto& [command, action] : actions_)
            if (command->parsed())
                return windowFiles_.empty()
                           ? runGuarded(*command, action)
                           : reportError({fmt::format("'{}' was not expected. See --help", windowFiles_[0])});
        if (const std::optional<std::string> meant = mistypedCommand())
            return reportError(
                {fmt::format("there is no file or command '{}'. Did you mean '{}'?", windowFiles_[0], *meant)});
        const Result<> shown = runWindow(argv[0], windowFiles_);
        return shown ? exitDone : reportError(shown.error());
    }

private:
    /// Running out of memory, at any step, is an error about the file that the command was given.
    static int runGuarded(const CLI::App& command, const std::function<int()>& action) try {
        return action();
    } catch (const std::bad_alloc& error) {
        const std::vector<const CLI::Option*> files = command.get_options(
            [](const CLI::Option* option) { return option->get_positional() && option->count() > 0; });
        return reportError({causeOf(error), utf8Path(files.empty() ? "" : files.front()->results().front())});
    }

    [[nodiscard]] std::optional<std::string> mistypedCommand() const {
        std::error_code ignored;
        if (windowFiles_.empty() || windowFiles_[0].find_first_of("./\\") != std::string::npos ||
            std::filesystem::exists(utf8Path(windowFiles_[0]), ignored))
            return {};
        std::vector<std::string> names;
        names.reserve(actions_.size());
        for (const auto& [command, action] : actions_) names.push_back(command->get_name());
        return NameSuggester(names).nearest(windowFiles_[0]).front();
    }

    template <typename Arguments>
    CLI::App& addCommand(const char* name, const char* purpose, const char* example, Arguments& arguments,
                         int (*action)(const Arguments&)) {
        CLI::App* command = app_.add_subcommand(name, purpose);
        command->footer(fmt::format("Example:\n  rigscope {} {}", name, example));
        command->add_flag("--json", arguments.json, "Print one JSON object");
        actions_.emplace_back(command, [action, &arguments] { return action(arguments); });
        return *command;
    }

    static void addList(CLI::App& command, const char* name, std::vector<std::string>& values, const char* type,
                        const std::string& help) {
        command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
    }

    /// `value` is an enum whose values are in the order of `words`, or an optional one.
    template <typename Value>
    static void addChoice(CLI::App& command, const char* name, Value& value, const std::vector<std::string>& words,
                          const char* help) {
        command
            .add_option_function<std::string>(
                name,
                [&value, words](const std::string& word) {
                    using Enum = decltype(std::optional(value))::value_type;
                    value = static_cast<Enum>(std::ranges::find(words, word) - words.begin());
                },
                help)
            ->check(CLI::IsMember(words));
    }

    template <typename Count>
    static CLI::Option* addCount(CLI::App& command, const char* name, Count& count, int most, const char* help) {
        return command.add_option(name, count, help)->type_name("N")->check(CLI::Range(1, most).description(""));
    }

    static void addRetarget(CLI::App& command, RetargetArguments& retarget) {
        addList(command, "--retarget", retarget.files, "FILE", "Also play this file's clips, retargeted (repeatable)");
        for (CLI::Option* option :
             {command.add_option("--map", retarget.map, "Retarget by this .rigmap file, saved from the window")
                  ->type_name("FILE"),
              command.add_flag("--no-planting", retarget.noPlanting, "Do not hold retargeted feet with IK"),
              command.add_flag("--rotations-only", retarget.rotationsOnly, "Retarget with no root motion and no IK"),
              command.add_flag("--hands-together", retarget.handsTogether,
                               "Keep retargeted hands together where the source's are"),
              command.add_flag("--arms-clear", retarget.armsClear, "Keep retargeted arms out of the body")})
            option->needs("--retarget");
    }

    static void addScene(CLI::App& command, SceneArguments& scene) {
        command.add_option("FILE", scene.file, "A model or a saved workspace")->required();
        addList(command, "--clips", scene.clipFiles, "FILE", "Also play this file's clips (repeatable)");
        addRetarget(command, scene.retarget);
        command.add_option("--skin", scene.skin, "Which of the character's skins; the first by default")
            ->type_name("N");
    }

    static std::string engineNames() {
        static const EngineProfiles builtIn;
        std::string names;
        for (const EngineProfile& engine : builtIn.all()) names += engine.name + ", ";
        return names + "or a profile's path";
    }

    static void addPoseOptions(CLI::App& command, PoseRequest& pose) {
        addScene(command, pose.scene);
        CLI::Option* clip =
            command.add_option("--clip", pose.clip, "The clip; with none, the rest pose")->type_name("NAME");
        command.add_option("--clip-index", pose.clipIndex, "The clip by its number in 'info'")
            ->type_name("N")
            ->excludes(clip);
        command.add_option("--time", pose.time, "Seconds into the clip")->type_name("S");
        addChoice(command, "--wrap", pose.wrap, {"clamp", "loop", "pingpong"},
                  "For times outside the clip; clamp by default");
        addChoice(command, "--bind", pose.bind, {"name", "index"},
                  "How other files' clips find their bones; name by default");
        CLI::Option* blend = command.add_option("--blend", pose.blend, "A second clip to mix in")->type_name("NAME");
        command.add_option("--blend-time", pose.blendTime, "Seconds into that clip; --time by default")
            ->type_name("S")
            ->needs(blend);
        command.add_option("--weight", pose.weight, "0 gives --clip and 1 gives --blend; 0.5 by default")
            ->type_name("W")
            ->needs(blend);
        command.add_flag("--workspace-blend", pose.workspaceBlend, "Play the blend that the workspace has set up")
            ->excludes(clip, "--clip-index", blend, "--bind");
        addChoice(command, "--skinning", pose.skinning, {"file", "linear", "dual-quaternion"},
                  "The skinning method; by default the file's");
        command.add_option("--engine", pose.engine, "Give what that engine would draw: " + engineNames())
            ->type_name("NAME")
            ->excludes(blend, "--bind", "--workspace-blend", "--skinning");
    }

    static void addJudging(CLI::App& command, JudgingArguments& judging) {
        addList(command, "--engine", judging.engines, "NAME", "Check for that engine (repeatable): " + engineNames());
        addList(command, "--threshold", judging.thresholds, "NAME=VALUE", "Change a threshold (repeatable)");
        addChoice(command, "--fail-on", judging.failOn, {"info", "warning", "error"},
                  judging.failOn == Severity::error ? "Exit with 1 from this severity up; error by default"
                                                    : "Exit with 1 from this severity up; warning by default");
    }

    void addInfo() {
        addScene(addCommand("info", "List a file's skins, joints, clips and meshes", "hero.glb", info_, runInfo),
                 info_.scene);
    }

    void addPose() {
        CLI::App& command = addCommand("pose", "Print every node's transform in one pose",
                                       "hero.glb --clip Walk --time 0.5 --json", pose_, runPose);
        addPoseOptions(command, pose_.pose);
        command.add_flag("--vertices", pose_.vertices, "Also give every drawn vertex");
    }

    void addRender() {
        CLI::App& command =
            addCommand("render", "Draw a pose into a PNG, or a clip or turntable into a GIF, an MP4 or PNGs",
                       "hero.glb --clip Walk --time 0.5 --attach hand.r=sword.glb -o walk.png", render_, runRender);
        addPoseOptions(command, render_.pose);
        command.add_option("--size", render_.size, "The picture's size; 1280x720 by default, and 640x480 for a GIF")
            ->type_name("WxH");
        command.add_flag("--skeleton", render_.skeleton, "Draw the bones over the mesh");
        addList(command, "--attach", render_.attachments, "BONE=FILE", "Put a prop on a bone (repeatable)");
        addChoice(command, "--lighting", render_.look.lighting, {lightingNames.begin(), lightingNames.end()},
                  "The lights; studio by default");
        command.add_option("--environment", render_.environment, "Light it with this equirectangular .hdr or .exr")
            ->type_name("FILE")
            ->excludes("--lighting");
        command.add_option("--rotation", render_.look.rotation, "Rotate the lighting about the up axis")
            ->type_name("DEGREES");
        command.add_option("--exposure", render_.look.exposure, "Each stop doubles the light")->type_name("STOPS");
        addChoice(command, "--tone-mapping", render_.look.toneMapping,
                  {toneMappingNames.begin(), toneMappingNames.end()},
                  "The tone mapping; Khronos PBR Neutral by default");
        command.add_flag("--show-environment", render_.look.showsEnvironment,
                         "Show the blurred environment as the background");
        command.add_option("--variant", render_.variant, "One of the file's material variants")->type_name("NAME");
        addList(command, "--expression", render_.expressions, "NAME=WEIGHT", "Set a VRM's expression (repeatable)");
        command.add_flag("--no-springs", render_.noSprings, "Leave a VRM's spring bones as the clip has them");
        addChoice(command, "--background", render_.look.backdrop, {backdropNames.begin(), backdropNames.end()},
                  "The background; slate by default");
        addChoice(command, "--channel", render_.look.surface, {surfaceViewNames.begin(), surfaceViewNames.end()},
                  "What the surface shows; shaded by default");
        command.add_flag("--no-ground", render_.noGround, "Leave out the grid and the shadow");
        CLI::Option* sequence =
            command.add_flag("--sequence", render_.sequence, "Write the motion as numbered PNG files");
        command.add_flag("--sheet", render_.sheet, "Write the motion as one contact sheet")->excludes(sequence);
        CLI::Option* turntable = command.add_flag("--turntable", render_.turntable, "Go round the character once");
        command.add_flag("--still", render_.still, "Hold the pose at --time on the turntable")->needs(turntable);
        addCount(command, "--fps", render_.framesPerSecond, 240, "Frames a second; 30 by default, and 25 for a GIF");
        addCount(command, "--frames", render_.frames, 100'000,
                 "Spread this many frames over the motion; 12 by default for a sheet");
        command.add_option("-o,--output", render_.output, "The .png, .gif or .mp4 file to write")
            ->type_name("OUT")
            ->required();
    }

    void addDiff() {
        CLI::App& command =
            addCommand("diff", "Say whether one file's clips fit another's skeleton, and what changed between them",
                       "hero.glb walk.glb", diff_, runDiff);
        command.add_option("CHARACTER", diff_.character.file, "A model or a saved workspace")->required();
        command.add_option("OTHER", diff_.other, "A clip file, or another export of the character")->required();
        command.add_option("--skin", diff_.character.skin, "Which of the character's skins; the first by default")
            ->type_name("N");
        addChoice(command, "--remap", diff_.remap, {"none", "json", "c", "csharp"},
                  "Print only the remap table, in this form");
        addJudging(command, diff_.judging);
    }

    void addCheck() {
        CLI::App& command = addCommand("check", "Look for faults in files, workspaces and folders",
                                       "assets --bone hand.r --engine godot", check_, runCheck);
        command.add_option("PATH", check_.paths, "Models, workspaces, or folders to search")->required();
        addList(command, "--clips", check_.clipFiles, "FILE",
                "Also check this file's clips against each character (repeatable)");
        addRetarget(command, check_.retarget);
        addList(command, "--bone", check_.bones, "NAME", "Require this bone (repeatable)");
        addList(command, "--bones-file", check_.boneFiles, "FILE",
                "Require the bones in a text file, one to a line (repeatable)");
        command.add_option("--skin", check_.skin, "Which skin clip files are compared with; the first by default")
            ->type_name("N");
        command.add_flag("--junit", check_.junit, "Print JUnit XML")->excludes("--json");
        command
            .add_option_function<std::string>(
                "--html", [this](const std::string& file) { check_.html = file; },
                "Write a report with pictures to this .html file, or with none to standard output")
            ->type_name("[FILE]")
            ->expected(0, 1);
        addList(command, "--budget", check_.judging.budgets, "NAME=N",
                "Allow no more triangles, bones, materials or texture-memory, in MiB (repeatable)");
        addJudging(command, check_.judging);
    }

    void addExport() {
        CLI::App& command = addCommand("export", "Write a character and its clips as one GLB",
                                       "hero.glb --clips walk.glb -o hero_walking.glb", export_, runExport);
        addScene(command, export_.scene);
        addList(command, "--clip", export_.clips, "NAME", "Write only this clip (repeatable)");
        EditArguments& edits = export_.edits;
        CLI::Option* inPlace = command.add_flag("--in-place", edits.inPlace,
                                                "Remove the clips' root motion along the ground, and keep the sway");
        command
            .add_flag("--root-motion", edits.rootMotion,
                      "Move the root motion from the hips to a root bone, which is added if there is none")
            ->excludes(inPlace);
        command.add_flag("--with-turning", edits.withTurning,
                         "With --in-place or --root-motion, also take the rotation about the up axis");
        command.add_flag("--close-loop", edits.closeLoop, "Make each clip's end meet its start");
        command.add_flag("--mirror", edits.mirror, "Swap left and right");
        command.add_flag("--bake-springs", edits.bakeSprings, "Bake a VRM's spring bones to keys");
        command.add_option("--fps", edits.framesPerSecond, "Resample to this many keys a second")->type_name("N");
        command
            .add_option("--reduce", edits.reduce,
                        "Drop and pack keys, with no vertex further off than this share of the model's longest side")
            ->type_name("SHARE");
        command.add_option("--scale", edits.scale, "Resize mesh, rig and clips, and leave no scale on a node")
            ->type_name("FACTOR");
        addList(command, "--rename-clip", export_.edits.clipNames, "OLD=NEW",
                "Rename a clip; --clip takes the old name (repeatable)");
        addList(command, "--rename-bone", export_.edits.boneNames, "OLD=NEW", "Rename a bone (repeatable)");
        addChoice(command, "--rename-to", edits.convention, {boneConventionNames.begin(), boneConventionNames.end()},
                  "Name a humanoid's bones by this convention");
        addList(command, "--socket", edits.sockets, "NAME=BONE", "Add a socket on that bone (repeatable)");
        ExportSetup& options = export_.setup;
        command.add_flag("--sockets-as-joints", options.socketsAsJoints, "Write sockets as joints, not as plain nodes");
        addList(command, "--engine", export_.engines, "NAME",
                "Write keys and sockets as that engine can read them (repeatable)");
        command.add_flag("--visible-only", options.visibleOnly, "Leave out the meshes that the workspace hides");
        CLI::Option* props = command.add_flag("--with-props", options.withProps, "Include the workspace's props");
        command.add_flag("--animation-only", options.animationOnly, "Leave out all meshes")->excludes(props);
        addCount(command, "--max-texture", options.largestTexture, 65'536,
                 "Scale larger textures down to this many pixels a side");
        command.add_flag("--split", options.split,
                         "Write a file for each clip: into the folder OUT, or beside OUT if that ends in .glb");
        command.add_option("--order-like", export_.orderLike, "Put the joints into this file's order")
            ->type_name("FILE");
        command.add_option("-o,--output", export_.output, "The GLB file to write")->type_name("OUT")->required();
    }

    void addFix() {
        CLI::App& command = addCommand("fix", "Fix what the checks find, and write a game-ready GLB",
                                       "hero.fbx --clips walk.fbx --engine raylib -o hero.glb", fix_, runFix);
        command.add_option("PATH", fix_.scene.file, "A model, a saved workspace, or a folder to search")->required();
        addList(command, "--clips", fix_.scene.clipFiles, "FILE", "Also include this file's clips (repeatable)");
        addRetarget(command, fix_.scene.retarget);
        addList(command, "--engine", fix_.judging.engines, "NAME",
                "Make it work in that engine (repeatable): " + engineNames());
        addList(command, "--bone", fix_.bones, "NAME", "Require this bone (repeatable)");
        addList(command, "--also", fix_.also, "ID",
                "Also fix this finding, though that changes the motion or the skin (repeatable)");
        addList(command, "--threshold", fix_.judging.thresholds, "NAME=VALUE", "Change a threshold (repeatable)");
        command.add_flag("--dry-run", fix_.dryRun, "Say what it would do, and write nothing");
        command.add_option("-o,--output", fix_.output, "The GLB file to write, or for a folder a folder")
            ->type_name("OUT");
    }

    void addBench() {
        CLI::App& command =
            addCommand("bench", "Time a crowd's poses, and its drawing",
                       "hero.glb --clip Walk --instances 1000 --frames 100 --draw instanced", bench_, runBench);
        addScene(command, bench_.scene);
        command.add_option("--clip", bench_.clip, "The clip that every instance plays")->type_name("NAME")->required();
        command.add_option("--blend", bench_.blend, "A second clip, which every instance crossfades with")
            ->type_name("NAME");

        addCount(command, "--instances", bench_.instances, 10'000'000, "How many characters")->required();
        addCount(command, "--frames", bench_.frames, 10'000'000, "How many steps of 1/60 s")->required();
        addCount(command, "--threads", bench_.threads, 4096,
                 "For the poses, and no more than there are cores; 1 by default");
        addChoice(command, "--path", bench_.path, {"fast", "reference"}, "How poses are evaluated; fast by default");
        addChoice(command, "--draw", bench_.draw, {"cpu", "single", "instanced", "gpu"},
                  "Also draw them: skinned on the CPU, with one draw for each, instanced, or also posed on the GPU");
        command.add_flag("--no-impostors", bench_.noImpostors, "Draw the smallest instances as meshes too");
        command.add_flag("--no-lod", bench_.noLod, "Draw every instance in full detail");
        command.add_option("--size", bench_.size, "The picture's size; 1280x720 by default")->type_name("WxH");
    }

    CLI::App app_{"Rigscope shows and inspects skeletal animation.", "rigscope"};
    std::vector<std::pair<CLI::App*, std::function<int()>>> actions_;
    std::vector<std::string> windowFiles_;
    InfoArguments info_;
    PoseArguments pose_;
    RenderArguments render_;
    DiffArguments diff_;
    CheckArguments check_;
    ExportArguments export_;
    FixArguments fix_;
    BenchArguments bench_;
};

} // namespace

int runCommandLine(int argc, char** argv) {
    return CommandLine().run(argc, argv);
}

} // namespace rigscope
