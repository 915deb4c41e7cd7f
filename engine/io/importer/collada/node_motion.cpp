#include "engine/io/importer/collada/node_motion.h"

#include "engine/io/refusal.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace rigscope::collada {
namespace {

/// An angle that goes straight is no slerp, so long turns get a key every frame, and at least one a quarter turn.
int piecesOfTurn(double seconds, double degrees) {
    constexpr double framesPerSecond = 30;
    constexpr double mostPieces = 100'000;
    return degrees == 0 ? 1
                        : static_cast<int>(std::min(
                              std::max(std::round(seconds * framesPerSecond), std::ceil(degrees / 90)), mostPieces));
}

void addKey(Curve& curve, double time, const auto& value) {
    curve.times.push_back(static_cast<float>(time));
    for (int i = 0; i < curve.width; ++i) curve.values.push_back(static_cast<float>(value[i]));
}

} // namespace

NodeMotion::NodeMotion(const pugi::xml_node& element, const Node& node) {
    static const std::map<std::string_view, std::size_t> sizes = {
        {"matrix", 16}, {"lookat", 9}, {"rotate", 4}, {"translate", 3}, {"scale", 3}};
    for (const pugi::xml_node child : element.children()) {
        const auto size = sizes.find(child.name());
        if (size == sizes.end()) continue;
        transforms_.push_back({child.name(), child.attribute("sid").value(), numbersOf(child)});
        if (transforms_.back().numbers.size() < size->second)
            refuse("a <{}> of '{}' has too few numbers", child.name(), node.name);
    }
    for (const MorphSlot& morph : node.morphs) weights_.numbers.push_back(morph.restWeight);
}

bool NodeMotion::addTransformChannel(const Channel& channel) {
    const auto target = std::ranges::find(transforms_, channel.sid, &Target::sid);
    return target != transforms_.end() && target->add(channel);
}

bool NodeMotion::addMorphChannel(const Channel& channel) {
    return weights_.add(channel);
}

bool NodeMotion::Target::add(const Channel& channel) {
    if (channel.firstNumber + channel.width > numbers.size()) return false;
    channels.push_back(channel);
    return true;
}

void NodeMotion::Target::moveTo(double time) {
    for (const Channel& channel : channels) channel.apply(time, numbers);
}

glm::dmat4 NodeMotion::Target::matrix() const {
    const auto vector = [this](std::size_t first) { return glm::make_vec3(&numbers[first]); };
    const glm::dmat4 identity(1);
    if (tag == "matrix") return glm::transpose(glm::make_mat4(numbers.data()));
    if (tag == "lookat") return glm::inverse(glm::lookAt(vector(0), vector(3), vector(6)));
    if (tag == "translate") return glm::translate(identity, vector(0));
    if (tag == "scale") return glm::scale(identity, vector(0));
    return glm::length(vector(0)) > 0 ? glm::rotate(identity, glm::radians(numbers[3]), vector(0)) : identity;
}

std::vector<double> NodeMotion::keyTimes(std::span<const Target> targets, const TimeRange& range) {
    constexpr double instant = 1e-5;
    std::vector<double> times;
    for (const Target& target : targets)
        for (const Channel& channel : target.channels) {
            times.insert(times.end(), channel.times.begin(), channel.times.end());
            const bool turns = target.tag == "rotate" && channel.firstNumber + channel.width == 4;
            const auto angle = [&](std::size_t key) { return channel.values[(key + 1) * channel.width - 1]; };
            for (std::size_t key = 0; key < channel.holds.size(); ++key) {
                const double from = channel.times[key];
                const double to = channel.times[key + 1];
                if (channel.holds[key]) times.push_back(std::max(to - instant, from));
                const int pieces =
                    turns && !channel.holds[key] ? piecesOfTurn(to - from, std::abs(angle(key + 1) - angle(key))) : 1;
                for (int piece = 1; piece < pieces; ++piece) times.push_back(from + (to - from) * piece / pieces);
            }
        }
    for (double& time : times)
        time = std::min(std::max(time, range.start.value_or(time)), range.end.value_or(INFINITY));
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
}

void NodeMotion::bake(int node, const TimeRange& range, DraftClip& clip) {
    const double start = range.start.value_or(0);
    Curve translation{Interpolation::linear, 3};
    Curve rotation{Interpolation::linear, 4};
    Curve scale{Interpolation::linear, 3};
    glm::quat last(1, 0, 0, 0);
    for (const double time : keyTimes(transforms_, range)) {
        glm::dmat4 matrix(1);
        for (Target& transform : transforms_) {
            transform.moveTo(time);
            matrix *= transform.matrix();
        }
        const Transform local = decompose(glm::mat4(matrix));
        last = glm::dot(last, local.rotation) < 0 ? -local.rotation : local.rotation;
        addKey(translation, time - start, local.translation);
        addKey(rotation, time - start, glm::vec4(last.x, last.y, last.z, last.w));
        addKey(scale, time - start, local.scale);
    }
    Curve weights{Interpolation::linear, static_cast<int>(weights_.numbers.size())};
    for (const double time : keyTimes({&weights_, 1}, range)) {
        weights_.moveTo(time);
        addKey(weights, time - start, weights_.numbers);
    }
    for (const auto& [property, curve] : {std::pair(Property::translation, &translation),
                                          {Property::rotation, &rotation},
                                          {Property::scale, &scale},
                                          {Property::weights, &weights}})
        if (!curve->times.empty()) clip.channels.push_back({node, property, std::move(*curve)});
}

} // namespace rigscope::collada
