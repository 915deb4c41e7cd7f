#include "app/report/junit.h"

#include "app/output.h"
#include "app/report/markup.h"

namespace rigscope {
namespace {

std::string describeAll(const Findings& findings) {
    std::string text;
    for (const Finding& finding : findings)
        text += markupText(fmt::format("{}: {}: {} {} [{}]", shownPath(finding.file).string(),
                                       toString(finding.severity), finding.message, finding.fix, finding.id)) +
                "\n";
    return text;
}

} // namespace

std::string formatJunit(std::span<const CheckedFile> files, Severity failOn) {
    std::string cases;
    int failures = 0;
    int errors = 0;
    for (const CheckedFile& checked : files) {
        Findings failing;
        Findings passing;
        for (const Finding& finding : checked.findings)
            (finding.severity >= failOn ? failing : passing).push_back(finding);
        cases += fmt::format("    <testcase classname=\"rigscope.check\" name=\"{}\">\n",
                             markupText(shownPath(checked.file).string()));
        if (!failing.empty()) {
            const bool unreadable = std::ranges::count(failing, "unreadable-file", &Finding::id) > 0;
            ++(unreadable ? errors : failures);
            cases +=
                fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", unreadable ? "error" : "failure",
                            failing[0].id, markupText(failing[0].message), describeAll(failing));
        }
        if (!passing.empty()) cases += fmt::format("      <system-out>{}</system-out>\n", describeAll(passing));
        cases += "    </testcase>\n";
    }
    const std::string totals =
        fmt::format(R"(name="rigscope check" tests="{}" failures="{}" errors="{}")", files.size(), failures, errors);
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
                       "</testsuite>\n</testsuites>\n",
                       totals, cases);
}

} // namespace rigscope
