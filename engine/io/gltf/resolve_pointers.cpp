#include "engine/io/gltf/resolve_pointers.h"

#include "engine/io/gltf/accessors.h"
#include "engine/io/gltf/json_values.h"
#include "engine/io/gltf/samplers.h"
#include "engine/io/refusal.h"

#include <regex>

namespace rigscope::gltf {
namespace {

constexpr const char* pointerExtension = "KHR_animation_pointer";

struct Pointer {
    std::vector<int> nodes;
    std::string path;
    std::optional<std::size_t> weight; ///< If it is only one of them.
};

std::optional<Pointer> pointerOf(const Json& json, const Json& channel) {
    static const std::regex form(R"(/(nodes|meshes)/(\d{1,8})/(translation|rotation|scale|weights)(?:/(\d{1,8}))?)");
    const Json& text = member(extensionIn(member(channel, "target"), pointerExtension), "pointer");
    std::smatch parts;
    if (!text.is_string() || text.get_ref<const std::string&>().size() > 64 ||
        !std::regex_match(text.get_ref<const std::string&>(), parts, form) ||
        (parts[3] != "weights" && (parts[1] == "meshes" || parts[4].matched)))
        return {};
    Pointer pointer{{}, parts[3], parts[4].matched ? std::optional(std::stoul(parts[4])) : std::nullopt};
    const int index = std::stoi(parts[2]);
    const Json& nodes = member(json, "nodes");
    if (parts[1] == "nodes" && index < std::ssize(nodes)) pointer.nodes = {index};
    for (int node = 0; parts[1] == "meshes" && node < std::ssize(nodes); ++node)
        if (member(nodes[node], "mesh") == index && !nodes[node].contains("weights")) pointer.nodes.push_back(node);
    return pointer.nodes.empty() ? std::nullopt : std::optional(pointer);
}

std::vector<float> restWeightsOf(const Json& json, int index) {
    const Json& node = json["nodes"][index];
    if (!node.contains("mesh")) return {};
    const Json& mesh = json["meshes"][node["mesh"].get<int>()];
    std::vector<float> weights = (node.contains("weights") ? node : mesh).value("weights", std::vector<float>());
    std::size_t count = 0;
    for (const Json& primitive : member(mesh, "primitives"))
        count = std::max(count, member(primitive, "targets").size());
    weights.resize(count);
    return weights;
}

/// Core glTF keys all of a node's weights at once. Steps and cubic curves get the keys that straight lines need.
Curve joinedWeights(std::vector<float> weights, const std::map<std::size_t, Curve>& curves) {
    constexpr int cubicSteps = 8;
    std::set<float> times;
    for (const auto& [weight, curve] : curves)
        for (int key = 0; key < curve.keyCount(); ++key) {
            times.insert(curve.times[key]);
            if (key > 0 && curve.interpolation == Interpolation::step)
                times.insert(std::lerp(curve.times[key - 1], curve.times[key], 0.999F));
            for (int step = 1; key > 0 && curve.interpolation == Interpolation::cubicSpline && step < cubicSteps;
                 ++step)
                times.insert(std::lerp(curve.times[key - 1], curve.times[key], static_cast<float>(step) / cubicSteps));
        }
    checkArrayLength(times.size() * weights.size());
    Curve joined{Interpolation::linear, static_cast<int>(weights.size()), {times.begin(), times.end()}};
    for (const float time : times) {
        for (const auto& [weight, curve] : curves) weights[weight] = sampleComponent(curve, time, 0);
        std::ranges::copy(weights, back_inserter(joined.values));
    }
    return joined;
}

/// Returns whether pointers remain.
bool resolveIn(Document& document, int clip) {
    Json& animation = document.json["animations"][clip];
    Accessors accessors(document);
    Json channels = Json::array();
    const auto addChannel = [&](int node, const std::string& path, const Json& sampler) {
        document.pointerChannels.emplace(
            clip, pushBack(channels, {{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}}));
    };
    std::map<int, std::map<std::size_t, Curve>> singleWeights;
    bool remain = false;
    for (const Json& channel : member(animation, "channels")) {
        const std::optional<Pointer> pointer = pointerOf(document.json, channel);
        const std::size_t sampler = channel.value("sampler", SIZE_MAX);
        if (!pointer || sampler >= member(animation, "samplers").size() ||
            (pointer->weight && *pointer->weight >= restWeightsOf(document.json, pointer->nodes[0]).size())) {
            remain |= member(member(channel, "target"), "path") == "pointer";
            channels.push_back(channel);
            continue;
        }
        for (const int node : pointer->nodes)
            if (pointer->weight)
                valueOrRefuse(validate(singleWeights[node][*pointer->weight] =
                                           readCurve(accessors, animation["samplers"][sampler], Property::weights)));
            else
                addChannel(node, pointer->path, sampler);
    }
    for (const auto& [node, curves] : singleWeights) {
        const Curve joined = joinedWeights(restWeightsOf(document.json, node), curves);
        addChannel(node, "weights", pushBack(animation["samplers"], writeSampler(document, joined, Property::weights)));
    }
    animation["channels"] = std::move(channels);
    return remain;
}

} // namespace

void resolvePointers(Document& document) {
    const Json& used = member(document.json, "extensionsUsed");
    if (!used.is_array() || std::ranges::count(used, Json(pointerExtension)) == 0) return;
    bool remain = false;
    for (int clip = 0; clip < std::ssize(member(document.json, "animations")); ++clip)
        remain |= resolveIn(document, clip);
    if (!remain) document.forgetExtension(pointerExtension);
    document.isChanged = true;
}

} // namespace rigscope::gltf
