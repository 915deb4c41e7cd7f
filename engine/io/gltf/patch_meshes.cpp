#include "engine/io/gltf/patch_meshes.h"

#include "engine/io/gltf/accessors.h"
#include "engine/io/gltf/codes.h"
#include "engine/io/gltf/original.h"
#include "engine/io/gltf/write_material.h"
#include "engine/io/gltf/write_mesh.h"

namespace rigscope::gltf {
namespace {

/// Brings one entry of a mesh's "primitives" from `before`, which it was read into, to `now`.
class PrimitivePatcher {
public:
    PrimitivePatcher(Document& document, const Primitive& before, const Primitive& now)
        : document_(document), before_(before), now_(now), isPart_(!now.origin.vertices.empty()) {}

    void patch(Json& entry) {
        if (now_.positions.empty()) return;
        const int mode = entry.value("mode", code::triangles);
        const bool isList = mode == code::triangles || mode == code::lines || mode == code::points;
        if (!isList || now_.indices != before_.indices) writeIndices(document_, now_, entry);

        Json& attributes = entry["attributes"];
        carryUnknown(attributes, {"POSITION", "NORMAL", "TANGENT", "JOINTS_", "WEIGHTS_"});
        update(attributes, "POSITION", before_.positions, now_.positions);
        update(attributes, "NORMAL", before_.normals, now_.normals, true);
        update(attributes, "TANGENT", before_.tangents, now_.tangents, true);
        if (now_.influences != before_.influences) writeInfluences(document_, now_, attributes);
        for (std::size_t index = 0; Json & target : elements(entry, "targets")) {
            carryUnknown(target, {"POSITION", "NORMAL", "TANGENT"});
            if (now_.morphTargets[index] != before_.morphTargets[index] || isPart_ ||
                !std::ranges::all_of(target, [this](const Json& accessor) { return isFloat(accessor); }))
                writeMorph(document_, now_.morphTargets[index], now_.positions.size(), target);
            ++index;
        }
    }

private:
    [[nodiscard]] bool isFloat(const Json& accessor) const {
        return document_.json["accessors"][accessor.get<int>()]["componentType"] == code::float32;
    }

    template <typename Vector>
    void update(Json& attributes, const std::string& name, const std::vector<Vector>& was, std::vector<Vector> values,
                bool areDirections = false) {
        if (!attributes.contains(name) || (values == was && isFloat(attributes[name]))) return;
        // Quantized directions are only roughly of unit length, which floats must be.
        for (Vector& value : values)
            if (const float length = glm::length(glm::vec3(value)); areDirections && length > 0)
                for (int axis = 0; axis < 3; ++axis) value[axis] /= length;
        writeAttribute(document_, attributes, name, values);
    }

    /// The attributes whose names start with none of `own` follow from the file's.
    void carryUnknown(Json& attributes, std::initializer_list<std::string_view> own) {
        for (const auto& [name, accessor] : Json::object_t(attributes)) {
            if (std::ranges::any_of(own, [&name = name](std::string_view prefix) { return name.starts_with(prefix); }))
                continue;
            if (!isPart_ && (isFloat(accessor) || !name.starts_with("TEXCOORD_"))) continue;
            Accessors accessors(document_);
            const int width = accessors.widthOf(accessor);
            std::vector<float> numbers = accessors.floats(accessor, width, name);
            if (isPart_) numbers = ofPart(numbers, width);
            writeAttribute(document_, attributes, name, numbers, width);
        }
    }

    [[nodiscard]] std::vector<float> ofPart(const std::vector<float>& all, std::size_t width) const {
        std::vector<float> some;
        for (const std::uint32_t vertex : now_.origin.vertices)
            for (std::size_t at = vertex * width; at < (vertex + 1) * width; ++at) some.push_back(all.at(at));
        return some;
    }

    Document& document_;
    const Primitive& before_;
    const Primitive& now_;
    bool isPart_;
};

} // namespace

void patchMeshes(Document& document, const Model& model) {
    const std::vector<Mesh>& read = model.original->meshes;
    const Json entries = member(document.json, "meshes");
    for (int index = 0; index < std::ssize(model.meshes); ++index) {
        const Mesh& mesh = model.meshes[index];
        const int copied = mesh.primitives.empty() ? -1 : mesh.primitives.front().origin.mesh;
        const int source = index < std::ssize(read) ? index : copied;
        Json entry = source < 0 ? Json{{"name", mesh.name}} : entries[source];
        entry.erase("primitives");
        for (int part = 0; const Primitive& primitive : mesh.primitives) {
            const int from = primitive.origin.mesh < 0 ? part : primitive.origin.primitive;
            Json written = source < 0 ? writePrimitive(document, primitive) : entries[source]["primitives"][from];
            if (source >= 0) PrimitivePatcher(document, read[source].primitives[from], primitive).patch(written);
            entry["primitives"].push_back(std::move(written));
            ++part;
        }
        document.json["meshes"][index] = std::move(entry);
    }
    document.forgetExtension("KHR_mesh_quantization");
    writeMaterials(document, model, member(document.json, "materials").size());
}

} // namespace rigscope::gltf
