#pragma once

#include "engine/capture/crowd_advice.h"
#include "engine/core/stopwatch.h"
#include "engine/crowd/limit_search.h"
#include "engine/crowd/ramp.h"
#include "engine/render/renderer.h"
#include "widgets/document/background_task.h"
#include "widgets/document/playback.h"

#include <deque>

namespace rigscope {

/// The workspace's crowd while Crowd mode shows it, and what its frames cost. It is prepared in the background, and
/// its count follows the wanted one in steps.
class CrowdRun : public QObject {
    Q_OBJECT

public:
    struct Measured {
        double frameMs = 0;
        double posesMs = 0;
        CrowdCosts costs = {};
    };

    static constexpr std::size_t framesKept = 120;

    CrowdRun(Document& document, const ViewState& view, const Playback& playback, Notices& notices);

    /// Null outside Crowd mode, for a character with nothing to draw, and until it is first prepared.
    [[nodiscard]] const Crowd* crowd() const { return crowd_.get(); }
    [[nodiscard]] const Workers& workers() const { return workers_; }
    [[nodiscard]] const CrowdRamp& ramp() const { return ramp_; }
    [[nodiscard]] bool isPreparing() const { return preparing_.isBusy(); }

    /// The latest last.
    [[nodiscard]] const std::deque<Measured>& frames() const { return frames_; }

    /// The one that runs, or the last.
    [[nodiscard]] const std::optional<LimitSearch>& search() const { return search_; }
    [[nodiscard]] bool isSearching() const { return isSearching_; }

    /// Empty until it has been asked for, and after any change to the crowd.
    [[nodiscard]] const std::optional<CrowdAdvice>& advice() const { return advice_; }
    [[nodiscard]] bool isAdvising() const { return advising_.isBusy(); }
    /// Times each technique in the background, at the viewport's size. The crowd stands still meanwhile.
    void advise();
    void setPictureSize(glm::ivec2 size) { pictureSize_ = size; }

    /// Whether it plays, grows or searches, so that each frame should follow the last at once.
    [[nodiscard]] bool wantsFrames() const;

    /// Brings the crowd to its count and to the present. Call it before each frame.
    void advance();

    /// Call it after each frame of a moving picture.
    void addFrame(double milliseconds, const CrowdCosts& costs);

    /// The limit becomes the workspace's count.
    void findLimit(int framesPerSecond);

    /// Ends a search. Otherwise settles for the members that are there.
    void stop();

    void goFurther();

    /// For when the search and the advice no longer describe what is drawn.
    void forgetSearch();

signals:
    /// The crowd, its count, or the state of the ramp or the search.
    void changed();

    /// It needs other room than before; `mustBeInView` while it is searching.
    void resized(bool mustBeInView);

private:
    void follow();
    void prepare();
    void adopt(std::shared_ptr<Crowd> crowd);
    void aim();
    void populate(std::size_t count);
    void setCount(std::size_t count);

    Document& document_;
    Notices& notices_;
    const ViewState& view_;
    const Playback& playback_;
    std::optional<std::pair<Scene, std::vector<int>>> prepared_; ///< The scene and clips last asked for.
    std::shared_ptr<Crowd> crowd_;
    CrowdSetup setup_;
    std::optional<CrowdRecipe> recipe_; ///< That the crowd is filled by.
    Workers workers_;
    CrowdRamp ramp_;
    std::size_t fitting_ = 0;
    std::size_t framed_ = 0;
    std::optional<LimitSearch> search_;
    bool isSearching_ = false;
    std::deque<Measured> frames_;
    double posesMs_ = 0;
    double played_ = 0; ///< Seconds, so that a crowd that is prepared anew goes on where the last was.
    double unplayed_ = 0;
    double playbackTime_ = 0;
    Stopwatch sinceAdvance_;
    glm::ivec2 pictureSize_{1280, 720};
    std::optional<CrowdAdvice> advice_;
    BackgroundTask preparing_;
    BackgroundTask advising_;
};

} // namespace rigscope
