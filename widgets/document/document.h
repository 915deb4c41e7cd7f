#pragma once

#include "engine/scene/character_change.h"
#include "engine/scene/scene.h"
#include "widgets/document/background_task.h"

#include <QUndoStack>

namespace rigscope {

/// The open scene and its history. Every change to the workspace goes through edit(). One that concerns the character
/// is derived in the background, and until that is done the scene is the one before.
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Workspace&)>;

    Document(ModelCache& cache, Notices& notices) : cache_(cache), deriving_(notices) {}

    /// What is on screen. Its workspace and its character always belong together.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Workspace& workspace() const { return scene_.workspace; }
    [[nodiscard]] const Character& character() const { return *scene_.character; }
    [[nodiscard]] bool isEmpty() const { return workspace().character.empty(); }

    /// With the edits that are still being derived. It is what the next edit starts from, and what is saved.
    [[nodiscard]] const Workspace& latestWorkspace() const { return latest_; }
    [[nodiscard]] bool isDeriving() const { return deriving_.isBusy(); }

    /// Gives the scene with those edits too, on any thread, whatever happens to the document meanwhile.
    [[nodiscard]] std::function<Scene(const Progress&)> latestScene() const;

    /// The workspace file; empty until there is one.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool isModified() const { return !history_.isClean(); }
    [[nodiscard]] QUndoStack& history() { return history_; }

    /// Starts afresh, with no history.
    void reset(Scene scene, const std::filesystem::path& file = {});

    /// One step of the history, unless it changes nothing. `loaded` holds files that the change brings in; any others
    /// that it needs are loaded in the background.
    void edit(const QString& name, const Change& change, const LoadedFiles& loaded = {});

    /// Runs `action` once the scene shows all edits so far, which may be at once. Not if other files are opened first.
    void whenShown(std::function<void()> action);

    /// All edits between these two calls are one step, as those of a drag should be.
    void beginGesture();
    void endGesture() { gesture_ = 0; }

    /// Swaps in files that were read again, and applies the edits to them. The history stays.
    void refresh(const LoadedFiles& loaded);

    void markSaved(const std::filesystem::path& file);
    /// The workspace file's bytes that the edits started from. markSaved takes those that it has then.
    [[nodiscard]] const std::string& savedText() const { return savedText_; }
    void setSavedText(std::string text) { savedText_ = std::move(text); }
    /// Whether another program has written something else to that file since.
    [[nodiscard]] bool hasChangedOnDisk() const;

signals:
    /// For the members of Editor, which come up to date before any view hears of a change. During the first,
    /// character() is still the old one.
    void aboutToDerive(const rigscope::CharacterChange& change);
    void derived(const rigscope::CharacterChange& change, const rigscope::Character& before);

    /// For views, each only if that part of the character changed. See CharacterChange.
    void rigChanged();
    void meshesChanged();
    void clipListChanged();
    void clipsEdited(const std::vector<int>& clips);
    void bindingsChanged();

    /// Anything changed. Follows all of those.
    void changed();
    /// Follows that after reset().
    void opened();
    void fileChanged();

private:
    class Step;

    void receive(const LoadedFiles& loaded);
    [[nodiscard]] LoadedFiles latestFiles() const;
    void catchUp();
    void adopt(const Scene& scene, int arrivals);
    void show(Scene scene);

    ModelCache& cache_;
    Scene scene_;
    Workspace latest_;
    LoadedFiles arrived_; ///< Files that the scene does not have yet.
    int arrivals_ = 0;    ///< Counts their batches, to tell whether one came during a job.
    std::vector<std::function<void()>> waiting_;
    std::filesystem::path file_;
    std::string savedText_;
    int gesture_ = 0;
    int gestureCount_ = 0;
    QUndoStack history_;
    BackgroundTask deriving_;
};

} // namespace rigscope
