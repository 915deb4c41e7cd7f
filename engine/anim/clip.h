#pragma once

#include "engine/anim/curve.h"
#include "engine/anim/skeleton.h"
#include "engine/anim/wrap.h"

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

struct SamplingPlan;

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

    /// How its author says that it plays, which a player follows.
    [[nodiscard]] std::optional<Wrap> ownWrap() const { return ownWrap_; }
    [[nodiscard]] Clip withWrap(Wrap wrap) const;

    /// The same clip with other channels, for a skeleton that may be another too. Fails as create() does.
    [[nodiscard]] Result<Clip> withChannels(const Skeleton& skeleton, std::vector<Channel> channels) const;
    /// Likewise, but it lasts `seconds`, or until its last key if that is later.
    [[nodiscard]] Result<Clip> withChannels(const Skeleton& skeleton, std::vector<Channel> channels,
                                            double seconds) const;

    /// With the same channels, for a skeleton whose nodes are in the same places.
    [[nodiscard]] Result<Clip> onSkeleton(const Skeleton& skeleton) const { return withChannels(skeleton, channels_); }

    /// Its file's entry for it as glTF JSON, if that has extras or extensions for export to carry over; else null.
    [[nodiscard]] const std::shared_ptr<const std::string>& extras() const { return extras_; }
    [[nodiscard]] Clip withExtras(std::shared_ptr<const std::string> json) const;

    /// Whether both drive the same nodes by the very same curves, as a clip and a renamed copy do. Compares no keys.
    [[nodiscard]] bool sharesCurvesWith(const Clip& other) const;
    /// Whether both have equal keys for the same nodes, shared or not.
    [[nodiscard]] bool hasKeysOf(const Clip& other) const;

    /// The name, or "(clip 2)" for a clip that has none.
    [[nodiscard]] std::string label() const;

    /// Ordered by node.
    [[nodiscard]] std::span<const Channel> channels() const { return channels_; }
    [[nodiscard]] std::span<const Channel> channelsOf(int node) const;

    /// Null if the clip does not animate that.
    [[nodiscard]] const Curve* curveOf(int node, Property property) const;

    /// False for a clip of another skeleton, which must be bound first (binding.h).
    [[nodiscard]] bool fits(const Skeleton& skeleton) const { return layout_ == skeleton.layout(); }

    /// For the sampler.
    [[nodiscard]] const SamplingPlan& plan() const { return *plan_; }

private:
    Clip() = default;
    friend class Binding;

    std::string name_;
    std::vector<Channel> channels_;
    ClipOrigin origin_;
    double duration_ = 0;
    std::uint64_t layout_ = 0;
    std::optional<Wrap> ownWrap_;
    std::shared_ptr<const std::string> extras_;
    std::shared_ptr<const SamplingPlan> plan_;
};

} // namespace rigscope
