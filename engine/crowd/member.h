#pragma once

namespace rigscope {

/// The playback state of one instance of a crowd: a looping clip, and perhaps a second that it fades to and from.
struct CrowdMember {
    double time = 0;
    double blendTime = 0;
    int clip = 0;
    int blendClip = -1; ///< -1 for none.
    float speed = 1;
    float blendWeight = 0; ///< 0 shows `clip` and 1 shows `blendClip`.
    float blendRate = 0;   ///< How much the weight changes in a second. It turns round at 0 and at 1.

    bool operator==(const CrowdMember&) const = default;
};

} // namespace rigscope
