#include "engine/io/gltf/patch_nodes.h"

#include "engine/core/text.h"
#include "engine/io/gltf/extensions.h"
#include "engine/io/gltf/original.h"
#include "engine/io/gltf/write_mesh.h"

#include <set>

namespace rigscope::gltf {
namespace {

bool isVrm(std::string_view extension) {
    return extension.starts_with("VRM");
}

void eraseVrm(Json& owner) {
    if (!member(owner, "extensions").is_object()) return;
    std::erase_if(owner["extensions"].get_ref<Json::object_t&>(), [](const auto& entry) { return isVrm(entry.first); });
    if (owner["extensions"].empty()) owner.erase("extensions");
}

class HierarchyPatcher {
public:
    HierarchyPatcher(ExportSource& source, const Model& model)
        : source_(source), json_(source.document.json), model_(model), before_(model.original->skeleton),
          fileNodes_(source.fileNodes) {}

    void patch() {
        if (model_.instances.empty() && !model_.meshes.empty()) dropAvatar();
        placeMeshes();
        linkNodes();
        writeSkins();
        warnOfStaleSprings();
    }

private:
    void warn(const char* id, std::string message, const char* fix) {
        source_.warnings.push_back({id, Severity::warning, model_.file, std::move(message), fix});
    }

    void dropAvatar() {
        const std::vector<std::string> used = json_.value("extensionsUsed", std::vector<std::string>());
        if (std::ranges::none_of(used, isVrm)) return;
        eraseVrm(json_);
        std::ranges::for_each(elements(json_, "nodes"), eraseVrm);
        for (const std::string& name : used)
            if (isVrm(name)) source_.document.forgetExtension(name);
        warn("export-extension-dropped", "The VRM data is left out, since it needs the meshes.",
             "Export with the meshes to keep it.");
    }

    void placeMeshes() {
        if (model_.original->hasUnshownMeshes)
            warn("export-other-scenes", "The meshes that the file's default scene does not show are left out.",
                 "Put them into that scene in the source file, if they are needed.");
        for (Json& node : elements(json_, "nodes"))
            for (const char* key : {"mesh", "skin"}) node.erase(key);
        for (const MeshInstance& instance : model_.instances) {
            Json& node = json_["nodes"][fileNodes_[instance.node]];
            node["mesh"] = instance.mesh;
            if (instance.skin >= 0) node["skin"] = instance.skin;
            if (const Node& own = model_.skeleton.node(instance.node); own.sourceIndex < 0)
                for (const MorphSlot& morph : own.morphs) node["weights"].push_back(morph.restWeight);
        }
        for (Json& node : elements(json_, "nodes"))
            if (!node.contains("mesh")) node.erase("weights");
    }

    void linkNodes() {
        Json scene = json_.contains("scenes") && !json_["scenes"].empty() ? json_["scenes"][json_.value("scene", 0)]
                                                                          : Json::object();
        scene.erase("nodes");
        for (Json& node : elements(json_, "nodes")) node.erase("children");
        const auto link = [&](int parent, int child) {
            (parent == noNode ? scene["nodes"] : json_["nodes"][parent]["children"]).push_back(child);
        };
        for (int node = 0; node < model_.skeleton.size(); ++node) {
            const int parent = model_.skeleton.node(node).parent;
            link(parent == noNode ? noNode : fileNodes_[parent], fileNodes_[node]);
        }
        const std::set<int> kept(fileNodes_.begin(), fileNodes_.end());
        std::size_t pinned = 0;
        for (const Node& node : before_.nodes()) {
            if (kept.contains(node.sourceIndex)) continue;
            losesNodes_ = true;
            if (!pinsIndices(json_)) continue;
            link(node.parent == noNode ? noNode : before_.node(node.parent).sourceIndex, node.sourceIndex);
            ++pinned;
        }
        if (pinned > 0)
            warn("export-nodes-kept",
                 fmt::format("{} stay as plain nodes, since an extension may refer to them.",
                             counted(pinned, "removed bone")),
                 "Remove them in the source file.");
        json_["scenes"] = Json::array({std::move(scene)});
        json_["scene"] = 0;
    }

    void writeSkins() {
        Json skins = Json::array();
        for (const Skin& skin : model_.skeleton.skins()) {
            const bool isOld = skins.size() < before_.skins().size();
            Json entry = isOld ? json_["skins"][skins.size()] : Json{{"name", skin.name}};
            std::vector<int> joints;
            joints.reserve(skin.joints.size());
            for (const int joint : skin.joints) joints.push_back(fileNodes_[joint]);
            if (losesNodes_ || member(entry, "joints") != joints) entry.erase("skeleton");
            entry["joints"] = joints;
            if (!entry.contains("inverseBindMatrices") ||
                before_.skins()[skins.size()].inverseBinds != skin.inverseBinds)
                entry["inverseBindMatrices"] = writeInverseBinds(source_.document, skin.inverseBinds);
            skins.push_back(std::move(entry));
        }
        json_.erase("skins");
        if (!skins.empty()) json_["skins"] = std::move(skins);
    }

    void warnOfStaleSprings() {
        if (std::ranges::none_of(json_.value("extensionsUsed", std::vector<std::string>()), isVrm)) return;
        std::map<int, float> lengths;
        for (const Node& node : before_.nodes()) lengths[node.sourceIndex] = glm::length(node.rest.translation);
        const auto resized = std::ranges::count_if(model_.skeleton.nodes(), [&](const Node& node) {
            return node.sourceIndex >= 0 && std::abs(glm::length(node.rest.translation) - lengths[node.sourceIndex]) >
                                                0.01F * lengths[node.sourceIndex];
        });
        if (2 * resized > model_.skeleton.size())
            warn("export-extension-stale", "The VRM's colliders, spring radii and eye offset keep their old sizes.",
                 "Resize them in a VRM editor.");
    }

    ExportSource& source_;
    Json& json_;
    const Model& model_;
    const Skeleton& before_;
    const std::vector<int>& fileNodes_;
    bool losesNodes_ = false;
};

} // namespace

void patchHierarchy(ExportSource& source, const Model& model) {
    HierarchyPatcher(source, model).patch();
}

bool pinsIndices(const Json& json) {
    return std::ranges::any_of(member(json, "extensionsUsed"), [](const std::string& name) {
        return isVrm(name) || name == "KHR_animation_pointer" || supportFor(name) == ExtensionSupport::unknown;
    });
}

} // namespace rigscope::gltf
