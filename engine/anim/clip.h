#pragma once

#include "engine/anim/curve.h"
#include "engine/anim/skeleton.h"

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rigscope {

enum class Property : std::uint8_t { translation, rotation, scale, weights };

/// glTF's name for the property.
[[nodiscard]] std::string_view toString(Property property);

struct Channel {
    int node = noNode;
    Property property = Property::translation;
    std::shared_ptr<const Curve> curve = {}; ///< Shared, so that binding a clip to a character copies no keys.
    int sourceIndex = -1;                    ///< Its place among the channels of the clip in the file.
};

/// Where a clip was read from.
struct ClipOrigin {
    std::filesystem::path file = {};
    int index = 0;

    bool operator==(const ClipOrigin&) const = default;
};

/// Curves for the nodes of one skeleton. It runs from 0 to its duration. Immutable, and cheap to copy.
class Clip {
public:
    /// Fails on a channel that does not fit `skeleton`, or on bad keys.
    /// The duration is the time of the last key, or `minDuration` if that is later.
    [[nodiscard]] static Result<Clip> create(const Skeleton& skeleton, std::string name, std::vector<Channel> channels,
                                             ClipOrigin origin = {}, double minDuration = 0);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] double duration() const { return duration_; }
    [[nodiscard]] const ClipOrigin& origin() const { return origin_; }

    [[nodiscard]] Clip renamed(std::string name) const;

    /// Whether its author says that it loops. Players choose their own wrap mode.
    [[nodiscard]] bool isMarkedLooping() const { return markedLooping_; }
    [[nodiscard]] Clip markedLooping() const;

    /// The name, or "(clip 2)" for a clip that has none.
    [[nodiscard]] std::string label() const;

    /// Ordered by node.
    [[nodiscard]] std::span<const Channel> channels() const { return channels_; }
    [[nodiscard]] std::span<const Channel> channelsOf(int node) const;

    /// False for a clip of another skeleton, which must be bound first (binding.h).
    [[nodiscard]] bool fits(const Skeleton& skeleton) const { return layout_ == skeleton.layout(); }

private:
    Clip() = default;
    friend class Binding;

    std::string name_;
    std::vector<Channel> channels_;
    ClipOrigin origin_;
    double duration_ = 0;
    std::uint64_t layout_ = 0;
    bool markedLooping_ = false;
};

} // namespace rigscope
