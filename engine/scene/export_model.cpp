#include "engine/scene/export_model.h"

#include "engine/edit/rework.h"
#include "engine/model/mesh_transform.h"
#include "engine/model/morphs.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Takes meshes out of a model, and puts sockets and props in.
class Outfitter {
public:
    Outfitter(const Model& model, Findings& warnings) : model_(model), rework_(model), warnings_(warnings) {}

    void leaveOut(const std::function<bool(std::size_t instance)>& isLeftOut) {
        std::vector<MeshInstance> kept;
        for (std::size_t index = 0; index < model_.instances.size(); ++index)
            if (isLeftOut(index))
                dropMorphsOf(model_.instances[index].node);
            else
                kept.push_back(model_.instances[index]);
        rework_.instances = std::move(kept);
    }

    /// `prop` is null for a socket alone.
    Result<> attach(const Attachment& attachment, const ModelPtr& prop) {
        const std::string name = attachment.name.empty() ? attachment.file.stem().string() : attachment.name;
        const std::optional<int> bone = model_.skeleton.find(attachment.bone);
        if (!bone) {
            warnings_.push_back({"missing-bone", Severity::warning, model_.file,
                                 fmt::format("'{}' is left out, since there is no bone '{}'.", name, attachment.bone),
                                 "Put it on another bone."});
            return {};
        }
        const int socket = rework_.addNode({name, *bone, attachment.grip});
        if (!attachment.name.empty() && rework_.nodes[socket].name != name)
            return failIn(model_.file, "the socket '{}' has the name of another node", name);
        sockets_.insert(rework_.nodes[socket].name);
        if (!prop) return {};
        if (prop->lacksTextures() || (!model_.original && model_.lacksTextures()))
            return failIn(attachment.file, "it cannot be included, since the files were loaded without their textures");
        return applyEdit(RestToBind{.rebindsMeshes = true}, *prop).map([&](const Model& posed) {
            addProp(posed, socket);
        });
    }

    Result<Model> finish(bool socketsAsJoints) && {
        Result<Model> made = std::move(rework_).finish();
        if (!made) return made;
        std::ranges::move(meshes_, back_inserter(made->meshes));
        std::ranges::move(materials_, back_inserter(made->materials));
        std::ranges::move(images_, back_inserter(made->images));
        if (!socketsAsJoints || sockets_.empty() || made->skeleton.skins().empty()) return made;
        return applyEdit(AddJoints{sockets_}, *made);
    }

private:
    void dropMorphsOf(int node) {
        rework_.nodes[node].morphs.clear();
        for (std::vector<Channel>& channels : rework_.clips)
            if (0 < std::erase_if(channels, [&](const Channel& channel) {
                    return channel.node == node && channel.property == Property::weights;
                }))
                append(warnings_,
                       {{"export-morphs-dropped", Severity::warning, model_.file,
                         fmt::format("The morph keys of '{}' are left out with its mesh.", model_.skeleton.label(node)),
                         "Export that mesh too to keep them."}});
    }

    /// As it rests, with no skin, morph targets or clips of its own.
    void addProp(const Model& prop, int socket) {
        const Pose rest = restPose(prop.skeleton);
        for (const MeshInstance& instance : prop.instances) {
            Mesh mesh = prop.meshOf(instance);
            for (Primitive& primitive : mesh.primitives) {
                applyMorphs(primitive, morphWeightsOf(prop.skeleton, rest, instance.node));
                // Even the identity has a job: it brings the morphed normals back to unit length.
                transformPrimitive(primitive, instance.skins(primitive) ? glm::mat4(1) : rest.model[instance.node]);
                primitive.influencesPerVertex = 0;
                primitive.influences.clear();
                primitive.origin = {};
                primitive.variantMaterials.clear();
                if (primitive.material >= 0)
                    primitive.material += static_cast<int>(model_.materials.size() + materials_.size());
            }
            const int node = rework_.addNode({prop.nameOf(instance), socket});
            rework_.instances.push_back({node, static_cast<int>(model_.meshes.size() + meshes_.size())});
            meshes_.push_back(std::move(mesh));
        }
        for (Material material : prop.materials) {
            for (const TextureRole role : allTextureRoles)
                if (material.has(role))
                    material.texture(role).image += static_cast<int>(model_.images.size() + images_.size());
            materials_.push_back(std::move(material));
        }
        std::ranges::copy(prop.images, back_inserter(images_));
    }

    const Model& model_;
    edits::Rework rework_;
    Findings& warnings_;
    std::set<std::string> sockets_;
    std::vector<Mesh> meshes_;
    std::vector<Material> materials_;
    std::vector<std::shared_ptr<const Image>> images_;
};

} // namespace

Result<Model> modelToExport(const Scene& scene, const ExportOptions& options, std::span<const Clip> clips,
                            Findings& warnings) {
    const Character& character = *scene.character;
    Model model = character.model->share();
    model.clips = {};
    for (const Clip& clip : clips) model.clips.add(clip);
    const auto isLeftOut = [&](std::size_t instance) {
        return options.setup.leavesOut(scene.workspace.hiddenMeshes.contains(character.meshNames[instance]));
    };
    const auto hasProp = [&](const Attachment& attachment) {
        return options.setup.includesProps() && !attachment.file.empty();
    };
    std::vector<Attachment> attachments = scene.workspace.attachments;
    std::erase_if(attachments,
                  [&](const Attachment& attachment) { return attachment.name.empty() && !hasProp(attachment); });
    bool changes = !attachments.empty();
    for (std::size_t instance = 0; instance < model.instances.size(); ++instance) changes |= isLeftOut(instance);
    if (!changes) return model;

    Outfitter outfitter(model, warnings);
    outfitter.leaveOut(isLeftOut);
    for (const Attachment& attachment : attachments) {
        const ModelPtr prop = hasProp(attachment) ? modelOf(scene.files, attachment.file) : nullptr;
        if (hasProp(attachment) && !prop)
            return failIn(attachment.file, "it cannot be opened, so it cannot be included");
        if (const Result<> attached = outfitter.attach(attachment, prop); !attached) return errorOf(attached);
    }
    return std::move(outfitter).finish(options.setup.socketsAsJoints);
}

} // namespace rigscope
