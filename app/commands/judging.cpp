#include "app/commands/commands.h"
#include "app/output.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace rigscope {

namespace {

Result<> setBudget(Budget& budget, const std::string& setting) {
    std::vector<std::string_view> names;
    for (const BudgetField& field : budgetFields()) {
        names.push_back(field.name);
        if (!setting.starts_with(std::string(field.name) + "=")) continue;
        const char* end = setting.data() + setting.size();
        const auto [last, error] = std::from_chars(setting.data() + field.name.size() + 1, end, budget.*field.value);
        if (last == end && error == std::errc() && budget.*field.value >= 0) return {};
        return fail("the budget '{}' must be a whole number from 0 up", field.name);
    }
    return fail("--budget takes NAME=NUMBER, not '{}'. The names are: {}", setting, fmt::join(names, ", "));
}

} // namespace

Result<> JudgingArguments::applyTo(Workspace& workspace, const EngineProfiles& profiles) const {
    for (const std::string& engine : engines) {
        if (const Result<EngineProfile> known = profiles.find(engine); !known) return errorOf(known);
        if (std::ranges::count(workspace.engines, engine) == 0) workspace.engines.push_back(engine);
    }
    for (const std::string& setting : budgets)
        if (Result<> known = setBudget(workspace.budget, setting); !known) return known;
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
