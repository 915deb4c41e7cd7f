#pragma once

#include "engine/inspect/version_diff.h"
#include "widgets/document/document.h"
#include "widgets/document/view_state.h"

namespace rigscope {

/// The character against an older version of it: the file that the workspace names, or what it was before it was last
/// reloaded. Both get the same edits and clip files. It is worked out in the background, while the mode asks for it.
class Versions : public QObject {
    Q_OBJECT

public:
    struct Outcome {
        QString title; ///< Of the older version.
        Scene older;
        VersionDiff diff;
    };

    Versions(Document& document, ModelCache& cache, const ViewState& view, Notices& notices);

    /// Null while there is none for the document's character as it is now.
    [[nodiscard]] const Outcome* outcome() const { return outcome_.get(); }
    /// Why the older version cannot be read; empty if it can.
    [[nodiscard]] const QString& failure() const { return failure_; }
    [[nodiscard]] bool isBusy() const { return task_.isBusy(); }
    [[nodiscard]] bool hasOlder() const { return !olderFile().empty() || !beforeReload_.empty(); }
    /// Empty if the older version is the one before the last reload.
    [[nodiscard]] std::filesystem::path olderFile() const;

    /// These two also ask for the mode that shows it. A clip file stops being one.
    void compareWith(const std::filesystem::path& file);
    void showReload();
    /// Call it before the document gets `fresh`.
    void rememberBefore(const LoadedFiles& fresh);
    /// Makes the older file the character, and the other way round.
    void swap();
    void stop();

signals:
    void changed();
    void showWanted();

private:
    void follow();
    void compare();

    Document& document_;
    ModelCache& cache_;
    const ViewState& view_;
    LoadedFiles beforeReload_;
    bool prefersReload_ = false;
    std::optional<std::pair<std::weak_ptr<const Character>, std::filesystem::path>> compared_;
    std::shared_ptr<const Outcome> outcome_;
    QString failure_;
    BackgroundTask task_;
};

} // namespace rigscope
