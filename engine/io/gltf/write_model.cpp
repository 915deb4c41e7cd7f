#include "engine/io/encode_glb.h"
#include "engine/io/gltf/export_source.h"
#include "engine/io/gltf/write_clip.h"
#include "engine/io/gltf/write_skin.h"
#include "engine/io/image_codec.h"
#include "engine/io/refusal.h"
#include "engine/model/validation.h"

#include <tiny_gltf.h>

#include <numeric>
#include <set>

namespace rigscope::gltf {
namespace {

template <typename Vector>
std::vector<float> numbersOf(const Vector& vector) {
    return {&vector[0], &vector[0] + Vector::length()};
}

class ModelWriter {
public:
    explicit ModelWriter(const Model& model) : model_(model), json_(document_.json) {}

    Document write() && {
        document_.file = model_.file;
        json_["asset"] = {{"version", "2.0"}, {"generator", "Rigscope"}};
        for (const Material& material : model_.materials) json_["materials"].push_back(writeMaterial(material));
        for (const Mesh& mesh : model_.meshes) {
            Json entry = {{"name", mesh.name}};
            for (const Primitive& primitive : mesh.primitives) entry["primitives"].push_back(writePrimitive(primitive));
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
        for (const Clip& clip : model_.clips) json_["animations"].push_back(writeClip(document_, clip, fileNodes));
        if (!extensions_.empty()) json_["extensionsUsed"] = extensions_;
        return std::move(document_);
    }

private:
    void writeNodes() {
        Json scene = Json::object();
        for (const Node& node : model_.skeleton.nodes()) {
            const glm::quat& q = node.rest.rotation;
            const int index = pushBack(json_["nodes"], {{"name", node.name},
                                                        {"translation", numbersOf(node.rest.translation)},
                                                        {"rotation", {q.x, q.y, q.z, q.w}},
                                                        {"scale", numbersOf(node.rest.scale)}});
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

    template <typename Vector>
    void writeAttribute(Json& attributes, const std::string& name, const std::vector<Vector>& values) {
        if (values.empty()) return;
        attributes[name] = document_.addFloats({&values[0][0], values.size() * Vector::length()},
                                               fmt::format("VEC{}", Vector::length()), name == "POSITION");
        json_["bufferViews"].back()["target"] = TINYGLTF_TARGET_ARRAY_BUFFER;
    }

    Json writePrimitive(const Primitive& primitive) {
        constexpr std::array modes = {TINYGLTF_MODE_POINTS, TINYGLTF_MODE_LINE, TINYGLTF_MODE_TRIANGLES};
        Json entry = {{"mode", modes[static_cast<int>(primitive.topology)]}};
        entry["indices"] = document_.addAccessor(bytesOf(primitive.indices), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                                 "SCALAR", primitive.indices.size());
        json_["bufferViews"].back()["target"] = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
        if (primitive.material >= 0) entry["material"] = primitive.material;
        Json& attributes = entry["attributes"];
        writeAttribute(attributes, "POSITION", primitive.positions);
        writeAttribute(attributes, "NORMAL", primitive.normals);
        writeAttribute(attributes, "TANGENT", primitive.tangents);
        writeAttribute(attributes, "COLOR_0", primitive.colors);
        for (std::size_t set = 0; set < primitive.uvSets.size(); ++set)
            writeAttribute(attributes, fmt::format("TEXCOORD_{}", set), primitive.uvSets[set]);
        for (int set = 0; set * 4 < primitive.influencesPerVertex; ++set) {
            attributes[fmt::format("JOINTS_{}", set)] = writeJointSet(document_, primitive, set);
            std::vector<glm::vec4> weights(primitive.positions.size(), glm::vec4(0));
            for (std::size_t vertex = 0; vertex < weights.size(); ++vertex)
                for (int i = set * 4; i < std::min(set * 4 + 4, primitive.influencesPerVertex); ++i)
                    weights[vertex][i % 4] = primitive.influencesOf(vertex)[i].weight;
            writeAttribute(attributes, fmt::format("WEIGHTS_{}", set), weights);
        }
        for (const MorphTarget& target : primitive.morphTargets) {
            Json offsets = Json::object();
            writeAttribute(offsets, "POSITION", target.positions);
            writeAttribute(offsets, "NORMAL", target.normals);
            entry["targets"].push_back(std::move(offsets));
        }
        return entry;
    }

    Json writeMaterial(const Material& material) {
        constexpr std::array alphaModes = {"OPAQUE", "MASK", "BLEND"};
        const float strength = std::max({material.emissive.r, material.emissive.g, material.emissive.b, 1.F});
        Json entry = {{"name", material.name},
                      {"emissiveFactor", numbersOf(material.emissive / strength)},
                      {"alphaMode", alphaModes[static_cast<int>(material.alphaMode)]},
                      {"doubleSided", material.doubleSided}};
        if (material.alphaMode == AlphaMode::mask) entry["alphaCutoff"] = material.alphaCutoff;
        if (material.unlit) extend(entry, "KHR_materials_unlit") = Json::object();
        if (strength > 1) extend(entry, "KHR_materials_emissive_strength") = {{"emissiveStrength", strength}};
        Json& pbr = entry["pbrMetallicRoughness"];
        pbr = {{"baseColorFactor", numbersOf(material.baseColor)},
               {"metallicFactor", material.metallic},
               {"roughnessFactor", material.roughness}};
        writeTexture(pbr, "baseColorTexture", material.texture(TextureRole::baseColor));
        writeTexture(pbr, "metallicRoughnessTexture", material.texture(TextureRole::metallicRoughness));
        writeTexture(entry, "emissiveTexture", material.texture(TextureRole::emissive));
        writeTexture(entry, "normalTexture", material.texture(TextureRole::normal), {{"scale", material.normalScale}});
        writeTexture(entry, "occlusionTexture", material.texture(TextureRole::occlusion),
                     {{"strength", material.occlusionStrength}});
        return entry;
    }

    void writeTexture(Json& owner, const char* key, const Texture& texture, Json info = {}) {
        if (texture.image < 0 || !model_.images[texture.image]) return;
        const auto [image, isNew] = images_.try_emplace(texture.image);
        if (isNew)
            image->second = pushBack(json_["images"],
                                     {{"mimeType", "image/png"},
                                      {"bufferView", document_.addView(encodePng(*model_.images[texture.image]))}});
        constexpr std::array wraps = {TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                      TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
        const int filter = texture.nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
        const int sampler =
            pushBack(json_["samplers"],
                     {{"wrapS", wraps[static_cast<int>(texture.wrapU)]},
                      {"wrapT", wraps[static_cast<int>(texture.wrapV)]},
                      {"magFilter", filter},
                      {"minFilter", texture.mipmaps ? TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR : filter}});
        info["index"] = pushBack(json_["textures"], {{"source", image->second}, {"sampler", sampler}});
        info["texCoord"] = texture.uvSet;
        if (const glm::mat3& m = texture.uvTransform; m != glm::mat3(1)) {
            const float angle = std::atan2(-m[0].y, m[0].x);
            extend(info, "KHR_texture_transform") = {
                {"offset", {m[2].x, m[2].y}},
                {"rotation", angle},
                {"scale", {glm::length(m[0]), m[1].x * std::sin(angle) + m[1].y * std::cos(angle)}}};
        }
        owner[key] = std::move(info);
    }

    Json& extend(Json& object, const std::string& extension) {
        extensions_.insert(extension);
        return object["extensions"][extension];
    }

    const Model& model_;
    Document document_;
    Json& json_;
    std::map<int, int> images_;
    std::set<std::string> extensions_;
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
