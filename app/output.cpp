#include "app/output.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

#include <algorithm>

namespace rigscope {

void printText(std::string_view line) {
    fmt::print("{}\n", printable(line));
}

void printJson(const Json& object) {
    Json whole = {{"schema", 1}};
    whole.update(object);
    fmt::print("{}", formatJson(whole));
}

int finishOutput(int exitCode) {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return exitCode;
    return reportError({"standard output cannot be written: " + std::generic_category().message(errno)});
}

int reportError(const Error& error) {
    fmt::print(stderr, "rigscope: {}\n", printable(Error{error.cause, shownPath(error.file)}.message()));
    return exitFailed;
}

void reportWarnings(const Findings& warnings) {
    for (const Finding& warning : warnings)
        fmt::print(stderr, "rigscope: {}\n",
                   printable(fmt::format("{}: {}: {} [{}]", warning.severity == Severity::info ? "note" : "warning",
                                         shownPath(warning.file).string(), warning.message, warning.id)));
}

void printFindings(const Findings& findings) {
    for (const Finding& finding : findings) {
        printLine("{}: {}: {} [{}]", shownPath(finding.file).string(), toString(finding.severity), finding.message,
                  finding.id);
        if (!finding.fix.empty()) printLine("    {}{}", finding.fix, finding.isFixable ? " [fixable]" : "");
    }
}

std::string tally(const Findings& findings) {
    const auto count = [&](Severity severity) { return std::ranges::count(findings, severity, &Finding::severity); };
    return fmt::format("{}, {}, {}", counted(count(Severity::error), "error"),
                       counted(count(Severity::warning), "warning"), counted(count(Severity::info), "note"));
}

std::filesystem::path shownPath(const std::filesystem::path& file) {
    const std::filesystem::path here = absolutePath(".");
    return liesIn(file, here) ? file.lexically_relative(here) : file;
}

Json pathsJson(std::span<const std::filesystem::path> files) {
    Json list = Json::array();
    for (const std::filesystem::path& file : files) list.push_back(file.string());
    return list;
}

Json findingsJson(Findings findings) {
    for (Finding& finding : findings) finding.file = shownPath(finding.file);
    return toJson(findings);
}

} // namespace rigscope
