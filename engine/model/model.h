#pragma once

#include "engine/anim/clip_set.h"
#include "engine/core/finding.h"
#include "engine/model/avatar.h"
#include "engine/model/material.h"
#include "engine/model/mesh.h"
#include "engine/model/source_info.h"

#include <cassert>
#include <filesystem>
#include <memory>
#include <vector>

namespace rigscope {

namespace gltf {
struct Original;
}
struct Storage;

/// Everything in one file, as authored: right-handed, Y up, in metres.
struct Model {
    std::filesystem::path file = {};
    Skeleton skeleton = {};
    ClipSet clips = {};
    std::vector<Mesh> meshes = {};
    std::vector<MeshInstance> instances = {}; ///< Those of the default scene.
    std::vector<Material> materials = {};
    std::vector<std::shared_ptr<const Image>> images = {}; ///< Null where one is missing or was not asked for.
    Findings warnings = {};                                ///< What could not be loaded faithfully.
    std::vector<std::filesystem::path> dependencies = {};  ///< The buffers and images that the file refers to.
    /// Every other file that was read or looked for. If one changes or appears, loading again may give another model.
    std::vector<std::filesystem::path> companions = {};
    SourceInfo source = {};
    std::map<std::string, int> humanoidTable = {}; ///< A VRM's own nodes for the roles, by their VRM 1.0 names.
    TextureLoad decoded = TextureLoad::all;
    std::shared_ptr<const gltf::Original> original = {}; ///< The glTF as it was read, for export to patch.
    std::shared_ptr<const Storage> storage = {};         ///< Null unless it was read from glTF.
    bool isRepacked = false; ///< An edit has reshaped it, so export stores it plainly and not as its file did.
    std::vector<ImageOrigin> imageOrigins = {}; ///< For those of `images` that were read from a file.
    std::vector<std::string> variants = {};     ///< The names of its sets of materials; no two are equal.
    Avatar avatar = {};                         ///< Empty unless it is a VRM.

    /// A copy that shares the geometry, on the GPU too, until a mesh of it is changed. Edits start from this.
    [[nodiscard]] Model share() const;

    /// Whether it has textures that loading was not asked to decode.
    [[nodiscard]] bool lacksTextures() const { return decoded != TextureLoad::all && !images.empty(); }

    [[nodiscard]] const Mesh& meshOf(const MeshInstance& instance) const {
        assert(instance.mesh >= 0 && instance.mesh < std::ssize(meshes));
        return meshes[instance.mesh];
    }
    [[nodiscard]] const Material& materialOf(const Primitive& primitive) const;
    [[nodiscard]] const Material& materialOf(const Primitive& primitive, int variant) const;

    /// The index in `variants`; -1, which is the file's own look, if it has none of that name.
    [[nodiscard]] int findVariant(std::string_view name) const;

    /// The name of the instance's node, or else that of its mesh.
    [[nodiscard]] std::string nameOf(const MeshInstance& instance) const;

    /// The file's name without its folder.
    [[nodiscard]] std::string fileName() const { return file.filename().string(); }
};

/// Loaded models are immutable and shared.
using ModelPtr = std::shared_ptr<const Model>;

struct PrimitiveId {
    int instance = 0;
    int primitive = 0;
};

/// Calls `visit(instance, primitive, id)` for everything that the model draws.
template <typename Visit>
void forEachPrimitive(const Model& model, Visit visit) {
    for (int instance = 0; instance < std::ssize(model.instances); ++instance) {
        const std::vector<Primitive>& primitives = model.meshOf(model.instances[instance]).primitives;
        for (int primitive = 0; primitive < std::ssize(primitives); ++primitive)
            visit(model.instances[instance], primitives[primitive], PrimitiveId{instance, primitive});
    }
}

struct MeshTotals {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
};

[[nodiscard]] MeshTotals totalsOf(const Mesh& mesh);
[[nodiscard]] MeshTotals totalsOf(const Model& model);

/// For each mesh instance, Model::nameOf with a number added where that is needed to tell them apart.
[[nodiscard]] std::vector<std::string> uniqueMeshNames(const Model& model);

/// For each node, whether it is shown as a bone: a joint of any skin, or with no skins, one of jointOrder().
[[nodiscard]] std::vector<bool> boneNodes(const Model& model);

} // namespace rigscope
