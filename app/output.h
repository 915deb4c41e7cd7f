#pragma once

#include "engine/core/finding.h"
#include "engine/core/json.h"
#include "engine/core/result.h"

#include <string>

/// What the commands print as text or JSON. Text from files cannot steer a terminal.
namespace rigscope {

constexpr int exitDone = 0;
constexpr int exitFindings = 1;
constexpr int exitFailed = 2;

void printText(std::string_view line);

template <typename... Args>
void printLine(fmt::format_string<Args...> format, Args&&... args) {
    printText(fmt::format(format, std::forward<Args>(args)...));
}

/// Adds the schema number.
void printJson(const Json& object);

/// Returns `exitCode`, or exitFailed if what was printed did not all reach standard output.
[[nodiscard]] int finishOutput(int exitCode);

/// To standard error. Returns exitFailed.
int reportError(const Error& error);
void reportWarnings(const Findings& warnings);

void printFindings(const Findings& findings);

/// "1 error, 2 warnings, 0 notes".
[[nodiscard]] std::string tally(const Findings& findings);

/// Relative if it lies under the current folder.
[[nodiscard]] std::filesystem::path shownPath(const std::filesystem::path& file);
[[nodiscard]] Json findingsJson(Findings findings);

[[nodiscard]] Json pathsJson(std::span<const std::filesystem::path> files);

} // namespace rigscope
