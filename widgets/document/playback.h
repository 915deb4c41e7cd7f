#pragma once

#include "engine/anim/player.h"
#include "engine/scene/blend_preview.h"
#include "widgets/document/document.h"
#include "widgets/document/view_state.h"

#include <QElapsedTimer>
#include <QTimer>

namespace rigscope {

/// The window's time: that of the chosen clip, or in Blend mode that of the blend. The clock runs only while playing.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback(const Document& document, const ViewState& view);

    [[nodiscard]] std::optional<int> clipIndex() const { return clip_; }
    [[nodiscard]] const Clip* clip() const;
    [[nodiscard]] ClipRef clipRef() const { return document_.character().refOf(clip_.value_or(-1)); }

    /// Null unless the mode plays the blend.
    [[nodiscard]] const BlendPreview* blend() const { return blend_ ? &*blend_ : nullptr; }

    /// What a VRM's spring bones do in that clip or blend; null without them.
    [[nodiscard]] const std::shared_ptr<const SpringMotion>& springs() const { return springs_; }

    [[nodiscard]] double time() const { return parked_.value_or(range_.first + player_.time()); }
    [[nodiscard]] double duration() const { return duration_; }
    [[nodiscard]] double speed() const { return player_.speed(); }
    [[nodiscard]] Wrap wrap() const { return player_.wrap(); }
    [[nodiscard]] bool isPlaying() const { return clock_.isActive(); }

    /// Whether the user has not paused it. A clip that has ended, or is a single pose, stands still all the same.
    [[nodiscard]] bool wantsToPlay() const { return wantsToPlay_; }
    /// What playback stays within: the in and out points, or the whole duration.
    [[nodiscard]] std::pair<double, double> range() const { return range_; }

    /// How often playback has gone round since it was last started or sought.
    [[nodiscard]] double loops() const;

    /// The user's, or else the one that the clip's keys lie on.
    [[nodiscard]] double frameRate() const { return chosenRate_.value_or(detectedRate_); }
    [[nodiscard]] int frameAt(double seconds) const;

    /// Starts it from its beginning; paused if playback was paused by the user.
    void selectClip(int index);
    void setPlaying(bool playing);
    void seek(double seconds);
    void pauseAt(double seconds);

    /// These pause, and go round at the ends.
    void stepFrames(int count);
    void stepKey(int direction, std::optional<int> node);

    void setSpeed(double speed);
    void setWrap(Wrap wrap);
    void setFrameRate(std::optional<double> rate);

signals:
    void clipChanged();
    /// The same clip, with another name or other keys.
    void clipEdited();

    /// The blend, the duration or the range.
    void spanChanged();
    void timeChanged();

    /// Playing or paused, speed, wrap mode or frame rate.
    void stateChanged();

private:
    void start(std::optional<int> index, double seconds);
    void followCharacter(const CharacterChange& change, const Character& before);
    void followWorkspace();
    void followBlend();
    [[nodiscard]] std::pair<double, double> wantedRange() const;
    void rewind(double seconds);
    void tick();
    void updateClock();

    const Document& document_;
    const ViewState& view_;
    std::optional<int> clip_;
    std::optional<BlendPreview> blend_;
    std::shared_ptr<const SpringMotion> springs_;
    Player player_; ///< Plays an empty clip as long as the range.
    double duration_ = 0;
    std::pair<double, double> range_;
    std::optional<double> parked_; ///< A time outside the range, to which the user has scrubbed.
    bool wantsToPlay_ = true;
    double detectedRate_ = 30;
    std::optional<double> chosenRate_;
    QTimer clock_;
    QElapsedTimer sinceTick_;
};

} // namespace rigscope
