#pragma once

#include "app/edit_arguments.h"
#include "app/pose_request.h"
#include "engine/crowd/poser.h"
#include "engine/render/look.h"
#include "engine/scene/export.h"

#include <optional>
#include <string>
#include <vector>

/// Each command's arguments, and the function that runs it and returns the exit code.
namespace rigscope {

struct JudgingArguments {
    Severity failOn = Severity::error;
    std::vector<std::string> engines = {};
    std::vector<std::string> thresholds = {};
    std::vector<std::string> budgets = {};

    /// Adds the engines, thresholds and budgets to the workspace's own.
    [[nodiscard]] Result<> applyTo(Workspace& workspace, const EngineProfiles& profiles) const;
    [[nodiscard]] int exitCodeFor(const Findings& findings) const;
};

struct InfoArguments {
    SceneArguments scene;
    bool json = false;
};

struct PoseArguments {
    PoseRequest pose;
    bool vertices = false;
    bool json = false;
};

struct RenderArguments {
    PoseRequest pose;
    std::optional<std::string> size;
    std::vector<std::string> attachments;
    std::string output;
    bool skeleton = false;
    Look look;
    std::optional<std::string> environment;
    std::optional<std::string> variant;
    std::vector<std::string> expressions;
    bool noSprings = false;
    bool noGround = false;
    bool sequence = false;
    bool sheet = false;
    bool turntable = false;
    bool still = false;
    std::optional<int> framesPerSecond;
    std::optional<int> frames;
    bool json = false;
};

struct DiffArguments {
    enum class Remap : std::uint8_t { none, json, c, csharp };

    SceneArguments character;
    std::string other;
    JudgingArguments judging{Severity::warning};
    Remap remap = Remap::none;
    bool json = false;
};

struct CheckArguments {
    std::vector<std::string> paths;
    std::vector<std::string> clipFiles;
    RetargetArguments retarget;
    std::vector<std::string> bones;
    std::vector<std::string> boneFiles;
    std::optional<int> skin;
    JudgingArguments judging;
    bool json = false;
    bool junit = false;
    std::optional<std::string> html; ///< Empty for standard output.
};

struct ExportArguments {
    SceneArguments scene;
    EditArguments edits;
    std::vector<std::string> clips;
    std::optional<std::string> orderLike;
    std::vector<std::string> engines;
    ExportSetup setup; ///< Adds to the workspace's.
    std::string output;
    bool json = false;
};

struct FixArguments {
    SceneArguments scene; ///< Its file may be a folder.
    JudgingArguments judging;
    std::vector<std::string> bones;
    std::vector<std::string> also;
    std::string output;
    bool dryRun = false;
    bool json = false;
};

struct BenchArguments {
    SceneArguments scene;
    std::string clip;
    std::optional<std::string> blend;
    int instances = 0;
    int frames = 0;
    int threads = 1;
    PosePath path = PosePath::fast;
    std::optional<CrowdTechnique> draw;
    bool noLod = false;
    bool noImpostors = false;
    std::string size = "1280x720";
    bool json = false;
};

/// The value of --size.
[[nodiscard]] Result<glm::ivec2> parseSize(const std::string& text);

int runInfo(const InfoArguments& arguments);
int runPose(const PoseArguments& arguments);
int runRender(const RenderArguments& arguments);
int runDiff(const DiffArguments& arguments);
int runCheck(const CheckArguments& arguments);
int runExport(const ExportArguments& arguments);
int runFix(const FixArguments& arguments);
int runBench(const BenchArguments& arguments);

} // namespace rigscope
