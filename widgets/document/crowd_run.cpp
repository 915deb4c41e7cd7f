#include "widgets/document/crowd_run.h"

#include "engine/core/memory.h"
#include "engine/scene/crowd_scene.h"
#include "widgets/assign.h"
#include "widgets/offscreen_source.h"
#include "widgets/text.h"

namespace rigscope {

CrowdRun::CrowdRun(Document& document, const ViewState& view, const Playback& playback, Notices& notices)
    : document_(document), notices_(notices), view_(view), playback_(playback), preparing_(notices),
      advising_(notices) {
    connect(&advising_, &BackgroundTask::busyChanged, this, &CrowdRun::changed);
    connect(&document, &Document::changed, this, &CrowdRun::follow);
    connect(&view, &ViewState::modeChanged, this, &CrowdRun::follow);
    connect(&playback, &Playback::clipChanged, this, &CrowdRun::follow);
    connect(&playback, &Playback::stateChanged, this, [this] { sinceAdvance_.lap(); });
    connect(&document, &Document::opened, this, [this] {
        prepared_.reset();
        adopt(nullptr);
        follow();
    });
}

void CrowdRun::follow() {
    if (!view_.options().mode.runsCrowd || document_.character().model->instances.empty()) {
        preparing_.cancel();
        prepared_.reset();
        if (crowd_) adopt(nullptr);
        return;
    }
    prepare();
    CrowdSetup old = std::exchange(setup_, document_.workspace().crowd);
    if (workers_.threads() != std::clamp(setup_.threads, 1, Workers::cores()))
        workers_ = Workers(std::max(setup_.threads, 1));
    if (old.drawing != setup_.drawing || old.fastPoses != setup_.fastPoses) ramp_.restart();
    if (std::exchange(old.count, setup_.count) != setup_.count) {
        isSearching_ = false;
        advice_.reset();
        advising_.cancel();
    }
    if (old != setup_) forgetSearch();
    aim();
}

void CrowdRun::prepare() {
    const Scene& scene = document_.scene();
    const std::vector<int> clips = crowdClips(scene, playback_.clipIndex());
    if (prepared_ && prepared_->second == clips && makesSameCrowd(prepared_->first, scene)) return;
    prepared_.emplace(scene, clips);
    preparing_.start("Preparing the crowd", [this, scene, clips](const Progress& progress) {
        Result<Crowd> made = makeCrowd(scene, clips, true, progress);
        return [this, crowd = made ? std::make_shared<Crowd>(std::move(*made)) : nullptr] { adopt(crowd); };
    });
}

void CrowdRun::adopt(std::shared_ptr<Crowd> crowd) {
    if (!crowd || !crowd_ || crowd->model().levels[0].triangles > 2 * crowd_->model().levels[0].triangles) {
        ramp_.restart();
        frames_.clear();
        framed_ = 0;
    }
    crowd_ = std::move(crowd);
    recipe_.reset();
    forgetSearch();
    unplayed_ = std::exchange(played_, 0);
    sinceAdvance_.lap();
    aim();
}

void CrowdRun::aim() {
    if (crowd_) {
        // The driver holds a copy of each palette, and a crowd that grows has its old members for a moment.
        const std::size_t bytesEach = 3 * crowd_->bytesPerMember(crowdRecipe(document_.workspace()));
        fitting_ = std::max<std::size_t>(crowd_->size() + availableMemory().value_or(SIZE_MAX) / 2 / bytesEach, 1);
        ramp_.aim(setup_.count, fitting_);
    }
    emit changed();
}

bool CrowdRun::wantsFrames() const {
    return crowd_ && !isAdvising() &&
           (playback_.isPlaying() || isSearching_ || ramp_.state() == CrowdRamp::State::growing);
}

void CrowdRun::populate(std::size_t count) {
    const CrowdRecipe recipe = crowdRecipe(document_.workspace());
    const bool spreadsAnew = recipe_ && (recipe_->spacing != recipe.spacing || recipe_->stance != recipe.stance);
    if ((assignChanges(recipe_, recipe) || crowd_->size() != count) && !crowd_->populate(count, recipe)) {
        fitting_ = crowd_->size();
        ramp_.aim(setup_.count, fitting_);
        isSearching_ = false;
    }
    // While it grows back to a size that it had, the camera stays.
    const bool growsBack = !isSearching_ && ramp_.state() == CrowdRamp::State::growing && count < framed_;
    if ((!growsBack && assignChanges(framed_, crowd_->size())) || spreadsAnew) emit resized(isSearching_);
}

void CrowdRun::advance() {
    if (!crowd_) return;
    populate(isSearching_ && search_ ? search_->count() : ramp_.count());

    const double scrubbed = playback_.time() - std::exchange(playbackTime_, playback_.time());
    const double passed = sinceAdvance_.lap() / 1000;
    const double seconds =
        std::exchange(unplayed_, 0) + (playback_.isPlaying() ? passed * playback_.speed() : scrubbed);
    played_ += seconds;
    Stopwatch watch;
    crowd_->update(seconds, workers_, setup_.fastPoses ? PosePath::fast : PosePath::reference);
    posesMs_ = watch.lap();
}

void CrowdRun::addFrame(double milliseconds, const CrowdCosts& costs) {
    if (!crowd_) return;
    frames_.push_back({milliseconds, posesMs_, costs});
    if (frames_.size() > framesKept) frames_.pop_front();

    if (!isSearching_ || !search_) {
        const std::pair before(ramp_.count(), ramp_.state());
        if (ramp_.count() == crowd_->size()) ramp_.addFrame(milliseconds / 1000);
        if (before != std::pair(ramp_.count(), ramp_.state())) emit changed();
        return;
    }
    const std::size_t samples = search_->samples().size();
    if (search_->count() == crowd_->size())
        search_->addFrame({milliseconds, posesMs_, costs.uploadMs + costs.skinningMs, costs.drawMs});
    const bool hasNewSample = search_->samples().size() != samples;
    if (search_->isDone()) {
        isSearching_ = false;
        if (search_->limit() > 0) setCount(search_->limit());
        advise();
    }
    if (hasNewSample) emit changed();
}

void CrowdRun::findLimit(int framesPerSecond) {
    if (!crowd_) return;
    advising_.cancel();
    search_.emplace(framesPerSecond, std::min<std::size_t>(CrowdSetup::mostInstances, fitting_));
    isSearching_ = true;
    framed_ = 0;
    emit changed();
}

void CrowdRun::advise() {
    if (!crowd_) return;
    const Scene& scene = document_.scene();
    advising_.start("Timing the techniques", [this, scene, clips = crowdClips(scene, playback_.clipIndex()),
                                              size = pictureSize_,
                                              makeRenderer = offscreenSource()](const Progress& progress) {
        const Result<CrowdAdvice> made =
            makeRenderer().and_then([&](const std::unique_ptr<OffscreenRenderer>& renderer) {
                return adviseOnCrowd(scene, clips, *renderer, size, progress);
            });
        return [this, made] {
            if (made)
                advice_ = *made;
            else
                notices_.post({Severity::error, shown("The techniques cannot be timed: " + made.error().cause + '.')});
            emit changed();
        };
    });
}

void CrowdRun::forgetSearch() {
    isSearching_ = false;
    advising_.cancel();
    const bool hadAdvice = std::exchange(advice_, std::nullopt).has_value();
    if (std::exchange(search_, std::nullopt) || hadAdvice) emit changed();
}

void CrowdRun::setCount(std::size_t count) {
    document_.edit("Set Instances", [count](Workspace& edited) { edited.crowd.count = static_cast<int>(count); });
}

void CrowdRun::stop() {
    if (!std::exchange(isSearching_, false) && crowd_) setCount(std::max<std::size_t>(ramp_.count(), 1));
    emit changed();
}

void CrowdRun::goFurther() {
    ramp_.goFurther();
    emit changed();
}

} // namespace rigscope
