#pragma once

#include "engine/anim/pose.h"

#include <filesystem>
#include <optional>
#include <string>

namespace rigscope {

/// A prop on a bone or another node.
struct Attachment {
    std::string bone;
    std::filesystem::path file = {};          ///< Empty for a socket, which is shown as a marker.
    Transform grip = {};                      ///< Relative to the bone.
    std::optional<glm::vec3> secondHand = {}; ///< Where the other hand holds it, in the prop's space.
    std::string name = {};                    ///< With one, it is a socket that export writes as a node.

    bool operator==(const Attachment&) const = default;
};

/// instance * bone * grip. Empty if there is no such bone, which is no error here: checkScene reports it.
[[nodiscard]] std::optional<glm::mat4> attachmentWorld(const Skeleton& skeleton, const Pose& pose,
                                                       const Attachment& attachment,
                                                       const glm::mat4& instance = glm::mat4(1));

/// The same prop on the other side's bone, placed as its mirror image is at rest but not turned inside out.
/// Empty if the bone has no twin.
[[nodiscard]] std::optional<Attachment> mirrorAttachment(const Skeleton& skeleton, const Attachment& attachment);

} // namespace rigscope
