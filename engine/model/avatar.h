#pragma once

#include "engine/anim/skeleton.h"

#include <array>

/// What a VRM says of its face and its hair, in the terms of VRM 1.0. A node that an edit has removed is noNode.
namespace rigscope {

struct Expression {
    /// What an expression may hold back while it shows.
    enum class Kind : std::uint8_t { blink, gaze, mouth, other };
    enum class Override : std::uint8_t { none, block, blend };
    enum class Color : std::uint8_t { base, emissive, shade, matcap, rim, outline };

    struct Morph {
        int node = noNode;
        int target = 0;
        float weight = 0;
    };

    struct Tint {
        int material = 0;
        Color color = Color::base;
        glm::vec4 target{1}; ///< Linear.
    };

    struct UvShift {
        int material = 0;
        glm::vec2 scale{1};
        glm::vec2 offset{0};
    };

    std::string name = {};
    bool isBinary = false;
    std::array<Override, 3> overrides = {}; ///< By Kind.
    std::vector<Morph> morphs = {};
    std::vector<Tint> tints = {};
    std::vector<UvShift> uvShifts = {};
};

/// How the eyes follow a direction.
struct Gaze {
    struct Range {
        float degrees = 90; ///< At which the output is whole.
        float output = 10;  ///< Degrees for a bone, or an expression's weight.
    };

    bool movesBones = true; ///< Otherwise it sets the expressions lookLeft, lookRight, lookUp and lookDown.
    float front = 1;        ///< The z that the avatar faces.
    glm::vec3 offsetFromHead{0};
    Range inner = {};
    Range outer = {};
    Range down = {};
    Range up = {};
};

/// A capsule in a node's space. Both ends of a sphere are the same.
struct Collider {
    int node = noNode;
    glm::vec3 from{0};
    glm::vec3 to{0};
    float radius = 0; ///< In metres.
};

struct SpringJoint {
    int node = noNode;
    glm::vec3 tail{0};    ///< In the node's space.
    float radius = 0;     ///< Of the tail, in metres.
    float stiffness = 1;  ///< Metres a second back towards the rest direction.
    glm::vec3 gravity{0}; ///< Metres a second, in the model's space.
    float drag = 0.5F;    ///< The share of its speed that it loses in a step.
    int center = noNode;  ///< What this node does causes no swing.
    int colliders = 0;    ///< In Avatar::colliderSets.
};

struct Avatar {
    std::vector<Expression> expressions = {};
    std::optional<Gaze> gaze = {};
    std::vector<SpringJoint> springs = {};
    std::vector<Collider> colliders = {};
    std::vector<std::vector<int>> colliderSets = {};

    /// Calls `visit(node)` with a reference to each node index.
    template <typename Visit>
    void forEachNode(Visit visit) {
        for (Expression& expression : expressions)
            for (Expression::Morph& morph : expression.morphs) visit(morph.node);
        for (Collider& collider : colliders) visit(collider.node);
        for (SpringJoint& joint : springs) {
            visit(joint.node);
            visit(joint.center);
        }
    }
};

} // namespace rigscope
