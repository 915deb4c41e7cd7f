#include "engine/io/encode_glb.h"
#include "engine/io/gltf/export_source.h"
#include "engine/io/gltf/write_clip.h"
#include "engine/io/gltf/write_material.h"
#include "engine/io/gltf/write_mesh.h"
#include "engine/io/refusal.h"
#include "engine/model/validation.h"

#include <numeric>

namespace rigscope::gltf {
namespace {

class ModelWriter {
public:
    explicit ModelWriter(const Model& model) : model_(model), json_(document_.json) {}

    Document write() && {
        document_.file = model_.file;
        json_["asset"] = {{"version", "2.0"}, {"generator", "Rigscope"}};
        writeMaterials(document_, model_);
        for (const Mesh& mesh : model_.meshes) {
            Json entry = {{"name", mesh.name}};
            for (const Primitive& primitive : mesh.primitives)
                entry["primitives"].push_back(writePrimitive(document_, primitive));
            json_["meshes"].push_back(std::move(entry));
        }
        writeNodes();
        for (const MeshInstance& instance : model_.instances) writeInstance(instance);
        for (const Skin& skin : model_.skeleton.skins())
            json_["skins"].push_back({{"name", skin.name},
                                      {"joints", skin.joints},
                                      {"inverseBindMatrices", writeInverseBinds(document_, skin.inverseBinds)}});
        std::vector<int> fileNodes(model_.skeleton.size());
        std::iota(fileNodes.begin(), fileNodes.end(), 0);
        ClipWriter keys(document_, fileNodes);
        for (const Clip& clip : model_.clips) json_["animations"].push_back(keys.write(clip));

        return std::move(document_);
    }

private:
    void writeNodes() {
        Json scene = Json::object();
        for (const Node& node : model_.skeleton.nodes()) {
            const int index = pushBack(json_["nodes"], {{"name", node.name}});
            writeTransform(json_["nodes"][index], node.rest);
            (node.parent == noNode ? scene["nodes"] : json_["nodes"][node.parent]["children"]).push_back(index);
        }
        json_["scene"] = pushBack(json_["scenes"], scene);
    }

    void writeInstance(const MeshInstance& instance) {
        Json& node = json_["nodes"][instance.node];
        if (node.contains("mesh")) refuse("node '{}' has two meshes, which glTF cannot hold", model_.nameOf(instance));
        node["mesh"] = instance.mesh;
        if (instance.skin >= 0) node["skin"] = instance.skin;
        Json names;
        for (const MorphSlot& morph : model_.skeleton.node(instance.node).morphs) {
            node["weights"].push_back(morph.restWeight);
            names.push_back(morph.name);
        }
        if (!names.empty()) json_["meshes"][instance.mesh]["extras"]["targetNames"] = names;
    }

    const Model& model_;
    Document document_;
    Json& json_;
};

} // namespace

Document writeDocument(const Model& model) {
    return ModelWriter(model).write();
}

} // namespace rigscope::gltf

namespace rigscope {

Result<std::string> encodeGlb(const Model& model) {
    return catchRefusal<std::string>(model.file, [&] {
        valueOrRefuse(validate(model));
        return gltf::writeDocument(model).toGlb();
    });
}

} // namespace rigscope
