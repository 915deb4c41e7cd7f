#pragma once

#include "engine/anim/skeleton.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rigscope {

enum class BindsBy : std::uint8_t { name, index, path };

/// How an engine rewrites bone names on import.
struct NameRules {
    std::size_t maxBytes = 0; ///< 0 for no limit.
    std::string drop = {};
    std::map<std::string, std::string> replace = {};
    std::optional<int> firstDuplicateNumber = {}; ///< The second bone of a name gets "_" and this number.
};

/// A game engine's limits, read from a data file. What is not known sets no limit.
struct EngineProfile {
    std::string name;
    std::string title = {};
    std::string version = {};
    std::string notes = {};
    std::optional<int> maxJoints = {};
    std::optional<int> advisedJoints = {};
    std::optional<int> maxInfluences = {};
    BindsBy bindsBy = BindsBy::name;
    bool parentsFirst = false;
    bool firstSkinOnly = false;
    bool playsMorphs = true;
    bool playsNodeChannels = true;
    std::optional<double> bakesCurvesAt = {};
    NameRules names = {};

    /// One name as the engine spells it, before duplicates are told apart.
    [[nodiscard]] std::string spell(std::string_view bone) const;

    /// Every node's name as the engine ends up with it.
    [[nodiscard]] std::vector<std::string> spellAll(const Skeleton& skeleton) const;
};

[[nodiscard]] Result<EngineProfile> readEngineProfile(const std::filesystem::path& file);

/// The built-in profiles, and the user's own from a folder of JSON files, which replace those of the same name.
class EngineProfiles {
public:
    explicit EngineProfiles(const std::filesystem::path& userFolder = {});

    [[nodiscard]] const std::vector<EngineProfile>& all() const { return profiles_; }

    /// The user's files that could not be read.
    [[nodiscard]] const std::vector<Error>& errors() const { return errors_; }

    /// By name, or by the path of a .json file.
    [[nodiscard]] Result<EngineProfile> find(std::string_view name) const;

private:
    std::vector<EngineProfile> profiles_;
    std::vector<Error> errors_;
};

/// $XDG_CONFIG_HOME/rigscope/engines, or the same under ~/.config.
[[nodiscard]] std::filesystem::path userProfileFolder();

} // namespace rigscope
