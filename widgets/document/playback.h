#pragma once

#include "engine/anim/player.h"
#include "widgets/document/document.h"

#include <QElapsedTimer>
#include <QTimer>

namespace rigscope {

/// The window's player and its clock. The clock runs only while something plays.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(const Document& document);

    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] std::optional<int> clipIndex() const { return player_.clip(); }
    [[nodiscard]] const Clip* clip() const;
    [[nodiscard]] double time() const { return player_.time(); }
    [[nodiscard]] double duration() const { return player_.duration(); }
    [[nodiscard]] bool isPlaying() const { return clock_.isActive(); }

    /// The user's, or else the one that the clip's keys lie on.
    [[nodiscard]] double frameRate() const { return chosenRate_.value_or(detectedRate_); }
    [[nodiscard]] int frameAt(double seconds) const;

    /// Starts it from its beginning; paused if playback was paused by the user.
    void selectClip(int index);
    void setPlaying(bool playing);
    void seek(double seconds);

    /// These pause, and go round at the ends.
    void stepFrames(int count);
    void stepKey(int direction, std::optional<int> node);

    void setSpeed(double speed);
    void setWrap(Wrap wrap);
    void setFrameRate(std::optional<double> rate);

signals:
    void clipChanged();
    void timeChanged();

    /// Playing or paused, speed, wrap mode or frame rate.
    void stateChanged();

private:
    void start(std::optional<int> index, double seconds);
    void tick();
    void updateClock();

    const Document& document_;
    Player player_;
    ClipRef clipBeforeChange_;
    bool wantsToPlay_ = true;
    double detectedRate_ = 30;
    std::optional<double> chosenRate_;
    QTimer clock_;
    QElapsedTimer sinceTick_;
};

} // namespace rigscope
