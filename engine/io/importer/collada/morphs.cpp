#include "engine/io/importer/collada/morphs.h"

#include "engine/io/refusal.h"

#include <algorithm>

namespace rigscope::collada {
namespace {

pugi::xml_node positionsOf(const pugi::xml_node& geometry) {
    const pugi::xml_node mesh = geometry.child("mesh");
    const std::string_view url =
        mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION").attribute("source").value();
    return mesh.find_child_by_attribute("source", "id", std::string(url.substr(url.empty() ? 0 : 1)).c_str())
        .child("float_array");
}

} // namespace

Morphs::Morphs(const pugi::xml_node& root, const Index& index) {
    for (const pugi::xpath_node& found : root.select_nodes(".//node/instance_controller")) {
        pugi::xml_node instance = found.node();
        const pugi::xml_node controller = index[instance.attribute("url").value()];
        const pugi::xml_node skin = controller.child("skin");
        const pugi::xml_node morph =
            (skin.empty() ? controller : index[skin.attribute("source").value()]).child("morph");
        if (morph.empty()) continue;
        users.emplace(index.input(morph.child("targets"), "MORPH_WEIGHT"), instance.parent().attribute("id").value());
        if (!skin.empty()) continue;
        instance.set_name("instance_geometry");
        instance.attribute("url") = morph.attribute("source").value();
    }
    for (const pugi::xpath_node& skin : root.select_nodes("library_controllers/controller/skin"))
        if (const pugi::xml_node morph = index[skin.node().attribute("source").value()].child("morph"); !morph.empty())
            skin.node().attribute("source") = morph.attribute("source").value();
    for (const pugi::xpath_node& morph : root.select_nodes("library_controllers/controller/morph")) {
        addTargets(morph.node(), index,
                   index[root.child("scene").child("instance_visual_scene").attribute("url").value()]);
        morph.parent().set_name("extra");
    }
}

void Morphs::addTargets(const pugi::xml_node& morph, const Index& index, pugi::xml_node scene) {
    const pugi::xml_node base = index[morph.attribute("source").value()];
    const pugi::xml_node targets = morph.child("targets");
    Controller controller{index.input(targets, "MORPH_WEIGHT"),
                          morph.attribute("method").value() == std::string_view("RELATIVE")};
    if (controller.weights.empty()) refuse("the morph controller '{}' has no weights", titleOf(morph.parent()));
    std::vector<double> weights = numbersOf(controller.weights.child("float_array"));
    const std::vector<std::string_view> ids =
        wordsOf(index.input(targets, "MORPH_TARGET").select_node("IDREF_array|Name_array").node());
    weights.resize(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const pugi::xml_node target = index[ids[i]];
        if (positionsOf(target).empty() ||
            positionsOf(target).attribute("count").as_ullong() != positionsOf(base).attribute("count").as_ullong())
            refuse("the morph target '{}' does not match the vertices of its mesh", ids[i]);
        // A target need not have faces of its own.
        const std::string spare = fmt::format("rigscope-morph-{}-{}", controllers_.size(), i);
        const pugi::xml_node copy = base.parent().append_copy(base);
        copy.attribute("id") = spare.c_str();
        positionsOf(copy).text() = positionsOf(target).text().get();
        pugi::xml_node node = scene.append_child("node");
        node.append_attribute("id") = spare.c_str();
        node.append_child("instance_geometry").append_attribute("url") = ('#' + spare).c_str();
        controller.targets.push_back({spare, titleOf(target), static_cast<float>(weights[i])});
    }
    controllers_.push_back(std::move(controller));
}

} // namespace rigscope::collada
