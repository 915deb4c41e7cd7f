#pragma once

#include "engine/io/draft/draft.h"
#include "engine/io/importer/collada/channels.h"

#include <optional>

namespace rigscope::collada {

/// The part of the document's time that a clip plays. Its start becomes time 0.
struct TimeRange {
    std::optional<double> start = {};
    std::optional<double> end = {};
};

/// A node's list of transforms and its morph weights, with the channels of one clip that drive them.
class NodeMotion {
public:
    NodeMotion(const pugi::xml_node& element, const Node& node);

    /// Both are false if the node has no such numbers.
    bool addTransformChannel(const Channel& channel);
    bool addMorphChannel(const Channel& channel);

    /// Adds keys of translation, rotation, scale and weights to the clip.
    void bake(int node, const TimeRange& range, DraftClip& clip);

private:
    struct Target {
        std::string_view tag = {};
        std::string_view sid = {};
        std::vector<double> numbers = {};
        std::vector<Channel> channels = {};

        bool add(const Channel& channel);
        void moveTo(double time);
        [[nodiscard]] glm::dmat4 matrix() const;
    };

    static std::vector<double> keyTimes(std::span<const Target> targets, const TimeRange& range);

    std::vector<Target> transforms_;
    Target weights_;
};

} // namespace rigscope::collada
