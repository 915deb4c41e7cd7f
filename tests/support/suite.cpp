#include "tests/support/suite.h"

#include "engine/core/files.h"

namespace rigscope::test {
namespace {

std::map<std::string, std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

/// std::max would drop a NaN, and so would the search for a worst gap.
double orInfinite(double distance) {
    return std::isnan(distance) ? INFINITY : distance;
}

} // namespace

Suite::Suite(const char* name, std::function<std::unique_ptr<QObject>()> make) {
    suites().emplace(name, std::move(make));
}

int Suite::run(int argc, char** argv) {
    if (argc < 2)
        return std::ranges::count_if(suites(),
                                     [](const auto& suite) { return QTest::qExec(suite.second().get()) != 0; }) > 0
                   ? 1
                   : 0;
    if (!suites().contains(argv[1])) qFatal("There is no suite %s", argv[1]);
    return QTest::qExec(suites().at(argv[1])().get(), argc - 1, argv + 1);
}

std::filesystem::path Folder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path() / name;
    create_directories(file.parent_path());
    must(writeFileAtomically(file, bytes));
    return file;
}

Findings withId(const Findings& findings, std::string_view id) {
    Findings found;
    std::ranges::copy_if(findings, std::back_inserter(found), [&](const Finding& finding) { return finding.id == id; });
    return found;
}

double gap(double a, double b) {
    return orInfinite(std::abs(a - b));
}
double gap(const glm::vec3& a, const glm::vec3& b) {
    return orInfinite(glm::distance(a, b));
}
double gap(const glm::quat& a, const glm::quat& b) {
    return orInfinite(std::min(glm::length(a - b), glm::length(a + b)));
}

double gap(const glm::mat4& a, const glm::mat4& b) {
    return orInfinite(glm::distance(a[0], b[0]) + glm::distance(a[1], b[1]) + glm::distance(a[2], b[2]) +
                      glm::distance(a[3], b[3]));
}

} // namespace rigscope::test
