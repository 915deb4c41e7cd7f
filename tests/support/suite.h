#pragma once

#include "engine/anim/transform.h"
#include "engine/core/files.h"
#include "engine/core/finding.h"
#include "engine/core/result.h"

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>

namespace rigscope::test {

/// A static one of these makes a test class part of its program, under the name that CMake gives its file.
class Suite {
public:
    Suite(const char* name, std::function<std::unique_ptr<QObject>()> make);

    /// Runs the suite named by the first argument, or all. Further arguments go to Qt Test.
    static int run(int argc, char** argv);
};

template <typename Tests>
Suite suiteOf(const char* name) {
    return {name, [] { return std::make_unique<Tests>(); }};
}

/// A folder that lasts as long as this does.
class Folder {
public:
    [[nodiscard]] std::filesystem::path path() const { return utf8Path(folder_.path().toStdString()); }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }

    /// Returns the file's path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
};

/// The value; with none, the test ends with the reason.
template <typename T>
T must(Result<T> result) {
    if (!result) qFatal("%s", result.error().message().c_str());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <typename T>
T must(std::optional<T> maybe) {
    if (!maybe) throw std::bad_optional_access();
    return std::move(*maybe);
}

/// The error's message, or "no error".
template <typename T>
std::string failure(const Result<T>& result) {
    return result ? "no error" : result.error().message();
}

[[nodiscard]] Findings withId(const Findings& findings, std::string_view id);

[[nodiscard]] double gap(double a, double b);
[[nodiscard]] double gap(const glm::vec3& a, const glm::vec3& b);
[[nodiscard]] double gap(const glm::quat& a, const glm::quat& b); ///< Either sign is the same rotation.
[[nodiscard]] double gap(const glm::mat4& a, const glm::mat4& b);

} // namespace rigscope::test

#define CHECK_WITHIN(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const double distance = ::rigscope::test::gap(actual, expected);                                               \
        QVERIFY2(distance <= (tolerance), qPrintable(QString("%1 is off by %2").arg(#actual).arg(distance)));          \
    } while (false)

#define CHECK_NEAR(actual, expected) CHECK_WITHIN(actual, expected, 1e-5)

#define CHECK_CONTAINS(text, part)                                                                                     \
    do {                                                                                                               \
        const std::string whole{std::string_view(text)};                                                               \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                                                \
    } while (false)
