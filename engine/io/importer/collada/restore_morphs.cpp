#include "engine/io/importer/collada/morphs.h"
#include "engine/io/refusal.h"

#include <assimp/scene.h>

#include <algorithm>

namespace rigscope::collada {
namespace {

aiAnimMesh* shapeOf(const aiMesh& moved, const std::string& name, float weight) {
    auto* shape = new aiAnimMesh;
    shape->mName = name;
    shape->mWeight = weight;
    shape->mNumVertices = moved.mNumVertices;
    shape->mVertices = new aiVector3D[moved.mNumVertices];
    std::copy_n(moved.mVertices, moved.mNumVertices, shape->mVertices);
    return shape;
}

} // namespace

void Morphs::restore(aiScene& scene) const {
    if (!scene.mRootNode) return;
    for (const Controller& controller : controllers_)
        for (auto [user, end] = users.equal_range(controller.weights); user != end; ++user) {
            const aiNode* node = scene.mRootNode->FindNode(user->second.c_str());
            for (unsigned part = 0; node && part < node->mNumMeshes; ++part) {
                aiMesh& mesh = *scene.mMeshes[node->mMeshes[part]];
                if (mesh.mAnimMeshes) continue;
                mesh.mMethod =
                    controller.isRelative ? aiMorphingMethod_MORPH_RELATIVE : aiMorphingMethod_MORPH_NORMALIZED;
                mesh.mAnimMeshes = new aiAnimMesh*[controller.targets.size()];
                for (const auto& [spareNode, name, weight] : controller.targets) {
                    const aiNode* spare = scene.mRootNode->FindNode(spareNode.c_str());
                    if (!spare || part >= spare->mNumMeshes) refuse("the morph target '{}' cannot be read", name);
                    mesh.mAnimMeshes[mesh.mNumAnimMeshes++] =
                        shapeOf(*scene.mMeshes[spare->mMeshes[part]], name, weight);
                }
            }
        }
    const auto isSpare = [](const aiNode* node) {
        return std::string_view(node->mName.C_Str()).starts_with("rigscope-morph-");
    };
    scene.mRootNode->mNumChildren -=
        std::ranges::remove_if(std::span(scene.mRootNode->mChildren, scene.mRootNode->mNumChildren), isSpare).size();
}

} // namespace rigscope::collada
