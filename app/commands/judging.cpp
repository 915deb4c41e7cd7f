#include "app/commands/commands.h"
#include "app/output.h"

#include <algorithm>
#include <charconv>

namespace rigscope {

Result<> JudgingArguments::applyTo(Workspace& workspace, const EngineProfiles& profiles) const {
    for (const std::string& engine : engines) {
        if (const Result<EngineProfile> known = profiles.find(engine); !known) return errorOf(known);
        if (std::ranges::count(workspace.engines, engine) == 0) workspace.engines.push_back(engine);
    }
    for (const std::string& setting : thresholds) {
        const std::size_t equals = setting.find('=');
        const char* end = setting.data() + setting.size();
        float value = NAN; // Stays so if the number is out of range.
        if (equals >= setting.size() - 1 || setting.empty() ||
            std::from_chars(setting.data() + equals + 1, end, value).ptr != end)
            return fail("--threshold takes NAME=NUMBER, not '{}'", setting);
        if (Result<> known = workspace.thresholds.set(setting.substr(0, equals), value); !known) return known;
    }
    return {};
}

int JudgingArguments::exitCodeFor(const Findings& findings) const {
    return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity >= failOn; })
               ? exitFindings
               : exitDone;
}

} // namespace rigscope
