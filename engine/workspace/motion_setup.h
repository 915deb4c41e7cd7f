#pragma once

#include "engine/anim/cut.h"
#include "engine/anim/transition.h"

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// The parts of a workspace that cut, mark, blend and look at clips.
namespace rigscope {

/// A clip's identity, which outlasts its edits and a new export of its file.
struct ClipRef {
    std::filesystem::path file = {}; ///< Empty for a subclip. With no name either, it means no clip.
    std::string name = {};           ///< As that file has it.
    int occurrence = 0;              ///< Among that file's clips of that name.

    auto operator<=>(const ClipRef&) const = default;
};

struct EventMarker {
    std::string name;
    ClipRef clip = {};
    float time = 0;

    bool operator==(const EventMarker&) const = default;
};

/// In and out points: playback of that clip stays between them.
struct LoopRange {
    ClipRef clip = {};
    float start = 0;
    float end = 0;

    bool operator==(const LoopRange&) const = default;
};

struct BlendPoint {
    ClipRef clip = {};
    glm::vec2 position{0};

    bool operator==(const BlendPoint&) const = default;
};

struct BlendSpace {
    std::vector<BlendPoint> points = {};
    glm::vec2 position{0};

    bool operator==(const BlendSpace&) const = default;
};

struct BlendLayer {
    ClipRef clip = {};
    float weight = 1;
    bool additive = false;                ///< Adds how the clip differs from its own first frame.
    std::set<std::string> maskedOut = {}; ///< The nodes that it leaves alone.

    bool operator==(const BlendLayer&) const = default;
};

enum class BlendKind : std::uint8_t { transition, mix, line, plane, layers };

struct BlendSetup {
    BlendKind kind = BlendKind::transition;
    ClipRef a = {}; ///< Also the base of the layers. With none, a walk or else the first clip.
    ClipRef b = {}; ///< With none, a run or else the second clip.
    Transition transition = {};
    bool ghosts = false;
    float mixWeight = 0.5F;
    BlendSpace line = {}; ///< Its y is ignored.
    BlendSpace plane = {};
    std::vector<BlendLayer> layers = {};

    bool operator==(const BlendSetup&) const = default;
};

/// A subclip: a range of frames that acts as a clip.
struct Sequence {
    std::string name;
    ClipRef clip = {};
    int firstFrame = 0;
    int lastFrame = 0;
    float frameRate = 30;
    float speed = 1;
    Wrap wrap = Wrap::loop;
    std::optional<BlendSetup> blend =
        {}; ///< With this, it is that whole blend baked at the frame rate, and has no `clip`.

    bool isRangeOfMotion = false; ///< With this, it is generated for the character, and has no `clip` either.

    bool operator==(const Sequence&) const = default;
    /// Whether it is a range of another clip.
    [[nodiscard]] bool isCut() const { return !blend && !isRangeOfMotion; }

    [[nodiscard]] Cut cut() const {
        return {firstFrame / static_cast<double>(frameRate), lastFrame / static_cast<double>(frameRate), speed, wrap};
    }
};

/// For all clips: as they are; pinned in place, which export writes too; or followed by the camera from loop to loop.
enum class RootMode : std::uint8_t { authored, inPlace, travelling };

struct MotionView {
    std::set<std::string> trails = {}; ///< Bone names.
    bool onionSkins = false;
    RootMode rootMode = RootMode::authored;
    std::string rootBone = {}; ///< Empty to detect it.
    bool showPath = false;
    bool scrollFloor = false;
    bool showContacts = false;

    bool operator==(const MotionView&) const = default;
};

} // namespace rigscope
