#include "engine/io/draft/space.h"
#include "engine/io/importer/assimp_parts.h"
#include "engine/io/importer/fbx/import_steps.h"
#include "engine/model/morphs.h"

namespace rigscope::fbx {
namespace {

/// A mesh's control points, which weights and shapes refer to, and which Assimp does not pass on.
class ControlPoints {
public:
    explicit ControlPoints(const Object& geometry)
        : numbers_(geometry["Vertices"].array<double>()),
          corners_(geometry["PolygonVertexIndex"].array<std::int64_t>()) {}

    [[nodiscard]] std::size_t count() const { return numbers_.size() / 3; }

    /// The control point of each of Assimp's vertices; empty if the mesh is not of this geometry. Assimp lists the
    /// corners of all polygons of one material in the file's order, so each polygon is either next or left out.
    [[nodiscard]] std::vector<std::uint64_t> behind(const aiMesh& mesh) const {
        std::vector<std::uint64_t> points;
        std::size_t polygonStart = 0;
        bool matches = true;
        for (const std::int64_t corner : corners_) {
            // The last corner of a polygon has its bits inverted.
            const std::uint64_t point = corner < 0 ? ~corner : corner;
            matches = matches && points.size() < mesh.mNumVertices && isAt(point, toGlm(mesh.mVertices[points.size()]));
            points.push_back(point);
            if (corner >= 0) continue;
            if (!matches) points.resize(polygonStart);
            polygonStart = points.size();
            matches = true;
        }
        if (!matches) points.resize(polygonStart);
        return points.size() == mesh.mNumVertices ? points : std::vector<std::uint64_t>();
    }

    /// Assimp reads some spellings of a NaN as plain numbers, which would hide the fault.
    void restoreNonFinite(WeldedMesh& surface) const {
        for (std::size_t vertex = 0; vertex < surface.sources.size(); ++vertex)
            if (const glm::dvec3 own = glm::make_vec3(&numbers_[std::size_t{3} * surface.sources[vertex]]);
                !std::isfinite(own.x + own.y + own.z))
                surface.primitive.positions[vertex] = own;
    }

private:
    /// Assimp's own reading of decimals may be off in the last digits.
    [[nodiscard]] bool isAt(std::uint64_t point, const glm::dvec3& position) const {
        if (point >= count()) return false;
        const glm::dvec3 own = glm::make_vec3(&numbers_[3 * point]);
        // A NaN is repaired later.
        return !(glm::distance(own, position) > 1e-6 * glm::length(own) + 1e-12);
    }

    std::vector<double> numbers_;
    std::vector<std::int64_t> corners_;
};

std::vector<glm::vec3> atPoints(const std::vector<glm::vec3>& offsets, std::span<const std::uint32_t> points) {
    std::vector<glm::vec3> picked;
    if (offsets.empty() ||
        std::ranges::all_of(points, [&](std::uint32_t point) { return offsets[point] == glm::vec3(0); }))
        return picked;
    for (const std::uint32_t point : points) picked.push_back(offsets[point]);
    return picked;
}

class MeshImporter {
public:
    MeshImporter(Import& state, const aiScene& scene) : state_(state), draft_(state.draft), scene_(scene) {}

    /// Assimp's tree has the shape of ours, so nodes pair up by their places, whatever their names.
    void addAll() {
        std::vector<const aiNode*> twins;
        std::map<const aiNode*, unsigned> childrenSeen;
        for (const SceneNode& node : state_.nodes) {
            const aiNode* parent = node.parent < 0 ? scene_.mRootNode : twins[node.parent];
            const bool isLeftOut = node.model->subkind == "IKEffector" || node.model->subkind == "FKEffector";
            const bool exists = parent && !isLeftOut && childrenSeen[parent] < parent->mNumChildren;
            twins.push_back(exists ? parent->mChildren[childrenSeen[parent]++] : nullptr);
            if (exists)
                addMeshOf(twins.size() - 1, {twins.back()->mMeshes, twins.back()->mMeshes + twins.back()->mNumMeshes});
        }
    }

private:
    void addMeshOf(std::size_t index, const std::vector<unsigned>& parts) {
        const Object& model = *state_.nodes[index].model;
        const glm::dmat4 geometric = geometricTransform(model);
        const int node = state_.meshNodes[index];
        if (node == noNode) return;
        const bool isSwitched = node != state_.draftNodes[index];
        if (const auto shared = rigidMeshes_.find(parts);
            !isSwitched && shared != rigidMeshes_.end() && shared->second.first == geometric) {
            draft_.instances.push_back({node, shared->second.second});
            return;
        }
        Mesh mesh{model.name};
        SkinPlan plan{static_cast<int>(draft_.instances.size())};
        std::span unused = parts;
        for (const Object* geometry : model.parts("Geometry", "Mesh"))
            addGeometry(*geometry, state_.shapes[index], unused, mesh, plan);
        if (mesh.primitives.empty()) return;

        draft_.instances.push_back({node, static_cast<int>(draft_.meshes.size()), -1, isSwitched});
        if (std::ranges::any_of(mesh.primitives, &Primitive::influencesPerVertex)) {
            for (SkinPlan::Bone& bone : plan.bones) bone.fromMesh *= geometric;
            if (plan.meshToWorld) *plan.meshToWorld *= geometric;
            state_.skinPlans.push_back(std::move(plan));
        } else {
            transformMesh(mesh, geometric);
            rigidMeshes_.try_emplace(parts, geometric, draft_.instances.back().mesh);
        }
        draft_.meshes.push_back(std::move(mesh));
    }

    /// Takes Assimp's meshes of that geometry, one for each material, off the front of `parts`.
    void addGeometry(const Object& geometry, std::span<const ShapeChannel> channels, std::span<const unsigned>& parts,
                     Mesh& mesh, SkinPlan& plan) const {
        const ControlPoints controlPoints(geometry);
        const std::vector<std::vector<Influence>> influences =
            readClusters(state_, geometry, controlPoints.count(), plan);
        const std::vector<float> dualShares = readDualQuaternionShares(geometry, influences.size());
        const bool deforms = !influences.empty() || !channels.empty();
        std::vector<WeldedMesh> surfaces;
        for (; !parts.empty(); parts = parts.subspan(1)) {
            const aiMesh& source = *scene_.mMeshes[parts.front()];
            const std::vector<std::uint64_t> points = controlPoints.behind(source);
            if (points.empty()) break;
            WeldedMesh surface =
                convertSurface(source, deforms ? std::span(points) : std::span<const std::uint64_t>(), draft_);
            for (std::uint32_t& vertex : surface.sources) vertex = points[vertex];
            controlPoints.restoreNonFinite(surface);
            if (!influences.empty()) setInfluences(surface.primitive, surface.sources, influences);
            for (std::size_t vertex = 0; !dualShares.empty() && vertex < surface.sources.size(); ++vertex)
                surface.primitive.dualQuaternionShares.push_back(dualShares[surface.sources[vertex]]);
            if (!surface.primitive.indices.empty()) surfaces.push_back(std::move(surface));
        }
        for (const ShapeChannel& channel : channels)
            for (const ShapeChannel::Shape& shape : channel.shapes) {
                const MorphTarget target = isPartOf(*channel.slider, geometry)
                                               ? readShape(channel, *shape.geometry, controlPoints.count())
                                               : MorphTarget();
                for (auto& [primitive, points] : surfaces)
                    makeSparse(primitive.morphTargets.emplace_back(MorphTarget{
                        atPoints(target.positions, points),
                        primitive.normals.empty() ? std::vector<glm::vec3>() : atPoints(target.normals, points)}));
            }
        for (WeldedMesh& surface : surfaces) mesh.primitives.push_back(std::move(surface.primitive));
    }

    static bool isPartOf(const Object& slider, const Object& geometry) {
        return std::ranges::any_of(slider.destinations, [&](const Link& deformer) {
            return std::ranges::count(deformer.object->destinations, &geometry, &Link::object) > 0;
        });
    }

    Import& state_;
    Draft& draft_;
    const aiScene& scene_;
    std::map<std::vector<unsigned>, std::pair<glm::dmat4, int>> rigidMeshes_; ///< With their geometric transforms.
};

} // namespace

void importMeshes(Import& state, const aiScene& scene) {
    convertMaterials(scene, state.draft);
    MeshImporter(state, scene).addAll();
}

} // namespace rigscope::fbx
