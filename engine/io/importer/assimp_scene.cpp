#include "engine/core/limits.h"
#include "engine/io/importer/assimp_parts.h"
#include "engine/io/importer/skins.h"
#include "engine/model/morphs.h"

namespace rigscope {
namespace {

std::vector<glm::vec3> morphOffsets(const aiVector3D* shape, const aiVector3D* base, bool isRelative,
                                    std::span<const std::uint32_t> sources) {
    std::vector<glm::vec3> offsets;
    if (shape && base)
        for (const std::uint32_t source : sources)
            offsets.push_back(toGlm(isRelative ? shape[source] : shape[source] - base[source]));
    return offsets;
}

/// Equal for vertices that deform alike.
std::vector<std::uint64_t> deformIdentities(const aiMesh& mesh, const std::vector<std::vector<Influence>>& influences) {
    std::vector<std::uint64_t> identities(mesh.mNumVertices);
    for (std::size_t vertex = 0; vertex < identities.size(); ++vertex) {
        std::string bytes = encodeMessage(influences[vertex]);
        for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
            if (shape->mVertices) wire::append(bytes, toGlm(shape->mVertices[vertex]));
        identities[vertex] = std::hash<std::string>{}(bytes);
    }
    return identities;
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, const SceneHints& hints, Draft& draft)
        : scene_(scene), hints_(hints), draft_(draft) {}

    NodesByName convert() && {
        convertMaterials(scene_, draft_);
        if (hints_.dropRoot && scene_.mRootNode->mNumMeshes == 0)
            addChildren(*scene_.mRootNode, noNode);
        else
            addNode(*scene_.mRootNode, noNode);
        for (int node = 0; node < std::ssize(sources_); ++node) addMeshesOf(node);
        gatherSkins(draft_, jointOrder(), skinPlans_);
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
            draft_.clips.push_back(convertClip(*animation, byName_, draft_));
        return std::move(byName_);
    }

private:
    void addChildren(const aiNode& source, int parent) {
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) addNode(*child, parent);
    }

    void addNode(const aiNode& source, int parent) {
        const auto index = static_cast<int>(draft_.nodes.size());
        checkRoomForNode(draft_.nodes.size());
        const auto renamed = hints_.displayNames.find(source.mName.C_Str());
        const glm::mat4 matrix = toGlm(source.mTransformation);
        const Node& node = draft_.nodes.emplace_back(
            Node{renamed == hints_.displayNames.end() ? textOf(source.mName) : renamed->second,
                 parent,
                 decompose(matrix),
                 {},
                 false,
                 index});
        if (losesShear(matrix, node.rest))
            draft_.warnings.push_back({"sheared-node", Severity::warning,
                                       fmt::format("The matrix of '{}' has shear. It is shown without.", node.name),
                                       "Apply the scale of its parents before exporting."});
        byName_.emplace(source.mName.C_Str(), index);
        sources_.push_back(&source);
        addChildren(source, index);
    }

    /// Influences come to refer to the plan's list of bones.
    std::vector<std::vector<Influence>> readWeights(const aiMesh& mesh, SkinPlan& plan) const {
        std::vector<std::vector<Influence>> influences(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto node = byName_.find(bone->mName.C_Str());
            if (node == byName_.end()) refuse("its skin names the joint '{}', which is no node", textOf(bone->mName));
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                if (weight.mWeight != 0)
                    influences.at(weight.mVertexId)
                        .push_back({static_cast<std::uint32_t>(plan.bones.size()), weight.mWeight});
            plan.bones.push_back({node->second, toGlm(bone->mOffsetMatrix)});
        }
        return influences;
    }

    void addPrimitive(const aiMesh& source, Node& node, Mesh& mesh, SkinPlan& plan) const {
        const std::span shapes(source.mAnimMeshes, source.mNumAnimMeshes);
        if (std::ranges::any_of(shapes,
                                [&](const aiAnimMesh* shape) { return shape->mNumVertices != source.mNumVertices; }))
            refuse("a morph target of '{}' does not match its vertices", node.name);
        const std::vector<std::vector<Influence>> influences = readWeights(source, plan);
        auto [primitive, sources] = convertSurface(source, deformIdentities(source, influences), draft_);
        if (primitive.indices.empty()) return;
        if (source.HasBones()) setInfluences(primitive, sources, influences);
        const bool isRelative = source.mMethod == aiMorphingMethod_MORPH_RELATIVE;
        for (const aiAnimMesh* shape : shapes) {
            primitive.morphTargets.push_back({morphOffsets(shape->mVertices, source.mVertices, isRelative, sources),
                                              morphOffsets(shape->mNormals, source.mNormals, isRelative, sources)});
            makeSparse(primitive.morphTargets.back());
            if (node.morphs.size() < primitive.morphTargets.size())
                node.morphs.push_back({textOf(shape->mName), shape->mWeight});
        }
        mesh.primitives.push_back(std::move(primitive));
    }

    void addMeshesOf(int index) {
        const std::vector parts(sources_[index]->mMeshes, sources_[index]->mMeshes + sources_[index]->mNumMeshes);
        if (const auto shared = rigidMeshes_.find(parts); shared != rigidMeshes_.end()) {
            draft_.instances.push_back({index, shared->second});
            return;
        }
        Node& node = draft_.nodes[index];
        Mesh mesh{node.name};
        SkinPlan plan{static_cast<int>(draft_.instances.size())};
        for (const unsigned part : parts) {
            if (part >= scene_.mNumMeshes) refuse("a mesh of '{}' is out of range", node.name);
            addPrimitive(*scene_.mMeshes[part], node, mesh, plan);
        }
        if (mesh.primitives.empty()) return;
        draft_.instances.push_back({index, static_cast<int>(draft_.meshes.size())});
        draft_.meshes.push_back(std::move(mesh));
        if (!plan.bones.empty())
            skinPlans_.push_back(std::move(plan));
        else if (node.morphs.empty())
            rigidMeshes_.emplace(parts, draft_.instances.back().mesh);
    }

    [[nodiscard]] std::vector<int> jointOrder() const {
        std::vector<int> joints;
        for (const std::string& name : hints_.joints)
            if (const auto node = byName_.find(name); node != byName_.end()) joints.push_back(node->second);
        return joints;
    }

    const aiScene& scene_;
    const SceneHints& hints_;
    Draft& draft_;
    std::vector<const aiNode*> sources_; ///< For each node of the draft.
    NodesByName byName_;
    std::map<std::vector<unsigned>, int> rigidMeshes_;
    std::vector<SkinPlan> skinPlans_;
};

} // namespace

NodesByName convertScene(const aiScene& scene, const SceneHints& hints, Draft& draft) {
    if (!scene.mRootNode) refuse("it holds no scene");
    return SceneConverter(scene, hints, draft).convert();
}

} // namespace rigscope
