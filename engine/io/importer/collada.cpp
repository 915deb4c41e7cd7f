#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/io/draft/space.h"
#include "engine/io/importer/assimp_parts.h"
#include "engine/io/importer/jobs.h"

#include <pugixml.hpp>

#include <charconv>
#include <sstream>

namespace rigscope {
namespace {

/// What Assimp passes over or gets wrong, read from the XML itself.
class ColladaScan : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& element) override { // NOLINT(readability-identifier-naming)
        const std::string_view tag = element.name();
        const auto count = element.attribute("count").as_ullong();
        if (count > 4 * limits::arrayElements)
            refuse("it claims {} numbers in one array, over the limit of {}", count, 4 * limits::arrayElements);
        if (tag.ends_with("_array") && count > std::string_view(element.text().get()).size())
            refuse("the array '{}' claims {} values, more than it holds", element.attribute("id").value(), count);
        if (tag == "node") noteNode(element);
        // It is optional, and without it Assimp multiplies the mesh by zero.
        if (tag == "skin" && !element.child("bind_shape_matrix"))
            element.prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
        if (tag == "animation_clip") hasClips = true;
        if (tag == "Name_array" || tag == "IDREF_array") noteNames(element);
        return true;
    }

    /// The joints as the skins list them, then the other nodes that are marked as joints.
    SceneHints hints() && {
        for (const std::string& name : listed_) {
            const auto id = idOfSid_.find(name);
            hints_.joints.push_back(id == idOfSid_.end() ? name : id->second);
        }
        hints_.joints.insert(hints_.joints.end(), marked_.begin(), marked_.end());
        return std::move(hints_);
    }

    bool hasClips = false;
    std::set<std::string> interpolations;

private:
    /// Assimp binds channels and bones by name, so it is given unique ids for names, and the real ones are put back.
    void noteNode(pugi::xml_node node) {
        if (hints_.displayNames.size() >= limits::nodes)
            refuse("it has more than the limit of {} nodes", limits::nodes);
        const std::string sid = node.attribute("sid").value();
        std::string id = node.attribute("id").value();
        std::string name = node.attribute("name").value();
        if (name.empty()) name = id.empty() ? sid : id;
        if (id.empty()) {
            id = sid.empty() ? fmt::format("rigscope-node-{}", hints_.displayNames.size()) : sid;
            node.remove_attribute("id");
            node.append_attribute("id") = id.c_str();
        }
        hints_.displayNames.try_emplace(id, name);
        if (!sid.empty()) idOfSid_.try_emplace(sid, id);
        if (std::string_view(node.attribute("type").value()) == "JOINT") marked_.push_back(id);
    }

    void noteNames(const pugi::xml_node& array) {
        const std::string_view owner = array.parent().parent().name();
        std::istringstream words(array.text().get());
        for (std::string word; words >> word;) {
            if (owner == "skin") listed_.push_back(word);
            if (owner == "animation") interpolations.insert(word);
        }
    }

    SceneHints hints_{.dropRoot = true};
    std::map<std::string, std::string> idOfSid_;
    std::vector<std::string> listed_;
    std::vector<std::string> marked_;
};

SourceInfo colladaSource(const pugi::xml_node& root) {
    const pugi::xml_node asset = root.child("asset");
    std::string meter = asset.child("unit").attribute("meter").as_string("1");
    std::ranges::replace(meter, ',', '.');
    double unit = 0;
    std::from_chars(meter.data() + std::min(meter.find_first_not_of(" +"), meter.size()), meter.data() + meter.size(),
                    unit);
    if (!std::isfinite(unit) || unit <= 0) refuse("its unit, '{}' metres, is not a positive number", meter);
    const std::string_view up = asset.child_value("up_axis");
    const std::size_t letter = up.find_first_of("XYZ");
    return {"Collada",
            root.attribute("version").value(),
            asset.child("contributor").child_value("authoring_tool"),
            unit,
            {'+', letter == std::string_view::npos ? 'Y' : up[letter]}};
}

/// With no clips declared, a file's animations play together. Assimp joins only those of equal length.
void joinClips(Draft& draft, const std::string& name) {
    std::set<std::pair<int, Property>> animated;
    for (const DraftClip& clip : draft.clips)
        for (const DraftChannel& channel : clip.channels)
            if (!animated.emplace(channel.node, channel.property).second) return;
    if (draft.clips.empty()) return;
    DraftClip joined{name};
    for (DraftClip& clip : draft.clips) std::ranges::move(clip.channels, std::back_inserter(joined.channels));
    draft.clips = {std::move(joined)};
}

/// The document as Assimp should see it: UTF-8, and with nothing left to the defaults that it gets wrong.
std::string scanCollada(std::string text, ColladaScan& scan, SourceInfo& source) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer_inplace(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        refuse("the file is cut short or its XML is damaged, at byte {}: {}", parsed.offset, parsed.description());
    document.traverse(scan);
    source = colladaSource(document.child("COLLADA"));
    std::ostringstream out;
    document.save(out, "", pugi::format_raw);
    return std::move(out).str();
}

} // namespace

Draft importCollada(SceneRequest request) {
    Draft draft;
    ColladaScan scan;
    request.bytes = scanCollada(decodeText(request.bytes), scan, draft.source);
    const bool hasClips = scan.hasClips;
    if (scan.interpolations.contains("BEZIER") || scan.interpolations.contains("HERMITE") ||
        scan.interpolations.contains("STEP"))
        draft.warnings.push_back({"collada-interpolation", Severity::warning,
                                  "Some keys are curved or stepped. They are shown joined by straight lines, so poses "
                                  "between keys may differ.",
                                  "Export with the animation sampled at every frame, or as glTF 2.0 or FBX."});
    convertScene(readWithAssimp(request, draft), std::move(scan).hints(), draft);
    if (!hasClips) joinClips(draft, std::filesystem::path(request.file).stem().string());

    const glm::dmat3 fromXUp(0, 1, 0, -1, 0, 0, 0, 0, 1);
    const std::map<std::string, glm::dmat3> axes = {{"+X", fromXUp}, {"+Y", glm::dmat3(1)}, {"+Z", fromZUp}};
    convertSpace(draft, axes.at(draft.source.upAxis));
    return draft;
}

} // namespace rigscope
