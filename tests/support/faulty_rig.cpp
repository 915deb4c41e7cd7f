#include "tests/support/faulty_rig.h"

#include "tests/support/gltf_builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <random>

namespace rigscope::test {
namespace {

class FaultyRigWriter {
public:
    FaultyRigWriter(unsigned seed, const std::set<Fault>& faults) : random_(seed), seed_(seed), faults_(faults) {}

    std::string write() {
        placeNodes();
        writeSkins();
        writeBody();
        writeProps();
        writeClip();
        writeNodes();
        return gltf_.glb();
    }

private:
    struct RigNode {
        std::string name;
        int parent = -1;
        glm::vec3 translation{0};
        glm::quat rotation{1, 0, 0, 0};
        glm::vec3 scale{1};
        bool isMatrix = false;
        std::string more = {}; ///< Further members of its JSON, each after a comma.

        [[nodiscard]] glm::mat4 local() const {
            return glm::scale(glm::translate(glm::mat4(1), translation) * glm::mat4_cast(rotation), scale);
        }
    };

    static constexpr int jointCount = 8;
    static constexpr int hips = 0, spine = 1, leftArm = 2, leftHand = 3, rightHand = 5, head = 6, leg = 7;
    static constexpr int armature = 8, body = 9;

    [[nodiscard]] bool has(Fault fault) const { return faults_.contains(fault); }
    float number(float reach) { return reach * (static_cast<float>(random_() % 2001) / 1000 - 1); }
    glm::vec3 vector(float reach) { return {number(reach), number(reach), number(reach)}; }
    glm::quat turn(float radians) { return {vector(radians)}; }

    void set(const std::string& path, const std::string& json) { gltf_.set(path.c_str(), json.c_str()); }
    int addNode(RigNode node) {
        nodes_.push_back(std::move(node));
        return static_cast<int>(nodes_.size()) - 1;
    }

    [[nodiscard]] glm::mat4 world(int node) const {
        glm::mat4 matrix(1);
        for (; node >= 0; node = nodes_[node].parent) matrix = nodes_[node].local() * matrix;
        return matrix;
    }

    void placeNodes() {
        nodes_ = {{"hips", armature, {0, 1, 0}},    {"spine", hips, {0, 0.4F, 0}},     {"armL", spine, {0.2F, 0.1F, 0}},
                  {"handL", leftArm, {0.5F, 0, 0}}, {"armR", spine, {-0.2F, 0.1F, 0}}, {"handR", 4, {-0.5F, 0, 0}},
                  {"head", spine, {0, 0.3F, 0}},    {"leg", hips, {0, -0.6F, 0}}};
        for (RigNode& joint : nodes_) joint.rotation = turn(0.4F);
        addNode({has(Fault::armatureRenamed) ? "Rig" : "Armature"});
        addNode({has(Fault::meshNamedLikeBone) ? "armL" : "Body"});
        if (has(Fault::armatureMoved) || has(Fault::armatureAsMatrix))
            nodes_[armature] = {nodes_[armature].name, -1,
                                {0.3F, 0, 0.2F},       glm::vec3(0.5F, 0.7F, 0),
                                glm::vec3(1.5F),       has(Fault::armatureAsMatrix)};
        if (has(Fault::rootWithoutParent)) nodes_[hips].parent = -1;
        if (has(Fault::twoRoots)) nodes_[leg].parent = nodes_[hips].parent;
        if (has(Fault::plainNodeInChain))
            nodes_[head].parent = addNode({"neck", spine, {0, 0.15F, 0}, glm::vec3(0.3F, 0, 0)});
        nodes_[rightHand].isMatrix = has(Fault::jointAsMatrix);
        if (has(Fault::unevenScale)) nodes_[leftArm].scale = {1.6F, 0.8F, 1};
        if (has(Fault::meshNodeMoved)) nodes_[body].translation = {0.5F, 0.2F, 0};
        if (has(Fault::twinNames)) nodes_[rightHand].name = nodes_[leftHand].name;
        for (int joint = 0; joint < jointCount && has(Fault::oddNames); ++joint)
            nodes_[joint].name.insert(0, "rig:a b.");
        for (int joint = 0; joint < jointCount; ++joint) binds_.push_back(world(joint));
        if (has(Fault::restIsNotBind)) nodes_[leftArm].rotation *= glm::quat(glm::vec3(0, 0, 0.8F));
    }

    void writeSkin(int index, const std::vector<int>& joints) {
        std::vector<float> inverses;
        for (const int joint : joints)
            std::copy_n(glm::value_ptr(glm::inverse(binds_[joint])), 16, back_inserter(inverses));
        set(fmt::format("skins/{}/joints", index), fmt::format("[{}]", fmt::join(joints, ",")));
        if (!has(Fault::noInverseBinds))
            set(fmt::format("skins/{}/inverseBindMatrices", index), std::to_string(gltf_.floats(inverses, "MAT4")));
    }

    void writeSkins() {
        joints_ =
            has(Fault::sidesReordered) ? std::vector{0, 1, 4, 5, 2, 3, 6, 7} : std::vector{0, 1, 2, 3, 4, 5, 6, 7};
        if (has(Fault::childBeforeParent)) std::swap(joints_[2], joints_[3]);
        if (has(Fault::jointLeftOut)) joints_.pop_back();
        if (has(Fault::noSkin)) return;
        writeSkin(0, joints_);
        if (has(Fault::secondSkin)) writeSkin(1, {head, spine});
    }

    int positionsOf(const std::vector<float>& xyz) {
        glm::vec3 least(INFINITY);
        glm::vec3 most(-INFINITY);
        for (std::size_t at = 0; at < xyz.size(); at += 3) {
            least = glm::min(least, glm::make_vec3(&xyz[at]));
            most = glm::max(most, glm::make_vec3(&xyz[at]));
        }
        return gltf_.accessor(gltf_.view(rawBytes(xyz)), 5126, "VEC3", static_cast<int>(xyz.size() / 3),
                              fmt::format(R"("min": {}, "max": {})", listOf(least), listOf(most)).c_str());
    }

    std::string weightSet(int set, const std::vector<std::uint8_t>& joints, const std::vector<float>& weights) {
        return fmt::format(
            R"(, "JOINTS_{0}": {1}, "WEIGHTS_{0}": {2})", set,
            gltf_.accessor(gltf_.view(rawBytes(joints)), 5121, "VEC4", static_cast<int>(joints.size() / 4)),
            gltf_.floats(weights, "VEC4"));
    }

    /// A triangle at each joint. It follows that joint most, and the next ones in the skin less.
    void writeBody() {
        std::vector<float> shares = {0.75F, 0.25F, 0, 0};
        if (has(Fault::eightWeights)) shares = {0.1F, 0.05F, 0.15F, 0.1F, 0.3F, 0.2F, 0.06F, 0.04F};
        std::vector<float> xyz;
        std::array<std::vector<std::uint8_t>, 2> joints;
        std::array<std::vector<float>, 2> weights;
        for (std::size_t vertex = 0; vertex < 3 * joints_.size(); ++vertex) {
            const glm::vec3 position = glm::vec3(binds_[joints_[vertex / 3]][3]) + vector(0.2F);
            xyz.insert(xyz.end(), {position.x, position.y, position.z});
            for (std::size_t slot = 0; slot < shares.size(); ++slot) {
                joints.at(slot / 4).push_back(shares[slot] > 0 ? (vertex / 3 + slot) % joints_.size() : 0);
                weights.at(slot / 4).push_back(shares[slot] * (has(Fault::weightsOffOne) ? 0.8F : 1));
            }
        }
        std::string attributes = fmt::format(R"("POSITION": {})", positionsOf(xyz));
        for (int set = 0; set < std::ssize(shares) / 4; ++set)
            attributes += weightSet(set, joints.at(set), weights.at(set));
        set("meshes/1/primitives/0/attributes", "{" + attributes + "}");
        if (has(Fault::morphTarget))
            set("meshes/1/primitives/0/targets",
                fmt::format(R"([{{"POSITION": {}}}])", positionsOf(std::vector(xyz.size(), 0.2F))));
        if (!has(Fault::noSkin)) nodes_[body].more = R"(, "mesh": 1, "skin": 0)";
    }

    void writeProps() {
        const std::string triangle = R"(, "mesh": 0)";
        set("accessors/0/min", "[0, 0, 0]");
        set("accessors/0/max", "[1, 1, 0]");
        const auto addProp = [&](const char* name, int parent) {
            return addNode({.name = name,
                            .parent = parent,
                            .translation = {0, 0.1F, 0.1F},
                            .scale = glm::vec3(0.3F),
                            .more = triangle});
        };
        if (has(Fault::propOnSkinnedNode)) addProp("badge", body);
        if (has(Fault::propOnJoint)) addProp("sword", leftHand);
        if (has(Fault::propOnPlainNode)) addProp("hat", addNode({"socket", head, {0, 0.2F, 0}}));
        if (has(Fault::secondScene)) spare_ = addProp("spare", -1);
        if (!has(Fault::secondSkin) || has(Fault::noSkin)) return;
        set("meshes/2/primitives/0/attributes",
            R"({"POSITION": 0)" + weightSet(0, std::vector<std::uint8_t>(12), {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}) +
                "}");
        addNode({.name = "Hair", .more = R"(, "mesh": 2, "skin": 1)"});
    }

    /// `valueAt` gives the numbers for a time from 0 to 1.
    template <typename ValueAt>
    void addChannel(int node, const std::string& path, const std::string& interpolation, int keys, float end,
                    ValueAt valueAt) {
        std::vector<float> times;
        std::vector<float> values;
        for (int key = 0; key < keys; ++key) {
            const float share = static_cast<float>(key) / static_cast<float>(keys - 1);
            times.push_back(end * share);
            const std::vector<float> value = valueAt(share);
            for (int slot = 0; slot < (interpolation == "CUBICSPLINE" ? 3 : 1); ++slot)
                for (const float component : value)
                    values.push_back(interpolation == "CUBICSPLINE" && slot != 1 ? 0.4F : component);
        }
        const char* type = path == "rotation" ? "VEC4" : std::array{"VEC3", "SCALAR"}[path == "weights" ? 1 : 0];
        std::vector<std::int16_t> shorts;
        shorts.reserve(values.size());
        for (const float value : values) shorts.push_back(static_cast<std::int16_t>(std::lround(value * INT16_MAX)));
        const int output = path == "rotation" && node == leftArm && has(Fault::shortRotations)
                               ? gltf_.accessor(gltf_.view(rawBytes(shorts)), 5122, type,
                                                static_cast<int>(values.size() / 4), R"("normalized": true)")
                               : gltf_.floats(values, type);
        const int input = gltf_.accessor(gltf_.view(rawBytes(times)), 5126, "SCALAR", keys,
                                         fmt::format(R"("min": [0], "max": [{}])", end).c_str());
        set(fmt::format("animations/0/samplers/{}", channels_),
            fmt::format(R"({{"input": {}, "output": {}, "interpolation": "{}"}})", input, output, interpolation));
        set(fmt::format("animations/0/channels/{}", channels_),
            fmt::format(R"({{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})", channels_, node, path));
        ++channels_;
    }

    void writeClip() {
        random_.seed(seed_ + 1);
        std::string interpolation = has(Fault::steppedKeys) ? "STEP" : "LINEAR";
        if (has(Fault::cubicKeys)) interpolation = "CUBICSPLINE";
        const int keys = has(Fault::sparseRotations) ? 2 : 6;
        const auto slide = [](const glm::vec3& from) {
            return [from](float share) {
                return std::vector{from.x, from.y + 0.3F * share, from.z + 0.5F * share * share};
            };
        };
        addChannel(hips, "translation", has(Fault::mixedInterpolation) ? "STEP" : interpolation, keys, 1,
                   slide(nodes_[hips].translation));
        for (int joint = 0; joint < jointCount; ++joint) {
            const glm::vec3 axis = glm::normalize(vector(1) + glm::vec3(0, 0, 1.5F));
            const float radians = has(Fault::sparseRotations) ? 2.4F : 0.8F + number(0.3F);
            if (joint == rightHand) continue;
            const bool endsEarly = joint == leftArm && has(Fault::channelEndsEarly) && !has(Fault::cubicKeys);
            addChannel(joint, "rotation", interpolation, keys, endsEarly ? 0.5F : 1, [&](float share) {
                const glm::quat turned = nodes_[joint].rotation * glm::angleAxis(radians * share, axis);
                return std::vector{turned.x, turned.y, turned.z, turned.w};
            });
        }
        if (has(Fault::armatureAnimated) && !nodes_[armature].isMatrix)
            addChannel(armature, "translation", "LINEAR", 2, 1, slide(nodes_[armature].translation));
        if (has(Fault::morphTarget) && !has(Fault::noSkin))
            addChannel(body, "weights", "LINEAR", 2, 1, [](float share) { return std::vector{share}; });
        set("animations/0/name", R"("Move")");
    }

    template <typename Numbers>
    static std::string listOf(const Numbers& numbers) {
        return fmt::format("[{}]", fmt::join(std::span(glm::value_ptr(numbers), sizeof(numbers) / sizeof(float)), ","));
    }

    void writeNodes() {
        std::map<int, std::vector<int>> children;
        for (int index = 0; index < std::ssize(nodes_); ++index)
            if (index != spare_) children[nodes_[index].parent].push_back(index);
        for (int index = 0; index < std::ssize(nodes_); ++index) {
            const RigNode& node = nodes_[index];
            const glm::vec4 xyzw(node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w);
            std::string members = node.isMatrix
                                      ? R"("matrix": )" + listOf(node.local())
                                      : fmt::format(R"("translation": {}, "rotation": {}, "scale": {})",
                                                    listOf(node.translation), listOf(xyzw), listOf(node.scale));
            if (children.contains(index))
                members += fmt::format(R"(, "children": [{}])", fmt::join(children[index], ","));
            set(fmt::format("nodes/{}", index),
                fmt::format(R"({{"name": "{}", {}{}}})", node.name, members, node.more));
        }
        // The mesh comes first, and so claims a name before a bone does.
        std::ranges::stable_partition(children[-1], [](int node) { return node == body; });
        set("scenes/0/nodes", fmt::format("[{}]", fmt::join(children[-1], ",")));
        set("scene", "0");
        if (spare_ >= 0) set("scenes/1/nodes", fmt::format("[{}]", spare_));
    }

    std::mt19937 random_;
    unsigned seed_;
    const std::set<Fault>& faults_;
    GltfBuilder gltf_;
    std::vector<RigNode> nodes_;
    std::vector<glm::mat4> binds_;
    std::vector<int> joints_;
    int channels_ = 0;
    int spare_ = -1;
};

} // namespace

std::string faultyRig(unsigned seed, const std::set<Fault>& faults) {
    return FaultyRigWriter(seed, faults).write();
}

} // namespace rigscope::test
