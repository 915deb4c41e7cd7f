#include "engine/io/iqm/read.h"

#include "engine/core/text.h"
#include "engine/io/draft/space.h"
#include "engine/io/iqm/file.h"

#include <bit>

namespace rigscope::iqm {
namespace {

/// Translation, rotation as x, y, z, w, and scale.
using Channels = std::array<float, 10>;

struct JointRecord {
    std::uint32_t name;
    std::int32_t parent;
    Channels rest;
};

struct PoseRecord {
    std::int32_t parent;
    std::uint32_t mask; ///< A bit for each channel that has a number in every frame.
    Channels offset, scale;
};

struct ClipRecord {
    std::uint32_t name, firstFrame, frameCount;
    float frameRate;
    std::uint32_t flags;
};

struct ChannelRange {
    Property property;
    int first;
    int width;
};

constexpr std::array<ChannelRange, 3> channelRanges = {
    {{Property::translation, 0, 3}, {Property::rotation, 3, 4}, {Property::scale, 7, 3}}};

Transform transformOf(const Channels& c) {
    return {{c[0], c[1], c[2]}, glm::normalize(glm::quat(c[6], c[3], c[4], c[5])), {c[7], c[8], c[9]}};
}

class Frames {
public:
    explicit Frames(File& file)
        : poses_(file.items<PoseRecord>(file.header().poses.count, file.header().poses.offset, "poses")),
          width_(file.header().frameChannels),
          numbers_(file.items<std::uint16_t>(width_ * file.header().frameCount, file.header().frames, "frames")) {
        std::size_t used = 0;
        for (const PoseRecord& pose : poses_) {
            starts_.push_back(used);
            used += std::popcount(pose.mask & 0x3FF);
        }
        if (file.header().frameCount > 0 && used != width_)
            refuse("its poses have {} channels, but its frames {}", used, width_);
    }

    [[nodiscard]] const std::vector<PoseRecord>& poses() const { return poses_; }

    [[nodiscard]] Channels at(std::size_t frame, std::size_t pose) const {
        Channels channels = poses_[pose].offset;
        std::size_t next = frame * width_ + starts_[pose];
        for (std::size_t i = 0; i < channels.size(); ++i)
            if ((poses_[pose].mask >> i & 1) != 0)
                channels[i] += static_cast<float>(numbers_[next++]) * poses_[pose].scale[i];
        return channels;
    }

private:
    std::vector<PoseRecord> poses_;
    std::size_t width_;
    std::vector<std::uint16_t> numbers_;
    std::vector<std::size_t> starts_;
};

void readJoints(File& file, const Frames& frames, Draft& draft) {
    const Header& header = file.header();
    const auto add = [&](std::string name, int parent, const Channels& rest) {
        const auto index = static_cast<int>(draft.nodes.size());
        if (parent >= index) refuse("joint {} does not come after its parent", index);
        draft.nodes.push_back({std::move(name), std::max(parent, noNode), transformOf(rest), {}, false, index});
    };
    for (const JointRecord& joint : file.items<JointRecord>(header.joints.count, header.joints.offset, "joints"))
        add(file.text(joint.name), joint.parent, joint.rest);
    if (draft.nodes.empty() && header.frameCount > 0)
        for (std::size_t pose = 0; pose < frames.poses().size(); ++pose)
            add({}, frames.poses()[pose].parent, frames.at(0, pose));
    if (draft.nodes.empty()) return;

    Skin& skin = draft.skins.emplace_back();
    std::vector<glm::dmat4> world;
    for (const Node& node : draft.nodes) {
        world.push_back((node.parent == noNode ? glm::dmat4(1) : world[node.parent]) * glm::dmat4(toMatrix(node.rest)));
        skin.joints.push_back(node.sourceIndex);
        skin.inverseBinds.emplace_back(glm::determinant(world.back()) == 0 ? glm::dmat4(1)
                                                                           : glm::inverse(world.back()));
    }
}

DraftClip readClip(File& file, const Frames& frames, const ClipRecord& record) {
    constexpr double usualFrameRate = 24;
    DraftClip clip{.name = file.text(record.name), .loops = (record.flags & 1) != 0};
    if (std::size_t{record.firstFrame} + record.frameCount > file.header().frameCount)
        refuse("the frames of clip '{}' are out of range", clip.name);
    if (record.frameCount == 0) return clip;
    const double rate = record.frameRate > 0 ? record.frameRate : usualFrameRate;
    clip.duration = (record.frameCount - 1) / rate;
    for (int pose = 0; pose < std::ssize(frames.poses()); ++pose)
        for (const auto& [property, first, width] : channelRanges) {
            const bool moves = (frames.poses()[pose].mask >> first & ((1U << width) - 1)) != 0;
            const std::size_t keys = moves ? record.frameCount : 1;
            file.claim(sizeof(DraftChannel) + keys * (width + 1) * sizeof(float));
            Curve curve{Interpolation::linear, width};
            for (std::size_t key = 0; key < keys; ++key) {
                const Channels channels = frames.at(record.firstFrame + key, pose);
                curve.times.push_back(static_cast<float>(static_cast<double>(key) / rate));
                curve.values.insert(curve.values.end(), channels.begin() + first, channels.begin() + first + width);
            }
            clip.channels.push_back({pose, property, std::move(curve)});
        }
    return clip;
}

void checkHeader(const Header& header, std::size_t size) {
    if (header.version != 2)
        refuse("this is IQM version {}; only version 2 can be read. Export it again", header.version);
    if (header.fileSize > size) refuse("the file is cut short: it has {} of its {} bytes", size, header.fileSize);
    const auto atMost = [](std::size_t count, std::size_t limit, const char* what) {
        if (count > limit) refuse("it claims {} {}, over the limit of {}", count, what, limit);
    };
    atMost(header.vertexCount, limits::arrayElements, "vertices");
    atMost(std::size_t{3} * header.triangles.count, limits::arrayElements, "indices");
    atMost(header.frameCount, limits::arrayElements, "frames");
    atMost(std::max(header.joints.count, header.poses.count), limits::skinJoints, "joints");
    atMost(header.meshes.count, limits::nodes, "meshes");
    if (header.joints.count > 0 && header.poses.count > 0 && header.joints.count != header.poses.count)
        refuse("it has {} joints but poses for {}", header.joints.count, header.poses.count);
}

} // namespace

std::string File::text(std::uint32_t at) {
    if (at == 0 && header_.text.count == 0) return {};
    if (at >= header_.text.count || std::size_t{header_.text.offset} + header_.text.count > bytes_.size())
        refuse("a name is out of range of its text");
    std::string_view name = bytes_.substr(header_.text.offset, header_.text.count).substr(at);
    name = name.substr(0, name.find('\0'));
    claim(name.size());
    return decodeText(name);
}

Draft read(std::string_view bytes) {
    File file(bytes);
    const Header& header = file.header();
    checkHeader(header, bytes.size());
    Draft draft{.source = {.format = "IQM", .version = "2", .metresPerUnit = 0, .upAxis = "+Z"}};
    const Frames frames(file);
    readJoints(file, frames, draft);
    for (const ClipRecord& clip : file.items<ClipRecord>(header.clips.count, header.clips.offset, "clips"))
        draft.clips.push_back(readClip(file, frames, clip));
    readMeshes(file, draft);
    convertSpace(draft, fromZUp);
    return draft;
}

} // namespace rigscope::iqm
