#include "widgets/document/live_reload.h"

#include "engine/core/text.h"
#include "engine/inspect/reload_report.h"
#include "widgets/text.h"

#include <fmt/ranges.h>

namespace rigscope {

LiveReload::LiveReload(Document& document, ModelCache& cache, const ViewState& view, const Problems& problems,
                       Versions& versions, Notices& notices)
    : document_(document), cache_(cache), view_(view), problems_(problems), versions_(versions), notices_(notices),
      task_(notices) {
    patience_.setSingleShot(true);
    patience_.setInterval(1500);
    connect(&patience_, &QTimer::timeout, this, &LiveReload::reportFailure);
    connect(&watch_, &FileWatch::settled, this, [this] {
        // Starting over each time, a large file would never be read in a busy folder.
        changedMeanwhile_ = task_.isBusy();
        if (view_.options().liveReload && !changedMeanwhile_) reload(false);
    });
    connect(&document, &Document::changed, this, &LiveReload::follow);
    connect(&view, &ViewState::changed, this, &LiveReload::follow);
    connect(&problems, &Problems::changed, this, &LiveReload::reportNewProblems);
    connect(&document, &Document::opened, this, [this] {
        task_.cancel();
        patience_.stop();
        failed_ = {};
        isFailureShown_ = changedMeanwhile_ = false;
        findingsBefore_.reset();
    });
}

void LiveReload::follow() {
    std::vector<std::filesystem::path> files;
    for (const auto& [file, model] : document_.scene().files) {
        files.push_back(file);
        if (model) std::ranges::copy((*model)->companions, std::back_inserter(files));
    }
    if (!view_.options().liveReload) files.clear();
    watch_.watch(std::move(files));
}

LiveReload::Outcome LiveReload::readAgain(const Scene& scene, ModelCache& cache, bool wasAsked,
                                          const Progress& progress) {
    Outcome outcome;
    for (const auto& [file, loaded] : loadAgain(scene, cache, progress)) {
        const ModelPtr old = modelOf(scene.files, file);
        const std::string name = file.filename().string();
        if (!loaded) {
            if (old) outcome.failure = loaded.error();
        } else if (old && !wasAsked && lostTexture(*old, **loaded)) {
            outcome.failure = Error{"one of its textures cannot be read", file};
            outcome.withoutTexture.emplace(file, loaded);
        } else if (*loaded != old) {
            const std::vector<std::string> phrases =
                old ? describeReload(*old, **loaded) : std::vector<std::string>{"it can be read again"};
            outcome.fresh.emplace(file, loaded);
            outcome.losesSomething |= old && ((*loaded)->clips.size() < old->clips.size() ||
                                              (*loaded)->skeleton.size() < old->skeleton.size());
            outcome.changes.push_back(phrases.empty()
                                          ? fmt::format("Reloaded {}: its bones, clips and meshes are the same.", name)
                                          : fmt::format("Reloaded {}: {}.", name, fmt::join(phrases, "; ")));
        }
    }
    return outcome;
}

void LiveReload::reload(bool wasAsked) {
    document_.whenShown([this, wasAsked] {
        task_.start("Reloading", [this, wasAsked, scene = document_.scene()](const Progress& progress) {
            return
                [this, wasAsked, outcome = readAgain(scene, cache_, wasAsked, progress)] { apply(outcome, wasAsked); };
        });
    });
}

void LiveReload::apply(const Outcome& outcome, bool wasAsked) {
    if (!outcome.fresh.empty()) {
        report_.clear();
        for (const std::string& change : outcome.changes) report_ += (report_.isEmpty() ? "" : "\n") + shown(change);
        // Findings that are still being worked out are no measure of what is new.
        const std::optional<Findings> before = problems_.isChecking() ? findingsBefore_ : problems_.findings();
        findingsBefore_.reset();
        versions_.rememberBefore(outcome.fresh);
        document_.refresh(outcome.fresh);
        document_.whenShown([this, before] { findingsBefore_ = before; });
        notices_.post({outcome.losesSomething ? Severity::warning : Severity::info, report_, offerToShow()});
    } else if ((wasAsked || isFailureShown_) && !outcome.failure) {
        notices_.post({Severity::info, isFailureShown_ ? "The files are back as they were." : "No file has changed."});
    }
    isFailureShown_ = isFailureShown_ && outcome.failure;

    const auto messageOf = [](const Outcome& of) { return of.failure ? of.failure->message() : ""; };
    const bool isNews = messageOf(std::exchange(failed_, outcome)) != messageOf(outcome);
    if (!outcome.failure)
        patience_.stop();
    else if (wasAsked)
        reportFailure();
    else if (isNews)
        patience_.start();
    if (std::exchange(changedMeanwhile_, false)) reload(false);
}

std::vector<Notice::Choice> LiveReload::offerToShow() const {
    if (!versions_.hasOlder()) return {};
    return {{"Show", [this] { versions_.showReload(); }}};
}

void LiveReload::reportFailure() {
    if (!failed_.failure) return;
    isFailureShown_ = true;
    Notice notice{Severity::error,
                  shown(fmt::format("{} cannot be reloaded: {}. The last good version is shown.",
                                    failed_.failure->file.filename().string(), failed_.failure->cause))};
    if (!failed_.withoutTexture.empty())
        notice.choices = {{"Show It Anyway", [this, files = failed_.withoutTexture] { document_.refresh(files); }}};
    notices_.post(notice);
}

void LiveReload::reportNewProblems() {
    if (!findingsBefore_ || problems_.isChecking()) return;
    Findings fresh = newFindings(*findingsBefore_, problems_.findings());
    findingsBefore_.reset();
    std::erase_if(fresh, [this](const Finding& finding) { return document_.workspace().isMuted(finding); });
    if (fresh.empty()) return;
    notices_.post({fresh[0].severity,
                   shown(fmt::format("{}{} {}", counted(fresh.size(), "new problem"),
                                     fresh.size() > 1 ? ". The first:" : ":", fresh[0].message)) +
                       '\n' + report_,
                   offerToShow()});
}

} // namespace rigscope
