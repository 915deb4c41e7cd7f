#include "engine/core/finding.h"

#include <algorithm>

namespace rigscope {

std::string_view toString(Severity severity) {
    switch (severity) {
    case Severity::info: return "info";
    case Severity::warning: return "warning";
    case Severity::error: break;
    }
    return "error";
}

void append(Findings& findings, const Findings& more) {
    for (const Finding& finding : more)
        if (std::ranges::find(findings, finding) == findings.end()) findings.push_back(finding);
}

void sortBySeverity(Findings& findings) {
    std::ranges::stable_sort(findings, std::greater{}, &Finding::severity);
}

} // namespace rigscope
