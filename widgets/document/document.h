#pragma once

#include "engine/scene/scene.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace rigscope {

/// The open scene and its history. Every change to the workspace goes through edit().
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Workspace&)>;

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Workspace& workspace() const { return scene_.workspace; }
    [[nodiscard]] const Character& character() const { return *scene_.character; }
    [[nodiscard]] bool isEmpty() const { return workspace().character.empty(); }

    /// The workspace file; empty until there is one.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool isModified() const { return !history_.isClean(); }
    [[nodiscard]] QUndoStack& history() { return history_; }

    /// Starts afresh, with no history.
    void reset(Scene scene, const std::filesystem::path& file = {});

    /// One step of the history, unless it changes nothing. `loaded` holds any files that the change brings in.
    void edit(const QString& name, const Change& change, const LoadedFiles& loaded = {});

    /// All edits between these two calls are one step, as those of a drag should be.
    void beginGesture();
    void endGesture() { gesture_ = 0; }

    /// Swaps in files that were read again. The history stays, and uses them too.
    void refresh(const LoadedFiles& loaded);

    void markSaved(const std::filesystem::path& file);

signals:
    /// Emitted first, while character() is still the old one.
    void characterAboutToChange();

    /// The model, its skin or its clips are others: indices of nodes and clips no longer hold.
    void characterChanged();

    /// Anything changed. Follows characterChanged.
    void changed();

    /// Follows those two after reset().
    void opened();
    void fileChanged();

private:
    class Step;
    void show(Scene scene);

    Scene scene_;
    LoadedFiles refreshed_;
    std::filesystem::path file_;
    int gesture_ = 0;
    int gestureCount_ = 0;
    QUndoStack history_;
};

} // namespace rigscope
