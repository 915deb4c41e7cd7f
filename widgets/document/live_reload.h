#pragma once

#include "widgets/document/file_watch.h"
#include "widgets/document/notices.h"
#include "widgets/document/problems.h"
#include "widgets/document/versions.h"
#include "widgets/document/view_state.h"

namespace rigscope {

/// Reads the document's files again when they change on disk, and says what is different. A file that cannot be read
/// keeps its last good version.
class LiveReload : public QObject {
public:
    LiveReload(Document& document, ModelCache& cache, const ViewState& view, const Problems& problems,
               Versions& versions, Notices& notices);

    /// At the user's request, so it also says when nothing has changed.
    void reloadNow() { reload(true); }

    [[nodiscard]] bool isBusy() const { return task_.isBusy(); }

private:
    struct Outcome {
        LoadedFiles fresh = {};
        LoadedFiles withoutTexture = {};
        std::vector<std::string> changes = {}; ///< A sentence for each fresh file.
        std::optional<Error> failure = {};
        bool losesSomething = false; ///< A file has fewer clips or bones than before.
    };

    static Outcome readAgain(const Scene& scene, ModelCache& cache, bool wasAsked, const Progress& progress);

    void follow();
    void reload(bool wasAsked);
    void apply(const Outcome& outcome, bool wasAsked);
    [[nodiscard]] std::vector<Notice::Choice> offerToShow() const;
    void reportFailure();
    void reportNewProblems();

    Document& document_;
    ModelCache& cache_;
    const ViewState& view_;
    const Problems& problems_;
    Versions& versions_;
    Notices& notices_;
    FileWatch watch_;
    QTimer patience_; ///< A file that fails is most often still being written.
    Outcome failed_;
    bool isFailureShown_ = false;
    bool changedMeanwhile_ = false;          ///< While the last change was being read.
    std::optional<Findings> findingsBefore_; ///< Until the checks have run on what was reloaded.
    QString report_;
    BackgroundTask task_;
};

} // namespace rigscope
