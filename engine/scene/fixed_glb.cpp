#include "engine/scene/fixed_glb.h"

#include "engine/core/files.h"
#include "engine/inspect/diff.h"
#include "engine/io/rewrite_glb.h"
#include "engine/scene/export.h"

#include <algorithm>

namespace rigscope {
namespace {

/// The written file with the settings that it is judged by.
Result<Scene> readBack(const std::string& bytes, const std::filesystem::path& output, const Workspace& from) {
    Result<Model> model = decodeGlb(bytes, output, {.textures = TextureLoad::none, .sparseMorphs = true});
    if (!model) return errorOf(model);
    Workspace workspace{.character = absolutePath(output),
                        .requiredBones = from.requiredBones,
                        .engines = from.engines,
                        .muted = from.muted,
                        .thresholds = from.thresholds};
    for (MutedFinding& muted : workspace.muted) muted.file = workspace.character;
    return Scene{workspace, {{workspace.character, std::make_shared<const Model>(std::move(*model))}}};
}

/// Whether the user should still hear of it once all is in one file, where it can no longer be seen.
bool outlastsExport(const Finding& finding) {
    return finding.engine.empty() && finding.severity > Severity::info &&
           (bendsPose(finding) || finding.id == "ambiguous-name" || finding.id == "unbound-track");
}

} // namespace

Result<FixedGlb> fixIntoGlb(const Scene& scene, const EngineProfiles& profiles, const FixRequest& request,
                            const std::filesystem::path& output) {
    // Converting a format or merging clips can bring up something more to fix.
    constexpr int mostPasses = 4;
    FixedGlb result;
    FixedScene fixed = fixScene(scene, profiles, request);
    const std::vector<EngineProfile> engines = enginesOf(scene.workspace, profiles);
    Findings carried;
    for (int pass = 1;; ++pass) {
        std::ranges::move(fixed.applied, back_inserter(result.applied));
        Result<EncodedExport> encoded = encodeExport(
            fixed.scene,
            {.setup = {.socketsAsJoints = scene.workspace.exportSetup.socketsAsJoints || attachOnlyToJoints(engines)}});
        if (!encoded) return errorOf(encoded);
        result.bytes = std::move(encoded->bytes);
        for (const Finding& finding : fixed.report.findings)
            if (outlastsExport(finding) && !scene.workspace.isMuted(finding)) carried.push_back(finding);
        for (const Finding& warning : encoded->report.warnings)
            if (std::ranges::count(carried, warning.id, &Finding::id) == 0 && warning.id != "loose-name" &&
                warning.id != "export-uncompressed" && !scene.workspace.isMuted(warning))
                carried.push_back(warning);

        const Result<Scene> written = readBack(result.bytes, output, fixed.scene.workspace);
        if (!written) return errorOf(written);
        fixed = pass < mostPasses ? fixScene(*written, profiles, request)
                                  : FixedScene{.scene = *written, .report = reportScene(*written, profiles)};
        if (fixed.applied.empty()) break;
    }
    result.findings = std::move(fixed.report.findings);
    std::erase_if(result.findings, [&](const Finding& finding) { return fixed.scene.workspace.isMuted(finding); });
    for (std::string& refusal : fixed.refused)
        result.findings.push_back({"fix-refused", Severity::info, fixed.scene.workspace.character, std::move(refusal),
                                   "Fix it in the source file."});
    append(result.findings, carried);
    for (Finding& finding : result.findings) finding.vertices = std::vector<VertexSet>();
    sortBySeverity(result.findings);
    return result;
}

} // namespace rigscope
