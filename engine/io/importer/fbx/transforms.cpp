#include "engine/io/importer/fbx/transforms.h"

#include "engine/core/limits.h"
#include "engine/io/importer/fbx/animated_value.h"
#include "engine/io/importer/fbx/bake.h"
#include "engine/io/refusal.h"

#include <glm/gtc/matrix_transform.hpp>

#include <set>

namespace rigscope::fbx {
namespace {

/// A model's own transform: it is scaled and turned, each about a pivot with an offset, and then moved.
class LocalMotion {
public:
    LocalMotion(const Take& take, const Object& model)
        : translation_(take, model, "Lcl Translation", 0), rotation_(take, model, "Lcl Rotation", 0),
          scale_(take, model, "Lcl Scaling", 1), before_(take, model, "PreRotation", 0),
          after_(take, model, "PostRotation", 0), rotationOffset_(take, model, "RotationOffset", 0),
          rotationPivot_(take, model, "RotationPivot", 0), scaleOffset_(take, model, "ScalingOffset", 0),
          scalePivot_(take, model, "ScalingPivot", 0),
          oriented_(model.properties.integer("RotationActive", 1) != 0 &&
                    model.properties.integer("RotationSpaceForLimitOnly", 0) == 0),
          order_(oriented_ ? model.properties.integer("RotationOrder", 0) : 0) {}

    [[nodiscard]] glm::dvec3 scaleAt(double time) const { return scale_.scaleAt(time); }

    [[nodiscard]] glm::dquat rotationAt(double time) const {
        const glm::dquat own = rotation_.rotationAt(time, order_);
        return oriented_ ? before_.rotationAt(time, 0) * own * glm::conjugate(after_.rotationAt(time, 0)) : own;
    }

    [[nodiscard]] glm::dvec3 translationAt(double time) const {
        const glm::dvec3 moved = translation_.at(time) + rotationOffset_.at(time);
        if (!hasPivots()) return moved;
        const glm::dvec3 pivot = rotationPivot_.at(time);
        return moved + pivot +
               rotationAt(time) * (scaleOffset_.at(time) + scalePivot_.at(time) * (1.0 - scaleAt(time)) - pivot);
    }

    [[nodiscard]] bool isKeyed() const { return std::ranges::any_of(all(), &AnimatedValue::isKeyed); }
    [[nodiscard]] KeyTimes scaleTimes() const { return scale_.keyTimes(); }
    [[nodiscard]] KeyTimes rotationTimes() const { return timesOf({&rotation_, &before_, &after_}); }
    [[nodiscard]] KeyTimes translationTimes() const {
        return hasPivots() ? timesOf(all()) : timesOf({&translation_, &rotationOffset_});
    }

private:
    using Values = std::vector<const AnimatedValue*>;

    [[nodiscard]] bool hasPivots() const {
        return !rotationPivot_.isAlwaysZero() || !scaleOffset_.isAlwaysZero() || !scalePivot_.isAlwaysZero();
    }

    [[nodiscard]] Values all() const {
        return {&translation_,    &rotation_,      &scale_,       &before_,    &after_,
                &rotationOffset_, &rotationPivot_, &scaleOffset_, &scalePivot_};
    }

    static KeyTimes timesOf(const Values& values) {
        KeyTimes times;
        for (const AnimatedValue* value : values) times.add(value->keyTimes());
        return times;
    }

    AnimatedValue translation_, rotation_, scale_, before_, after_, rotationOffset_, rotationPivot_, scaleOffset_,
        scalePivot_;
    bool oriented_;
    std::int64_t order_;
};

/// The scale along a node's own axes that its children may inherit in part.
struct HandedScale {
    Curve curve = {Interpolation::linear, 3, {0}, {1, 1, 1}};
    int inheritedFrom = -1; ///< The node whose handed scale is a factor of this one.

    [[nodiscard]] glm::dvec3 at(double time) const {
        glm::dvec3 scale = sampleVector(curve, time);
        for (int i = 0; i < 3; ++i)
            if (std::abs(scale[i]) < 1e-6) scale[i] = 1e-6; // It is divided by.
        return scale;
    }

    [[nodiscard]] KeyTimes keyTimes() const {
        if (curve.times.size() < 2) return {};
        return {{curve.times.begin(), curve.times.end()}, curve.interpolation == Interpolation::step};
    }

    [[nodiscard]] bool isEven() const {
        return std::ranges::all_of(curve.times,
                                   [&](float time) { return glm::length(at(time) / evenPartAt(time) - 1.0) < 5e-4; });
    }

    [[nodiscard]] double evenPartAt(double time) const {
        const glm::dvec3 scale = at(time);
        return std::cbrt(scale.x * scale.y * scale.z);
    }
};

enum class Inherit : std::uint8_t { alongOwnAxes, whole, notParentsScale };

Inherit inheritOf(const SceneNode& node) {
    const std::int64_t mode = node.model->properties.integer("InheritType", 0);
    return node.parent < 0 || mode < 0 || mode > 2 ? Inherit::whole : static_cast<Inherit>(mode);
}

KeyTimes joined(KeyTimes times, const KeyTimes& more) {
    times.add(more);
    return times;
}

/// Such a node takes its parent's scale off again before it turns. The even part of that goes into its own scale.
void undoParentScale(BakedNode& baked, const LocalMotion& local, const HandedScale& parent, const HandedScale& own,
                     const Take& take) {
    const bool isEven = parent.isEven();
    const auto stretchAt = [&](double time) {
        return isEven ? glm::dvec3(1) : parent.evenPartAt(time) / parent.at(time);
    };
    baked.scale = bakeVectors(take, joined(own.keyTimes(), parent.keyTimes()), [&](double time) {
        return glm::dvec3(sampleVector(own.curve, time)) / parent.evenPartAt(time);
    });
    if (isEven) return;
    baked.stretch = bakeVectors(take, parent.keyTimes(), stretchAt);
    baked.translation = bakeVectors(take, joined(local.translationTimes(), parent.keyTimes()),
                                    [&](double time) { return local.translationAt(time) / stretchAt(time); });
}

void addSceneNodes(const Object& model, int parent, std::vector<SceneNode>& nodes, std::set<const Object*>& above) {
    checkRoomForNode(nodes.size());
    if (!above.insert(&model).second) refuse("its nodes form a cycle: '{}' is its own ancestor", model.name);
    const auto index = static_cast<int>(nodes.size());
    nodes.push_back({&model, parent});
    for (const Object* child : model.parts("Model")) addSceneNodes(*child, index, nodes, above);
    above.erase(&model);
}

} // namespace

std::vector<SceneNode> listSceneNodes(const Document& document) {
    std::vector<SceneNode> nodes;
    std::set<const Object*> above;
    for (const Object* top : document.sceneRoot().parts("Model")) addSceneNodes(*top, -1, nodes, above);

    // What hangs from nothing is a top node too. If it hangs from something that was not reached, that is a cycle.
    std::set<const Object*> listed;
    std::size_t noted = 0;
    for (const bool orphansOnly : {true, false})
        for (const Object* model : document.all("Model")) {
            for (; noted < nodes.size(); ++noted) listed.insert(nodes[noted].model);
            const bool hasParent = std::ranges::any_of(model->destinations, [](const Link& link) {
                return link.object->kind == "Model" && link.property.empty();
            });
            if (!listed.contains(model) && !(orphansOnly && hasParent)) addSceneNodes(*model, -1, nodes, above);
        }
    return nodes;
}

std::vector<BakedNode> bakeNodes(std::span<const SceneNode> nodes, const Take& take) {
    std::vector<BakedNode> baked;
    std::vector<HandedScale> handed;
    for (const SceneNode& node : nodes) {
        const LocalMotion local(take, *node.model);
        BakedNode& result = baked.emplace_back(BakedNode{
            local.isKeyed(),
            bakeVectors(take, local.translationTimes(), [&](double time) { return local.translationAt(time); }),
            bakeRotations(take, local.rotationTimes(), [&](double time) { return local.rotationAt(time); }),
            bakeVectors(take, local.scaleTimes(), [&](double time) { return local.scaleAt(time); })});
        HandedScale own{result.scale};
        if (const Inherit inherit = inheritOf(node); inherit != Inherit::whole) {
            own.inheritedFrom = inherit == Inherit::alongOwnAxes ? node.parent : handed[node.parent].inheritedFrom;
            if (own.inheritedFrom >= 0) {
                const HandedScale& above = handed[own.inheritedFrom];
                own.curve = bakeVectors(take, joined(local.scaleTimes(), above.keyTimes()),
                                        [&](double time) { return local.scaleAt(time) * above.at(time); });
            }
            // An even scale is the same along any axes, so then there is nothing to undo.
            if (inherit == Inherit::notParentsScale || !handed[node.parent].isEven()) {
                undoParentScale(result, local, handed[node.parent], own, take);
                result.isKeyed |= baked[node.parent].isKeyed;
            }
        }
        handed.push_back(std::move(own));
    }
    return baked;
}

glm::dmat4 geometricTransform(const Object& model) {
    return glm::translate(glm::dmat4(1), model.properties.vector("GeometricTranslation", 0)) *
           glm::mat4_cast(eulerRotation(model.properties.vector("GeometricRotation", 0))) *
           glm::scale(glm::dmat4(1), model.properties.vector("GeometricScaling", 1));
}

} // namespace rigscope::fbx
