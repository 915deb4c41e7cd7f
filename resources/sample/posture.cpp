#include "resources/sample/posture.h"

#include <algorithm>

namespace rigscope::sample {
namespace {

glm::quat aboutX(float degrees) {
    return fromEulerDegrees({degrees, 0, 0});
}

void appendRotation(Curve& curve, glm::quat rotation) {
    if (const int keys = static_cast<int>(curve.values.size() / 4);
        keys > 0 && glm::dot(curve.rotation(keys - 1), rotation) < 0)
        rotation = -rotation;
    curve.values.insert(curve.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
}

} // namespace

void Posture::hips(const glm::vec3& offset, const glm::vec3& angles) {
    hipsOffset_ = offset;
    turn("hips", angles);
}

void Posture::turn(const std::string& bone, const glm::vec3& angles) {
    turns_[bone] = fromEulerDegrees(angles);
}

void Posture::set(std::string_view part, Side side, const glm::quat& leftTurn) {
    turns_[sided(part, side)] =
        side == Side::left ? leftTurn : glm::quat(leftTurn.w, leftTurn.x, -leftTurn.y, -leftTurn.z);
}

void Posture::arm(Side side, float out, float forward, float elbow, float twist) {
    set("shoulder", side, fromEulerDegrees({0, -forward / 10, out / 12 - 3}));
    set("upperarm", side, aboutX(-forward) * fromEulerDegrees({-twist, 0, out - 87}));
    set("forearm", side, fromEulerDegrees({0, -elbow, 0}));
    set("hand", side, fromEulerDegrees({-twist, 0, -8}));
}

void Posture::foot(Side side, const glm::vec3& offset, float pitch) {
    const auto rest = [&](std::string_view part) { return rig_->position(sided(part, side)); };
    const glm::quat pelvis = turns_.at("hips");
    const glm::vec3 ball = rest("toes") + offset * glm::vec3(side == Side::left ? 1 : -1, 1, 1);
    const glm::vec3 ankle = ball + aboutX(pitch) * (rest("foot") - rest("toes"));
    const glm::vec3 reach = glm::inverse(pelvis) * (ankle - rig_->position("hips") - hipsOffset_) -
                            (rest("thigh") - rig_->position("hips"));

    // Thigh and shin are equally long, so they make an isosceles triangle over the reach.
    const float bend =
        glm::degrees(std::acos(std::min(glm::length(reach) / glm::distance(rest("thigh"), rest("foot")), 0.999F)));
    const glm::quat thigh = glm::quat(glm::vec3(0, -1, 0), glm::normalize(reach)) * aboutX(-bend);
    turns_[sided("thigh", side)] = thigh;
    turns_[sided("shin", side)] = aboutX(2 * bend);
    turns_[sided("foot", side)] = glm::inverse(pelvis * thigh * aboutX(2 * bend)) * aboutX(pitch);
    turns_[sided("toes", side)] = aboutX(-std::max(pitch, 0.F) * (1 - glm::smoothstep(0.F, 0.06F, offset.y)));
}

Clip Posture::bake(const Rig& rig, std::string name, int frames, const std::function<void(Posture&, float)>& pose) {
    Curve hipsPath;
    Curve eyelids{.width = 1};
    std::map<int, Curve> rotations;
    for (int frame = 0; frame <= frames; ++frame) {
        Posture posture(rig);
        pose(posture, static_cast<float>(frame) / static_cast<float>(frames));
        hipsPath.times.push_back(static_cast<float>(frame) / 30);
        const glm::vec3 position = rig.position("hips") + posture.hipsOffset_;
        hipsPath.values.insert(hipsPath.values.end(), {position.x, position.y, position.z});
        eyelids.values.push_back(posture.blink_);
        for (const auto& [bone, turn] : posture.turns_)
            appendRotation(rotations.try_emplace(rig.node(bone), Curve{.width = 4}).first->second,
                           rig.localRotation(rig.node(bone), turn));
    }
    std::vector<Channel> channels;
    const auto add = [&](int node, Property property, Curve curve) {
        curve.times = hipsPath.times;
        channels.push_back({node, property, std::make_shared<Curve>(std::move(curve))});
    };
    add(rig.node("hips"), Property::translation, hipsPath);
    add(rig.node("Eyes"), Property::weights, eyelids);
    for (const auto& [node, curve] : rotations) add(node, Property::rotation, curve);
    return Clip::create(rig.skeleton(), std::move(name), std::move(channels)).value();
}

} // namespace rigscope::sample
