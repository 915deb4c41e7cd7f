#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

enum class Severity : std::uint8_t { info, warning, error };

[[nodiscard]] std::string_view toString(Severity severity);

/// Some vertices of one primitive of one of a model's mesh instances.
struct VertexSet {
    int instance = 0;
    int primitive = 0;
    std::vector<std::uint32_t> vertices = {};

    bool operator==(const VertexSet&) const = default;
};

/// Something that the user should know about a file. Ids are stable, and listed in docs/findings.md.
struct Finding {
    std::string id;
    Severity severity = Severity::warning;
    std::filesystem::path file = {};
    std::string message = {};
    std::string fix = {};
    std::string bone = {};
    std::string clip = {};
    std::optional<double> time = {};
    std::vector<std::string> suggestions = {}; ///< Best first.
    std::vector<VertexSet> vertices = {};
    std::string engine = {};            ///< The profile whose model gave it, if one did.
    std::optional<float> distance = {}; ///< How far that engine puts a vertex off because of it, in metres.
    bool isFixable = false;             ///< Whether an edit can remove it. Only a whole scene's check tells.

    bool operator==(const Finding&) const = default;
};

using Findings = std::vector<Finding>;

/// More findings of one kind than this have one cause, such as an export setting, and are reported as one.
constexpr std::size_t mostFindingsApart = 4;

/// Adds those of `more` that `findings` does not hold yet.
void append(Findings& findings, const Findings& more);

/// Keeps the first of equal findings. For joining many lists, where append() would take quadratic time.
void dropRepeats(Findings& findings);

/// Errors first; otherwise the order is kept.
void sortBySeverity(Findings& findings);

} // namespace rigscope
