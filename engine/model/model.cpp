#include "engine/model/model.h"

#include "engine/model/hierarchy.h"

#include <algorithm>

namespace rigscope {

Model Model::share() const {
    Model copy{file,     skeleton,     clips,        {},       instances,     materials, images,
               warnings, dependencies, companions,   source,   humanoidTable, decoded,   original,
               storage,  isRepacked,   imageOrigins, variants, avatar};
    for (const Mesh& mesh : meshes) copy.meshes.push_back({mesh.name, mesh.primitives.share()});
    return copy;
}

const Material& Model::materialOf(const Primitive& primitive) const {
    return materialOf(primitive, -1);
}

int Model::findVariant(std::string_view name) const {
    const auto found = std::ranges::find(variants, name);
    return found == variants.end() ? -1 : static_cast<int>(found - variants.begin());
}

const Material& Model::materialOf(const Primitive& primitive, int variant) const {
    // glTF's default is rough white metal, which hides shape. Clay shows it.
    static const Material clay{.baseColor = {0.6F, 0.6F, 0.6F, 1}, .metallic = 0, .roughness = 0.7F};
    const int index = primitive.materialIn(variant);
    return index < 0 ? clay : materials[index];
}

std::string Model::nameOf(const MeshInstance& instance) const {
    const std::string& meshName = meshOf(instance).name;
    const Node& node = skeleton.node(instance.node);
    return (node.name.empty() || instance.isSwitched) && !meshName.empty() ? meshName : skeleton.label(instance.node);
}

MeshTotals totalsOf(const Mesh& mesh) {
    MeshTotals totals;
    for (const Primitive& primitive : mesh.primitives) {
        totals.vertices += primitive.positions.size();
        if (primitive.topology == Topology::triangles) totals.triangles += primitive.indices.size() / 3;
    }
    return totals;
}

MeshTotals totalsOf(const Model& model) {
    MeshTotals totals;
    for (const MeshInstance& instance : model.instances) {
        const MeshTotals mesh = totalsOf(model.meshOf(instance));
        totals.vertices += mesh.vertices;
        totals.triangles += mesh.triangles;
    }
    return totals;
}

std::vector<std::string> uniqueMeshNames(const Model& model) {
    std::map<std::string, int> uses;
    std::vector<std::string> names;
    for (const MeshInstance& instance : model.instances) {
        const std::string name = model.nameOf(instance);
        const int use = ++uses[name];
        names.push_back(use == 1 ? name : fmt::format("{} #{}", name, use));
    }
    return names;
}

std::vector<bool> boneNodes(const Model& model) {
    std::vector<bool> isBone = jointFlags(model.skeleton);
    for (const int node : jointOrder(model.skeleton, model.clips)) isBone[node] = true;
    return isBone;
}

} // namespace rigscope
