#include "tests/support/fbx_builder.h"

#include <cmath>

namespace rigscope::test {
namespace {

constexpr FbxBuilder::Id firstFbxId = 1000;

std::int64_t ticksOf(double seconds) {
    return std::llround(seconds * 46'186'158'000);
}

FbxRecord propertyRecord(const std::string& name, const std::vector<double>& numbers) {
    const bool isWhole = name.find("Axis") != std::string::npos || name.ends_with("Mode") || name.ends_with("Type") ||
                         name.ends_with("Order") || name.ends_with("Active");
    if (isWhole) return {"P", {name, "int", "", "", static_cast<int>(numbers[0])}};
    if (name.starts_with("Local")) return {"P", {name, "KTime", "Time", "", ticksOf(numbers[0])}};
    FbxRecord record{"P", {name, numbers.size() == 3 ? "Vector3D" : "double", "", "A"}};
    record.values.insert(record.values.end(), numbers.begin(), numbers.end());
    return record;
}

std::vector<double> translationMatrix(const glm::dvec3& by) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, by.x, by.y, by.z, 1};
}

} // namespace

FbxBuilder::Id FbxBuilder::add(const std::string& kind, const std::string& name, const std::string& subkind, Id owner,
                               std::vector<FbxRecord> children) {
    const Id id = firstFbxId + std::ssize(objects_);
    children.insert(children.begin(), FbxRecord{"Properties70"});
    objects_.push_back({kind, {id, FbxName{kind, name}, subkind}, std::move(children)});
    if (owner >= 0) link(id, owner);
    return id;
}

void FbxBuilder::link(Id source, Id destination, const std::string& property) {
    links_.push_back({"C", {property.empty() ? "OO" : "OP", source, destination}});
    if (!property.empty()) links_.back().values.emplace_back(property);
}

void FbxBuilder::set(Id object, const std::string& property, const std::vector<double>& numbers) {
    objects_.at(object - firstFbxId).children[0].children.push_back(propertyRecord(property, numbers));
}

void FbxBuilder::setGlobal(const std::string& property, double number) {
    settings_.push_back(propertyRecord(property, {number}));
}

FbxBuilder::Id FbxBuilder::model(const std::string& name, Id parent, const glm::dvec3& translation,
                                 const std::string& subkind) {
    const Id id = add("Model", name, subkind, parent);
    set(id, "Lcl Translation", {translation.x, translation.y, translation.z});
    return id;
}

FbxBuilder::Id FbxBuilder::mesh(Id owner, const std::vector<double>& points, const std::vector<int>& corners,
                                std::vector<FbxRecord> layers) {
    if (layers.empty())
        layers.push_back({"LayerElementMaterial",
                          {0},
                          {{"MappingInformationType", {"AllSame"}},
                           {"ReferenceInformationType", {"IndexToDirect"}},
                           {"Materials", {std::vector{0}}}}});
    FbxRecord layer{"Layer", {0}, {{"Version", {100}}}};
    for (const FbxRecord& element : layers)
        layer.children.push_back({"LayerElement", {}, {{"Type", {element.name}}, {"TypedIndex", {0}}}});
    layers.insert(layers.end(), {layer, {"Vertices", {points}}, {"PolygonVertexIndex", {corners}}});
    return add("Geometry", "", "Mesh", owner, std::move(layers));
}

void FbxBuilder::cluster(Id skin, Id bone, const glm::dvec3& boundAt, const std::vector<int>& points,
                         const std::vector<double>& weights) {
    link(bone, add("Deformer", "", "Cluster", skin,
                   {{"Indexes", {points}},
                    {"Weights", {weights}},
                    {"Transform", {translationMatrix(-boundAt)}},
                    {"TransformLink", {translationMatrix(boundAt)}}}));
}

FbxBuilder::Id FbxBuilder::shapes(Id geometry, const std::string& name, const std::vector<int>& points,
                                  const std::vector<glm::dvec3>& offsets, const std::vector<double>& fullWeights) {
    const Id slider = add("Deformer", "Shapes." + name, "BlendShapeChannel",
                          add("Deformer", "Shapes", "BlendShape", geometry), {{"FullWeights", {fullWeights}}});
    for (const glm::dvec3& offset : offsets) {
        std::vector<double> numbers;
        for (std::size_t i = 0; i < points.size(); ++i) numbers.insert(numbers.end(), {offset.x, offset.y, offset.z});
        add("Geometry", name, "Shape", slider, {{"Indexes", {points}}, {"Vertices", {numbers}}});
    }
    return slider;
}

void FbxBuilder::texture(Id owner, const std::string& path, const std::string& bytes) {
    const Id map = add("Texture", "Map", "", -1, {{"RelativeFilename", {path}}});
    link(map, add("Material", "Cloth", "", owner, {{"ShadingModel", {"lambert"}}}), "DiffuseColor");
    if (!bytes.empty()) add("Video", "Map", "Clip", map, {{"RelativeFilename", {path}}, {"Content", {FbxBlob{bytes}}}});
}

FbxBuilder::Id FbxBuilder::take(const std::string& name, double start, double stop) {
    const Id stack = add("AnimationStack", name, "", -1);
    set(stack, "LocalStart", {start});
    set(stack, "LocalStop", {stop});
    return add("AnimationLayer", "Base", "", stack);
}

void FbxBuilder::animate(Id layer, Id object, const std::string& property, char axis, const std::vector<FbxKey>& keys) {
    std::vector<std::int64_t> times;
    std::vector<float> values;
    std::vector<int> flags;
    std::vector<float> data;
    std::vector<int> runs;
    for (const FbxKey& key : keys) {
        times.push_back(ticksOf(key.seconds));
        values.push_back(key.value);
        if (runs.empty() || key.flags != flags.back() || key.flags == FbxKey::cubic) {
            flags.push_back(key.flags);
            data.insert(data.end(), {key.slope, 0, 0, 0});
            runs.push_back(0);
        }
        ++runs.back();
    }
    const Id group = add("AnimationCurveNode", property, "", layer);
    link(group, object, property);
    link(add("AnimationCurve", "", "", -1,
             {{"KeyTime", {times}},
              {"KeyValueFloat", {values}},
              {"KeyAttrFlags", {flags}},
              {"KeyAttrDataFloat", {data}},
              {"KeyAttrRefCount", {runs}}}),
         group, std::string("d|") + axis);
}

std::vector<FbxRecord> FbxBuilder::sections(int version) const {
    return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}, {"Creator", {creator}}}},
            {"GlobalSettings", {}, {{"Properties70", {}, settings_}}},
            {"Objects", {}, {objects_.begin(), objects_.end()}},
            {"Connections", {}, links_}};
}

FbxArm::FbxArm(bool withMesh) {
    animate(bend, elbow, "Lcl Rotation", 'Z', {{0, 0}, {1, 90}});
    if (!withMesh) return;
    sleeve = model("Sleeve", 0, {}, "Mesh");
    geometry = mesh(sleeve, {100, 0, 0, 200, 0, 0, 100, 100, 0}, {0, 1, ~2});
    cluster(add("Deformer", "", "Skin", geometry), elbow, {100, 0, 0}, {0, 1, 2}, {1, 1, 1});
}

} // namespace rigscope::test
