#include "engine/inspect/check.h"

#include "engine/core/text.h"
#include "engine/inspect/checks/checks.h"
#include "engine/inspect/motion.h"

#include <algorithm>

namespace rigscope {
namespace {

using namespace checks;

/// Where many findings of one check and severity point at one cause, such as an export setting, the first speaks for
/// all.
Findings merged(const Findings& findings, std::string_view place) {
    Findings kept;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::info}) {
        const std::ptrdiff_t count = std::ranges::count(findings, severity, &Finding::severity);
        for (const Finding& finding : findings) {
            if (finding.severity != severity) continue;
            kept.push_back(finding);
            if (std::cmp_less_equal(count, mostFindingsApart)) continue;
            kept.back().message += fmt::format(" The same holds for {} more {}.", count - 1, place);
            break;
        }
    }
    return kept;
}

void runClipChecks(const Subject& subject, const Progress& progress, Findings& findings) {
    const auto forAllClips = [&](auto check) {
        Findings found;
        for (const Clip& clip : subject.model.clips) {
            if (progress.stop.stop_requested()) break;
            for (Finding& finding : check(subject, clip)) found.emplace_back(std::move(finding)).clip = clip.label();
        }
        return found;
    };
    for (const auto check : {lateFirstKey, negativeKeyTime, signFlip, droppedChannel})
        append(findings, merged(forAllClips(check), "clips"));
    for (const auto check : {restPoseFrame, stillFrames, rotationPop, loopSeam, rootMotion, footSlide})
        std::ranges::move(forAllClips(check), std::back_inserter(findings));
}

Findings finished(Findings findings, const Model& model) {
    for (Finding& finding : findings) finding.file = model.file;
    sortBySeverity(findings);
    return findings;
}

} // namespace

Subject::Subject(const Model& checked, const CheckOptions& checkOptions)
    : model(checked), options(checkOptions), height(restHeight(checked)) {
    for (const EngineProfile& engine : options.engines) namings.emplace_back(engine, model);
}

Findings checkModel(const Model& model, const CheckOptions& options, const Progress& progress) {
    const Subject subject(model, options);
    Findings findings = model.warnings;
    for (const auto check : {missingBone, socketScale, unweightedVertex, strayWeight, checks::weightSum,
                             tooManyInfluences, tooManyJoints, jointBeforeParent, extraSkins, skinMismatch,
                             jointsOutsideScene, armatureScale, bindDiffersFromRest, unevenCoverage})
        append(findings, check(subject));
    for (const auto check : {duplicateName, sidesSwapped, zeroScale, negativeScale, nonUniformScale})
        append(findings, merged(check(subject), "bones"));
    runClipChecks(subject, progress, findings);
    return finished(std::move(findings), model);
}

Findings checkClips(const Model& model, const CheckOptions& options, const Progress& progress) {
    Findings findings;
    runClipChecks(Subject(model, options), progress, findings);
    return finished(std::move(findings), model);
}

} // namespace rigscope
