#include "engine/io/gltf/outline.h"

#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/json_values.h"
#include "engine/io/refusal.h"

namespace rigscope::gltf {
namespace {

template <typename Number>
std::vector<Number> numberListOf(const Json& entry, std::string_view key) {
    return listIn(entry, key).get<std::vector<Number>>();
}

std::string nameOfEntry(const Json& entry) {
    return textOr(member(entry, "name"));
}

Outline::Mesh outlineOfMesh(const Json& entry, std::size_t index) {
    Outline::Mesh mesh{nameOfEntry(entry), {}, numberListOf<double>(entry, "weights"), {}};
    const Json& primitives = listIn(entry, "primitives");
    for (const Json& primitive : primitives) {
        if (!member(primitive, "attributes").is_object())
            refuse("mesh '{}': a primitive has no valid attributes",
                   mesh.name.empty() ? std::to_string(index) : mesh.name);
        mesh.primitives.push_back({primitive["attributes"].get<Outline::Attributes>(),
                                   listIn(primitive, "targets").get<std::vector<Outline::Attributes>>(),
                                   primitive.value("indices", -1), primitive.value("material", -1),
                                   static_cast<int>(std::min<std::int64_t>(
                                       primitive.value("mode", std::int64_t{code::triangles}), INT32_MAX))});
    }
    // Names are a convention: Blender puts them on the mesh, and UniVRM on its primitives.
    const Json& named = member(entry, "extras").contains("targetNames") || primitives.empty() ? entry : primitives[0];
    for (const Json& name : listIn(member(named, "extras"), "targetNames")) mesh.targetNames.push_back(textOr(name));
    return mesh;
}

Outline::Node outlineOfNode(const Json& entry) {
    const auto part = [&](std::string_view key) {
        return entry.contains("matrix") ? std::vector<double>() : numberListOf<double>(entry, key);
    };
    return {nameOfEntry(entry),
            numberListOf<int>(entry, "children"),
            entry.value("mesh", -1),
            entry.value("skin", -1),
            numberListOf<double>(entry, "weights"),
            numberListOf<double>(entry, "matrix"),
            part("translation"),
            part("rotation"),
            part("scale")};
}

} // namespace

Outline::Outline(const Json& json) : defaultScene(json.value("scene", 0)) {
    for (const Json& mesh : listIn(json, "meshes")) meshes.push_back(outlineOfMesh(mesh, meshes.size()));
    for (const Json& node : listIn(json, "nodes")) nodes.push_back(outlineOfNode(node));
    for (const Json& skin : listIn(json, "skins")) {
        if (!skin.contains("joints")) refuse("skin {} has no list of joints", skins.size());
        skins.push_back({nameOfEntry(skin), numberListOf<int>(skin, "joints"), skin.value("inverseBindMatrices", -1)});
    }
    for (const Json& scene : listIn(json, "scenes"))
        scenes.push_back({nameOfEntry(scene), numberListOf<int>(scene, "nodes")});
}

} // namespace rigscope::gltf
