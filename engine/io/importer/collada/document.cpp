#include "engine/io/importer/collada/document.h"

#include "engine/core/text.h"
#include "engine/io/importer/collada/channels.h"
#include "engine/io/refusal.h"

namespace rigscope::collada {
namespace {

/// What Assimp passes over or gets wrong, read from the XML itself.
class ColladaScan : public pugi::xml_tree_walker {
public:
    explicit ColladaScan(std::map<std::string, std::string>& names) : names_(names) {}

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
            std::ranges::copy(wordsOf(element), std::back_inserter(listed_));
        return true;
    }

    /// The joints as the skins list them, then the other nodes that are marked as joints.
    [[nodiscard]] std::vector<std::string> joints() const {
        std::vector<std::string> ids;
        for (const std::string_view name : listed_) {
            const auto id = idOfSid_.find(name);
            ids.push_back(id == idOfSid_.end() ? std::string(name) : id->second);
        }
        ids.insert(ids.end(), marked_.begin(), marked_.end());
        return ids;
    }

private:
    /// Assimp binds channels and bones by name, so it is given unique ids for names, and the real ones are put back.
    void noteNode(pugi::xml_node node) {
        checkRoomForNode(names_.size());
        const std::string sid = node.attribute("sid").value();
        std::string id = node.attribute("id").value();
        std::string name = node.attribute("name").value();
        if (name.empty()) name = id.empty() ? sid : id;
        if (id.empty()) {
            id = sid.empty() ? fmt::format("rigscope-node-{}", names_.size()) : sid;
            node.remove_attribute("id");
            node.append_attribute("id") = id.c_str();
        }
        names_.try_emplace(id, name);
        if (!sid.empty()) idOfSid_.try_emplace(sid, id);
        if (std::string_view(node.attribute("type").value()) == "JOINT") marked_.push_back(id);
    }

    std::map<std::string, std::string>& names_;
    std::map<std::string, std::string, std::less<>> idOfSid_;
    std::vector<std::string_view> listed_;
    std::vector<std::string> marked_;
};

SourceInfo colladaSource(const pugi::xml_node& root) {
    const pugi::xml_node asset = root.child("asset");
    const std::string_view meter = asset.child("unit").attribute("meter").as_string("1");
    const double unit = numberOf(meter);
    if (unit <= 0) refuse("its unit, '{}' metres, is not a positive number", meter);
    const std::string_view up = asset.child_value("up_axis");
    const std::size_t letter = up.find_first_of("XYZ");
    return {"Collada",
            root.attribute("version").value(),
            asset.child("contributor").child_value("authoring_tool"),
            unit,
            {'+', letter == std::string_view::npos ? 'Y' : up[letter]}};
}

/// What is valid UTF-8 or has a mark is that, since editors convert a file without changing what it declares.
std::string decodeXml(std::string_view bytes, Draft& draft) {
    if (!evidentEncoding(bytes).empty()) return draft.decodeUndeclared(bytes);
    const std::string_view prolog = bytes.substr(0, bytes.find('>') + 1);
    pugi::xml_document start;
    start.load_buffer(prolog.data(), prolog.size(), pugi::parse_declaration | pugi::parse_fragment,
                      pugi::encoding_utf8);
    const std::string declared = lowerCase(start.first_child().attribute("encoding").value());
    if (declared.starts_with("utf") || !isKnownEncoding(declared)) return draft.decodeUndeclared(bytes);
    // As browsers do, since that is what its writers mean.
    return decodeText(bytes, declared == "iso-8859-1" || declared == "us-ascii" ? "windows-1252" : declared);
}

} // namespace

Document::Document(std::string_view bytes, Draft& draft) : text(decodeXml(bytes, draft)) {
    // Assimp takes a number after a blank for none.
    const pugi::xml_parse_result parsed = xml.load_buffer_inplace(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!parsed)
        refuse("the file is cut short or its XML is damaged, at byte {}: {}", parsed.offset, parsed.description());
    ColladaScan scan(nodeNames);
    xml.traverse(scan);
    joints = scan.joints();
    root = xml.child("COLLADA");
    draft.source = colladaSource(root);
}

} // namespace rigscope::collada
