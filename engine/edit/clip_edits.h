#pragma once

#include "engine/anim/cut.h"
#include "engine/model/model.h"

/// The clip tools. The clip must fit the model, and so does the result, which shares the curves that stay as they are.
/// Times are in seconds. docs/editing.md has more.
namespace rigscope {

/// Shifts the keys so that the first is at 0.
struct StartAtZero {
    bool operator==(const StartAtZero&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const StartAtZero& edit, const Model& model, const Clip& clip);

/// Trims what does not belong to the motion.
struct TrimEnds {
    bool restFrames = true; ///< A first or last frame that is the rest pose.
    bool stillTail = true;

    bool operator==(const TrimEnds&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const TrimEnds& edit, const Model& model, const Clip& clip);

/// Keeps the stretch whose ends are most alike in pose and speed, for how much happens between them.
struct BestLoop {
    float shortest = 0.5F;
    float longest = 3;

    bool operator==(const BestLoop&) const = default;
};
/// Both fail if the clip is too short, or nothing moves.
[[nodiscard]] Result<Cut> findBestLoop(const BestLoop& edit, const Model& model, const Clip& clip);
[[nodiscard]] Result<Clip> applyEdit(const BestLoop& edit, const Model& model, const Clip& clip);

struct Reverse {
    bool operator==(const Reverse&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const Reverse& edit, const Model& model, const Clip& clip);

struct ChangeSpeed {
    float factor = 1; ///< Above 0; 2 halves the duration.

    bool operator==(const ChangeSpeed&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const ChangeSpeed& edit, const Model& model, const Clip& clip);

/// Gives each quaternion the sign nearer to the one before. That changes the motion of cubic curves only.
struct FixSignFlips {
    bool cubicToo = true;

    bool operator==(const FixSignFlips&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const FixSignFlips& edit, const Model& model, const Clip& clip);

/// Swaps left and right, whatever axes the bones have. Fails if the rig has no two sides.
struct Mirror {
    bool operator==(const Mirror&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const Mirror& edit, const Model& model, const Clip& clip);

/// Filters out jitter. The first and the last pose stay.
struct Smooth {
    float window = 0.15F; ///< Movements much shorter than this go.

    bool operator==(const Smooth&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const Smooth& edit, const Model& model, const Clip& clip);

/// Moves the whole performance.
struct Reposition {
    bool atOrigin = true;     ///< It starts over the origin.
    bool facesForward = true; ///< It heads the way that the character faces at rest.
    bool onFloor = true;      ///< It stands on y = 0.

    bool operator==(const Reposition&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const Reposition& edit, const Model& model, const Clip& clip);

/// Holds each planted foot with IK: still under root motion, and at a steady pace in a clip that plays in place.
struct LockFeet {
    float fade = 0.15F; ///< How long a foot takes to return to its own path.

    bool operator==(const LockFeet&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const LockFeet& edit, const Model& model, const Clip& clip);

/// Makes the end meet the start, in pose and in speed. Root motion stays. The result is marked to loop.
struct CloseLoop {
    float blend = 0.5F; ///< How long before the end the correction sets in.

    bool operator==(const CloseLoop&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const CloseLoop& edit, const Model& model, const Clip& clip);

/// Moves root motion from the hips to the root bone. No other bone ends up anywhere else. Fails without a root bone,
/// which AddRoot gives.
struct MoveRootMotion {
    bool withTurning = false; ///< The root takes the changes of heading too.

    bool operator==(const MoveRootMotion&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const MoveRootMotion& edit, const Model& model, const Clip& clip);

/// Keys what a VRM's spring bones do, for engines that have none. Fails on a model without them.
struct BakeSprings {
    bool operator==(const BakeSprings&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const BakeSprings& edit, const Model& model, const Clip& clip);

/// A key on every frame, and one at the end. Stepped curves stay stepped, and the others become linear.
struct Resample {
    float framesPerSecond = 30;

    bool operator==(const Resample&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const Resample& edit, const Model& model, const Clip& clip);

/// The same motion in the keys that every engine reads alike: linear, close enough for any way of mixing rotations,
/// and lasting to the end.
struct PlainKeys {
    bool operator==(const PlainKeys&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const PlainKeys& edit, const Model& model, const Clip& clip);

/// Drops the keys that the motion can do without.
struct ReduceKeys {
    float tolerance = 0.001F; ///< How far a vertex may end up off, as a share of the model's longest side.
    bool packs = true;        ///< Rotations are stored in 16 bits, which some engines cannot read.

    bool operator==(const ReduceKeys&) const = default;
};
[[nodiscard]] Result<Clip> applyEdit(const ReduceKeys& edit, const Model& model, const Clip& clip);
/// What the clip's keys take in a GLB, counting equal lists of times once.
[[nodiscard]] std::size_t keyBytesOf(const Clip& clip);

} // namespace rigscope
