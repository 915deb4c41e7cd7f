#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/io/draft/space.h"
#include "engine/io/importer/assimp_parts.h"
#include "engine/io/importer/collada/clips.h"
#include "engine/io/importer/jobs.h"

#include <pugixml.hpp>

#include <sstream>

namespace rigscope {
namespace {

/// What Assimp passes over or gets wrong, read from the XML itself.
class ColladaScan : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& element) override { // NOLINT(readability-identifier-naming)
        const std::string_view tag = element.name();
        const auto count = element.attribute("count").as_ullong();
        checkArrayLength(count);
        if (tag.ends_with("_array") && count > std::string_view(element.text().get()).size())
            refuse("the array '{}' claims {} values, more than it holds", element.attribute("id").value(), count);
        if (tag == "node") noteNode(element);
        // It is optional, and without it Assimp multiplies the mesh by zero.
        if (tag == "skin" && !element.child("bind_shape_matrix"))
            element.prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
        if ((tag == "Name_array" || tag == "IDREF_array") &&
            std::string_view(element.parent().parent().name()) == "skin")
            std::ranges::copy(collada::wordsOf(element), std::back_inserter(listed_));
        return true;
    }

    /// The joints as the skins list them, then the other nodes that are marked as joints.
    SceneHints hints() && {
        for (const std::string_view name : listed_) {
            const auto id = idOfSid_.find(name);
            hints_.joints.push_back(id == idOfSid_.end() ? std::string(name) : id->second);
        }
        hints_.joints.insert(hints_.joints.end(), marked_.begin(), marked_.end());
        return std::move(hints_);
    }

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

    SceneHints hints_{.dropRoot = true};
    std::map<std::string, std::string, std::less<>> idOfSid_;
    std::vector<std::string_view> listed_;
    std::vector<std::string> marked_;
};

SourceInfo colladaSource(const pugi::xml_node& root) {
    const pugi::xml_node asset = root.child("asset");
    const std::string_view meter = asset.child("unit").attribute("meter").as_string("1");
    const double unit = collada::numberOf(meter);
    if (unit <= 0) refuse("its unit, '{}' metres, is not a positive number", meter);
    const std::string_view up = asset.child_value("up_axis");
    const std::size_t letter = up.find_first_of("XYZ");
    return {"Collada",
            root.attribute("version").value(),
            asset.child("contributor").child_value("authoring_tool"),
            unit,
            {'+', letter == std::string_view::npos ? 'Y' : up[letter]}};
}

/// The document as Assimp should see it: UTF-8, and without the animations, which are read apart.
std::string textForAssimp(const pugi::xml_node& root, bool isVersion15) {
    std::ostringstream out;
    out << "<COLLADA version='" << (isVersion15 ? "1.5.0" : "1.4.1") << "'>";
    for (const pugi::xml_node library : root.children())
        if (!std::string_view(library.name()).starts_with("library_animation"))
            library.print(out, "", pugi::format_raw);
    out << "</COLLADA>";
    return std::move(out).str();
}

} // namespace

Draft importCollada(SceneRequest request) {
    std::string text = decodeText(request.bytes);
    pugi::xml_document document;
    // Assimp takes a number after a blank for none.
    const pugi::xml_parse_result parsed = document.load_buffer_inplace(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!parsed)
        refuse("the file is cut short or its XML is damaged, at byte {}: {}", parsed.offset, parsed.description());
    ColladaScan scan;
    document.traverse(scan);
    const pugi::xml_node root = document.child("COLLADA");
    Draft draft{colladaSource(root)};
    const collada::Index index(root);
    const collada::Morphs morphs(root, index);
    request.bytes = textForAssimp(root, draft.source.version.starts_with("1.5"));
    aiScene& scene = readWithAssimp(request, draft);
    morphs.restore(scene);
    const NodesByName nodes = convertScene(scene, std::move(scan).hints(), draft);
    collada::readClips(root, index, morphs, nodes, std::filesystem::path(request.file).stem().string(), draft);

    const glm::dmat3 fromXUp(0, 1, 0, -1, 0, 0, 0, 0, 1);
    const std::map<std::string, glm::dmat3> axes = {{"+X", fromXUp}, {"+Y", glm::dmat3(1)}, {"+Z", fromZUp}};
    convertSpace(draft, axes.at(draft.source.upAxis));
    return draft;
}

} // namespace rigscope
