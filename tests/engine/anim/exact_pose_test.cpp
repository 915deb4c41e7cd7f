#include "engine/anim/blend.h"
#include "tests/engine/crowd/crowd_fixtures.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace rigscope::test {
namespace {

/// The reference: glTF's formulas as they stand, one node at a time, in double precision.
namespace plain {

/// Translation, rotation as x, y, z and w, and scale.
using Local = std::array<glm::dvec4, 3>;

glm::dvec4 alongArc(const glm::dvec4& from, glm::dvec4 to, double share) {
    if (glm::dot(from, to) < 0) to = -to;
    const double angle = std::acos(std::min(glm::dot(from, to), 1.0));
    return angle < 1e-7 ? from
                        : (std::sin((1 - share) * angle) * from + std::sin(share * angle) * to) / std::sin(angle);
}

glm::dvec4 valueAt(const Curve& curve, double time) {
    const auto stored = [&](int key, int part) {
        glm::dvec4 value(0);
        for (int i = 0; i < curve.width; ++i)
            value[i] = curve.values[(key * curve.valuesPerKey() + curve.valuesPerKey() / 2 + part) * curve.width + i];
        return value;
    };
    int key = 0;
    while (key + 1 < curve.keyCount() && curve.times[key + 1] <= time) ++key;
    if (key + 1 == curve.keyCount() || time < curve.times[0] || curve.interpolation == Interpolation::step)
        return stored(key, 0);
    const double span = static_cast<double>(curve.times[key + 1]) - curve.times[key];
    const double t = (time - curve.times[key]) / span;
    if (curve.interpolation == Interpolation::cubicSpline)
        return (2 * t * t * t - 3 * t * t + 1) * stored(key, 0) + (t * t * t - 2 * t * t + t) * span * stored(key, 1) +
               (3 * t * t - 2 * t * t * t) * stored(key + 1, 0) + (t * t * t - t * t) * span * stored(key + 1, -1);
    if (curve.width == 3) return glm::mix(stored(key, 0), stored(key + 1, 0), t);
    return alongArc(glm::normalize(stored(key, 0)), glm::normalize(stored(key + 1, 0)), t);
}

Local localAt(const Skeleton& skeleton, const Clip& clip, int node, double time) {
    const auto& [translation, rotation, scale] = skeleton.node(node).rest;
    Local local{{{translation, 0}, {rotation.x, rotation.y, rotation.z, rotation.w}, {scale, 0}}};
    for (const Channel& channel : clip.channels())
        if (channel.node == node) local[static_cast<int>(channel.property)] = valueAt(*channel.curve, time);
    local[1] = glm::normalize(local[1]);
    return local;
}

std::vector<glm::dmat4> modelSpace(const Model& model, double time, double weightOfSecond) {
    std::vector<glm::dmat4> matrices;
    for (int node = 0; node < model.skeleton.size(); ++node) {
        const Local from = localAt(model.skeleton, model.clips[0], node, time);
        const Local to = localAt(model.skeleton, model.clips[1], node, time);
        const glm::dvec4 turn = alongArc(from[1], to[1], weightOfSecond);
        const glm::dmat4 local =
            glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(glm::mix(from[0], to[0], weightOfSecond))) *
                           glm::mat4_cast(glm::dquat(turn.w, turn.x, turn.y, turn.z)),
                       glm::dvec3(glm::mix(from[2], to[2], weightOfSecond)));
        const int parent = model.skeleton.node(node).parent;
        matrices.push_back(parent == noNode ? local : matrices[parent] * local);
    }
    return matrices;
}

} // namespace plain

/// Of any kind: still, stepped, cubic or linear, on an even, an uneven or a private time axis.
Curve curveOfAnyKind(std::mt19937& random, Property property) {
    std::uniform_real_distribution<float> unit(-1, 1);
    const std::vector<std::vector<float>> axes = {
        {0.3F}, {0, 0.25F, 0.5F, 0.75F, 1}, {0.1F, 0.11F, 0.12F, 0.9F}, {0, 0.5F + 0.4F * unit(random), 1}};
    const std::array kinds = {Interpolation::step, Interpolation::cubicSpline, Interpolation::linear,
                              Interpolation::linear};
    Curve curve{kinds[random() % 4], property == Property::rotation ? 4 : 3, axes[random() % 4]};
    const float spread = std::array{0.F, 1e-3F, 0.1F, 1.F}[random() % 4] * (property == Property::scale ? 0.1F : 1);
    const glm::vec4 middle =
        property == Property::scale ? glm::vec4(1) : glm::vec4(unit(random), 0.4F, 0, unit(random));
    for (int i = 0; i < curve.keyCount() * curve.valuesPerKey(); ++i) {
        glm::vec4 value = middle + spread * glm::vec4{unit(random), unit(random), unit(random), unit(random)};
        if (property == Property::rotation) value = glm::normalize(value);
        if (property == Property::rotation && curve.valuesPerKey() == 1 && random() % 4 == 0) value = -value;
        curve.values.insert(curve.values.end(), glm::value_ptr(value), glm::value_ptr(value) + curve.width);
    }
    return curve;
}

Model rigWithCurvesOfAnyKind(std::mt19937& random, int joints) {
    RigPlan plan = randomPlan(random, joints);
    plan.clips = {{"First", {}}, {"Second", {}}};
    for (auto& [name, channels] : plan.clips)
        for (int node = 0; node < joints; ++node)
            for (const Property property : {Property::translation, Property::rotation, Property::scale})
                if (random() % 5 != 0)
                    channels.push_back({node, property, std::make_shared<Curve>(curveOfAnyKind(random, property))});
    return plan.build();
}

class ExactPoseTest : public QObject {
    Q_OBJECT

private slots:
    static void cleanup() { useSimdTarget(""); }

    static void itMatchesThePlainEvaluator_data() { addSimdTargetRows(); }
    static void itMatchesThePlainEvaluator() {
        const QFETCH(QString, target);
        useSimdTarget(target.toStdString());
        std::mt19937 random(18);
        // Around the widths of a vector, and of a block of nodes.
        for (const int joints : {1, 3, 8, 9, 23, 65, 129, 260}) {
            const Model model = rigWithCurvesOfAnyKind(random, joints);
            for (const auto& [time, weight] : {std::pair(-1.0, 0.F),
                                               {0.0, 0},
                                               {0.115, 0},
                                               {0.25, 0.3F},
                                               {0.6, 0},
                                               {0.83, 0.9F},
                                               {1, 1},
                                               {7, 0.5F}}) {
                Pose pose;
                QVERIFY(evaluatePose(model.skeleton, &model.clips[0], time, pose));
                if (weight > 0) {
                    QVERIFY(blendClip(model.skeleton, model.clips[1], time, weight, pose.local));
                    finishPose(model.skeleton, pose);
                }
                const std::vector<glm::dmat4> expected = plain::modelSpace(model, time, weight);
                const Skin& skin = model.skeleton.skins()[0];
                for (int joint = 0; joint < joints; ++joint) {
                    const glm::dmat4& exact = expected[skin.joints[joint]];
                    CHECK_WITHIN(pose.model[skin.joints[joint]], glm::mat4(exact), 2e-5);
                    CHECK_WITHIN(pose.palette[joint], glm::mat4(exact * glm::dmat4(skin.inverseBinds[joint])), 3e-5);
                }
            }
        }
    }
};

const Suite exactPoseSuite = suiteOf<ExactPoseTest>("exact_pose");

} // namespace
} // namespace rigscope::test

#include "exact_pose_test.moc"
