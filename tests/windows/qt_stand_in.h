#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

/// Just enough of Qt Test to run the engine's suites where Qt cannot be had.

class QString : public std::string {
public:
    using std::string::string;
    QString(std::string text) : std::string(std::move(text)) {} // NOLINT(google-explicit-constructor)

    static QString number(double value) { return fmt::to_string(value); }
    /// For a failure's message, it is enough that the value stands somewhere.
    [[nodiscard]] QString arg(const auto& value) const { return fmt::format("{} [{}]", toStdString(), value); }
    [[nodiscard]] std::string toStdString() const { return *this; }
};

class QTemporaryDir {
public:
    QTemporaryDir() { create_directories(path_); }
    QTemporaryDir(const QTemporaryDir&) = delete;
    QTemporaryDir& operator=(const QTemporaryDir&) = delete;
    ~QTemporaryDir() {
        std::error_code ignored;
        remove_all(path_, ignored);
    }

    [[nodiscard]] QString path() const { return path_.string(); }

private:
    // Every test with files runs in a folder whose name is in no one 8-bit code page.
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  (std::filesystem::path(u8"Zoë 走る ") += std::to_string(std::random_device()()));
};

class QObject;

namespace QTest { // NOLINT(readability-identifier-naming)

using Slots = std::vector<std::pair<const char*, void (*)(QObject&)>>;

inline int failures = 0;

inline bool verify(bool holds, const char* what, const char* file, int line) {
    if (!holds) fmt::print("FAIL {}:{}: {}\n", file, line, what);
    failures += holds ? 0 : 1;
    return holds;
}

/// Floats are as close as Qt wants them.
template <typename A, typename B>
bool areEqual(const A& a, const B& b) {
    if constexpr (std::is_floating_point_v<A> && std::is_same_v<A, B>)
        return a == b || std::abs(a - b) <= (sizeof(A) == 4 ? 1e-5 : 1e-12) * (b == 0 ? 1 : std::abs(b));
    else if constexpr (std::is_integral_v<A> && std::is_integral_v<B>)
        return static_cast<long long>(a) == static_cast<long long>(b);
    else
        return a == b;
}

} // namespace QTest

class QObject {
public:
    QObject() = default;
    QObject(const QObject&) = delete;
    QObject& operator=(const QObject&) = delete;
    virtual ~QObject() = default;

    [[nodiscard]] virtual QTest::Slots testSlots() const = 0;
};

namespace QTest { // NOLINT(readability-identifier-naming)

inline int qExec(QObject* suite, int /*argc*/ = 0, char** /*argv*/ = nullptr) {
    const Slots all = suite->testSlots();
    for (const auto& [name, run] : all) {
        fmt::print("RUN  {}\n", name);
        std::fflush(stdout);
        run(*suite);
    }
    return all.empty() ? 1 : failures;
}

} // namespace QTest

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
#define Q_OBJECT QTest::Slots testSlots() const override;
#define slots
#define qPrintable(text) QString(text).c_str()
#define qFatal(...) (std::printf(__VA_ARGS__), std::exit(1))
#define QVERIFY2(holds, what)                                                                                          \
    do {                                                                                                               \
        if (!QTest::verify(static_cast<bool>(holds), what, __FILE__, __LINE__)) return;                                \
    } while (false)
#define QVERIFY(holds) QVERIFY2(holds, #holds)
#define QCOMPARE(actual, expected) QVERIFY2(QTest::areEqual(actual, expected), #actual " is not " #expected)
#define QVERIFY_THROWS_EXCEPTION(Type, ...)                                                                            \
    try {                                                                                                              \
        __VA_ARGS__;                                                                                                   \
        QVERIFY2(false, "nothing was thrown");                                                                         \
    } catch (const Type&) {                                                                                            \
    }
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
