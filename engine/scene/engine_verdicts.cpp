#include "engine/scene/engine_verdicts.h"

#include "engine/core/files.h"
#include "engine/core/parallel.h"

#include <algorithm>

namespace rigscope {

std::string_view describe(Basis basis) {
    if (basis == Basis::tested) return "tested";
    return basis == Basis::source ? "from its source" : "from its docs";
}

std::string engineAsChosen(const Workspace& workspace, const EngineProfiles& profiles, const std::string& name) {
    for (const std::string& chosen : workspace.engines) {
        if (extensionOf(utf8Path(chosen)) != ".json") continue;
        if (const Result<EngineProfile> engine = profiles.find(chosen); engine && engine->name == name) return chosen;
    }
    return name;
}

std::vector<EngineProfile> enginesOf(const Workspace& workspace, const EngineProfiles& profiles) {
    std::vector<EngineProfile> engines;
    for (const std::string& name : workspace.engines)
        if (Result<EngineProfile> engine = profiles.find(name)) engines.push_back(std::move(*engine));
    return engines;
}

bool attachOnlyToJoints(std::span<const EngineProfile> engines) {
    return std::ranges::any_of(engines, [](const EngineProfile& engine) { return engine.names.isJointsOnly; });
}

engines::Delivery deliveryOf(const Character& character, int clip) {
    const ClipEntry& entry = character.entries[clip];
    const ClipSource& source = character.sources[entry.source];
    const bool isExported = entry.source == 0 || source.retargeter || character.model != character.authoredModel ||
                            entry.isSubclip() || !character.clips[clip].sharesCurvesWith(*entry.input);
    if (isExported) return {character.clips[clip]};
    return {character.clips[clip], {{source.model, character.authored(clip)}}};
}

std::vector<EngineVerdict> judgeInEngines(const Character& character, std::span<const EngineProfile> profiles,
                                          const Progress& progress) {
    const bool isAllGltf = std::ranges::all_of(character.sources, [&](const ClipSource& source) {
        return !source.model || source.retargeter || character.model->isRepacked || source.model->source.isGltf();
    });
    const auto clips = static_cast<std::size_t>(character.clips.size());
    std::vector<EngineVerdict> verdicts;
    for (const EngineProfile& engine : profiles)
        verdicts.push_back({engine, isAllGltf ? engine.basis : std::min(engine.basis, Basis::source),
                            std::vector<engines::ClipVerdict>(clips)});
    std::vector<std::unique_ptr<const engines::EngineModel>> models(profiles.size());
    parallelFor(profiles.size(), [&](std::size_t engine) {
        models[engine] = std::make_unique<const engines::EngineModel>(profiles[engine], character.model);
        if (clips == 0) verdicts[engine].atRest = judgeAtRest(*models[engine]);
    });
    parallelFor(profiles.size() * clips, [&](std::size_t job) {
        if (progress.stop.stop_requested()) return;
        const std::size_t clip = job % clips;
        verdicts[job / clips].clips[clip] = judge(*models[job / clips], deliveryOf(character, static_cast<int>(clip)));
    });
    return verdicts;
}

} // namespace rigscope
