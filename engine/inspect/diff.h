#pragma once

#include "engine/anim/name_matching.h"
#include "engine/inspect/engine_profile.h"
#include "engine/inspect/thresholds.h"
#include "engine/model/model.h"

#include <string>
#include <vector>

namespace rigscope {

enum class JointOrder : std::uint8_t { same, mirrored, scrambled };

enum class JointState : std::uint8_t {
    same,
    swapped,   ///< The other list has its left/right twin at this index.
    moved,     ///< The other list has it at another index.
    unmatched, ///< Missing from the other file: "missing" for the character's joints, "extra" for the other's.
    ambiguous,
};

struct JointEntry {
    int node = noNode;
    std::string name = {};
    int partner = -1; ///< Its index in the other list.
    JointState state = JointState::unmatched;
    bool reparented = false;
};

/// Added if it has no `before`; removed if it has no `after`.
struct ClipChange {
    std::string name;
    std::optional<double> before = {};
    std::optional<double> after = {};
};

struct DiffOptions {
    int skin = 0; ///< The character's. The other file's is its first.
    BoneMap boneMap = {};
    std::vector<EngineProfile> engines = {}; ///< Raise the severity of what breaks them.
    Thresholds thresholds = {};
};

struct RigDiff {
    std::vector<JointEntry> characterJoints = {};
    std::vector<JointEntry> otherJoints = {};
    JointOrder order = JointOrder::same;
    std::vector<int> misdriven = {}; ///< The indices at which binding by index drives the wrong joint.

    /// Whether the other file's clips drive the right bones in an engine that binds that way.
    bool okByIndex = true;
    bool okByName = true;
    bool okByPath = true;

    std::string verdict = {}; ///< One sentence.
    Findings findings = {};
    std::vector<ClipChange> clipChanges = {};

    /// For each of the character's joints, the other file's index for it, or -1.
    [[nodiscard]] std::vector<int> remap() const;
};

[[nodiscard]] std::string_view toString(JointOrder order);

/// Whether it is one of the differences that distort a pose even where the names bind.
[[nodiscard]] bool bendsPose(const Finding& finding);

[[nodiscard]] RigDiff diffRigs(const Model& character, const Model& other, const DiffOptions& options = {});

} // namespace rigscope
