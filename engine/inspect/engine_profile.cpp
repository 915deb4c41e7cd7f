#include "engine/inspect/engine_profile.h"

#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/core/name_suggestions.h"
#include "engine/core/system.h"
#include "engine/core/text.h"
#include "engine/inspect/embedded.h"
#include "engine/inspect/engines/behaviour.h"
#include "engine/inspect/engines/naming.h"

#include <fmt/ranges.h>

#include <set>

namespace fs = std::filesystem;

namespace rigscope {

namespace {

template <typename Number>
std::optional<Number> positive(const Json& json, const char* key, int most = 1'000'000) {
    if (!json.contains(key)) return {};
    const Json& value = json[key];
    if (!value.is_number() || value < 1 || value > most)
        throw std::invalid_argument(fmt::format("\"{}\" must be a number from 1 to {}", key, most));
    return value.get<Number>();
}

/// `names` are in the order of the enum. The first is the default.
template <typename Enum>
Enum choice(const Json& json, const std::string& key, std::initializer_list<std::string_view> names) {
    const auto* found = std::ranges::find(names, json.value(key, std::string(*names.begin())));
    if (found == names.end())
        throw std::invalid_argument(fmt::format("\"{}\" must be one of {}", key, fmt::join(std::span(names), ", ")));
    return static_cast<Enum>(found - names.begin());
}

/// A misspelled key would silently turn a limit off.
void refuseUnknownKeys(const Json& json, std::initializer_list<std::string_view> known) {
    if (!json.is_object()) throw std::invalid_argument("an object is expected");
    for (auto item = json.begin(); item != json.end(); ++item)
        if (std::ranges::count(known, item.key()) == 0)
            throw std::invalid_argument(
                fmt::format("\"{}\" is none of {}", item.key(), fmt::join(std::span(known), ", ")));
}

NameRules nameRulesFrom(const Json& json) {
    refuseUnknownKeys(json, {"max_bytes", "drop", "replace", "first_duplicate_number", "separator", "unnamed", "claims",
                             "joints_only"});
    return {positive<std::size_t>(json, "max_bytes").value_or(0),
            json.value("drop", ""),
            json.value("replace", std::map<std::string, std::string>()),
            positive<int>(json, "first_duplicate_number"),
            json.value("separator", "_"),
            json.value("unnamed", ""),
            choice<NameClaims>(json, "claims", {"file-order", "scene-order", "nodes-first", "siblings"}),
            json.value("joints_only", false)};
}

std::map<std::string, ExtensionFault> extensionFaultsFrom(const Json& json) {
    std::map<std::string, ExtensionFault> faults;
    for (const auto& entry : json.get<std::map<std::string, std::string>>())
        faults[entry.first] = choice<ExtensionFault>(json, entry.first, {"refused", "crashes", "needs-decoder"});
    return faults;
}

std::vector<std::string> formatsFrom(const Json& json) {
    std::vector<std::string> formats = json;
    for (std::string& format : formats) format = (format.starts_with('.') ? "" : ".") + lowerCase(format);
    return formats;
}

std::vector<std::string> behavioursFrom(const Json& profile) {
    const auto names = profile.value("behaviours", std::vector<std::string>());
    for (const auto& [name, field] : {std::pair("keeps-first-weight-sets", "max_influences"),
                                      {"keeps-last-weight-set", "max_influences"},
                                      {"bakes-poses", "bakes_curves_at"}})
        if (std::ranges::count(names, name) > 0 && !profile.contains(field))
            throw std::invalid_argument(fmt::format(R"(the behaviour "{}" needs "{}")", name, field));
    std::vector<std::string> known;
    for (const engines::BehaviourInfo& info : engines::allBehaviours())
        if (!info.name.empty()) known.emplace_back(info.name);
    for (const std::string& name : names)
        if (std::ranges::count(known, name) == 0)
            throw std::invalid_argument(fmt::format("there is no behaviour \"{}\". The nearest: {}", name,
                                                    quotedList(NameSuggester(known).nearest(name))));
    return names;
}

EngineProfile profileFrom(const Json& json, const fs::path& file) {
    refuseUnknownKeys(json, {"name",
                             "title",
                             "version",
                             "sources",
                             "notes",
                             "max_joints",
                             "advised_joints",
                             "max_influences",
                             "binds_by",
                             "parents_first",
                             "first_skin_only",
                             "plays_morphs",
                             "plays_node_channels",
                             "bakes_curves_at",
                             "names",
                             "node_names",
                             "basis",
                             "formats",
                             "extensions",
                             "behaviours",
                             "max_morph_targets",
                             "max_triangles"});
    const std::string name = json.value("name", file.stem().string());
    return {.name = name,
            .title = json.value("title", name),
            .version = json.value("version", ""),
            .notes = json.value("notes", ""),
            .maxJoints = positive<int>(json, "max_joints"),
            .advisedJoints = positive<int>(json, "advised_joints"),
            .maxInfluences = positive<int>(json, "max_influences"),
            .bindsBy = choice<BindsBy>(json, "binds_by", {"name", "index", "path"}),
            .parentsFirst = json.value("parents_first", false),
            .firstSkinOnly = json.value("first_skin_only", false),
            .playsMorphs = json.value("plays_morphs", true),
            .playsNodeChannels = json.value("plays_node_channels", true),
            .bakesCurvesAt = positive<double>(json, "bakes_curves_at"),
            .names = nameRulesFrom(json.value("names", Json::object())),
            .nodeNames = json.contains("node_names") ? std::optional(nameRulesFrom(json["node_names"])) : std::nullopt,
            .basis = choice<Basis>(json, "basis", {"docs", "source", "tested"}),
            .formats = formatsFrom(json.value("formats", Json::array())),
            .extensions = extensionFaultsFrom(json.value("extensions", Json::object())),
            .behaviours = behavioursFrom(json),
            .maxMorphTargets = positive<int>(json, "max_morph_targets"),
            .maxTriangles = positive<int>(json, "max_triangles", INT_MAX)};
}

} // namespace

std::string_view toString(Basis basis) {
    if (basis == Basis::docs) return "docs";
    return basis == Basis::source ? "source" : "tested";
}

std::string EngineProfile::spell(std::string_view bone) const {
    return engines::spellBy(names, bone);
}

std::vector<std::string> EngineProfile::spellAll(const Skeleton& skeleton) const {
    EngineProfile allAsBones = *this;
    allAsBones.nodeNames.reset();
    allAsBones.names.isJointsOnly = false;
    return engines::Naming(allAsBones, {.skeleton = skeleton}).names;
}

Result<EngineProfile> readEngineProfile(const fs::path& file) {
    const Result<Json> json = readJsonFile(file);
    if (!json) return errorOf(json);
    try {
        return profileFrom(*json, file);
    } catch (const Json::exception& error) {
        return failIn(file, "this is not an engine profile: {}", describe(error));
    } catch (const std::invalid_argument& error) {
        return failIn(file, "this is not an engine profile: {}", error.what());
    }
}

EngineProfiles::EngineProfiles(const fs::path& userFolder) {
    for (const EmbeddedFile& file : embeddedEngineProfiles())
        profiles_.push_back(profileFrom(Json::parse(file.bytes), utf8Path(file.name)));
    std::ranges::sort(profiles_, {}, &EngineProfile::name);
    std::set<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(userFolder, error); !error && entry != fs::end(entry); entry.increment(error))
        if (extensionOf(entry->path()) == ".json") files.insert(entry->path());
    for (const fs::path& file : files) {
        Result<EngineProfile> profile = readEngineProfile(file);
        if (!profile) {
            errors_.push_back(profile.error());
            continue;
        }
        std::erase_if(profiles_, [&](const EngineProfile& other) { return other.name == profile->name; });
        profiles_.push_back(std::move(*profile));
    }
}

Result<EngineProfile> EngineProfiles::find(std::string_view name) const {
    if (extensionOf(utf8Path(name)) == ".json") return readEngineProfile(utf8Path(name));
    for (const Error& error : errors_)
        if (error.file.stem() == utf8Path(name)) return tl::unexpected(error);
    std::vector<std::string> known;
    for (const EngineProfile& profile : profiles_) {
        if (lowerCase(profile.name) == lowerCase(name) || lowerCase(profile.title) == lowerCase(name)) return profile;
        known.push_back(profile.name);
    }
    return fail("there is no engine profile '{}'. There are: {}", name, fmt::join(known, ", "));
}

fs::path userProfileFolder() {
    return configFolder() / "rigscope" / "engines";
}

} // namespace rigscope
