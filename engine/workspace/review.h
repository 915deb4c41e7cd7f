#pragma once

#include "engine/inspect/budget.h"
#include "engine/view/camera.h"
#include "engine/workspace/motion_setup.h"

#include <algorithm>

/// The parts of a workspace in which a reviewer says what is good and what must be redone.
namespace rigscope {

enum class Mark : std::uint8_t { none, ok, redo };

struct ClipMark {
    ClipRef clip = {};
    Mark mark = Mark::none;

    bool operator==(const ClipMark&) const = default;
};

/// A remark on a frame, on a bone, or on a bone in a frame.
struct Note {
    std::string text = {};
    ClipRef clip = {};
    float time = 0; ///< Seconds into the clip.
    std::string bone = {};
    std::optional<Camera> camera = {}; ///< The view that it was written in.

    bool operator==(const Note&) const = default;
};

struct Review {
    std::vector<ClipMark> marks = {};
    std::vector<Note> notes = {};
    std::filesystem::path olderVersion = {}; ///< Another export of the character, to compare it with.

    bool operator==(const Review&) const = default;

    [[nodiscard]] Mark markOf(const ClipRef& clip) const {
        const auto found = std::ranges::find(marks, clip, &ClipMark::clip);
        return found == marks.end() ? Mark::none : found->mark;
    }
    void setMark(const ClipRef& clip, Mark mark) {
        std::erase_if(marks, [&](const ClipMark& old) { return old.clip == clip; });
        if (mark != Mark::none) marks.push_back({clip, mark});
    }
};

} // namespace rigscope
