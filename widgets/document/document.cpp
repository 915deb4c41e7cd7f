#include "widgets/document/document.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

namespace rigscope {

/// The workspace before and after. It holds no model, so the history keeps no old version of a file alive.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, Workspace after)
        : QUndoCommand(name), document_(document), before_(document.latest_), after_(std::move(after)),
          gesture_(document.gesture_) {}

    void undo() override { restore(before_); }
    void redo() override { restore(after_); }
    [[nodiscard]] int id() const override { return gesture_ == 0 ? -1 : gesture_; }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = dynamic_cast<const Step&>(*later).after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    void restore(const Workspace& workspace) {
        document_.latest_ = workspace;
        document_.catchUp();
    }

    Document& document_;
    Workspace before_;
    Workspace after_;
    int gesture_;
};

void Document::reset(Scene scene, const std::filesystem::path& file) {
    deriving_.cancel();
    history_.clear();
    arrived_.clear();
    waiting_.clear();
    gesture_ = 0;
    latest_ = scene.workspace;
    show(std::move(scene));
    markSaved(file);
    emit opened();
}

void Document::edit(const QString& name, const Change& change, const LoadedFiles& loaded) {
    Workspace edited = latest_;
    change(edited);
    receive(loaded);
    if (edited != latest_)
        history_.push(new Step(*this, name, std::move(edited)));
    else if (!loaded.empty())
        catchUp();
}

void Document::whenShown(std::function<void()> action) {
    if (isDeriving())
        waiting_.push_back(std::move(action));
    else
        action();
}

void Document::beginGesture() {
    gesture_ = ++gestureCount_;
}

void Document::refresh(const LoadedFiles& loaded) {
    receive(loaded);
    catchUp();
}

void Document::markSaved(const std::filesystem::path& file) {
    file_ = file;
    savedText_ = readFile(file).value_or("");
    history_.setClean();
    emit fileChanged();
}

bool Document::hasChangedOnDisk() const {
    const Result<std::string> now = readFile(file_);
    return now && *now != savedText_;
}

void Document::receive(const LoadedFiles& loaded) {
    for (const auto& [file, model] : loaded) arrived_.insert_or_assign(file, model);
    arrivals_ += loaded.empty() ? 0 : 1;
}

LoadedFiles Document::latestFiles() const {
    LoadedFiles files = arrived_;
    files.insert(scene_.files.begin(), scene_.files.end());
    return files;
}

std::function<Scene(const Progress&)> Document::latestScene() const {
    return [&cache = cache_, before = scene_, wanted = latest_, files = latestFiles()](const Progress& progress) {
        LoadedFiles all = loadMissing(wanted, files, cache, {}, progress);
        all.insert(files.begin(), files.end());
        return before.with(wanted, all);
    };
}

void Document::catchUp() {
    // A job that runs is left to finish, so that a drag shows its steps. It comes back here for the latest.
    if (isDeriving()) return;
    if (const LoadedFiles files = latestFiles(); scene_.keepsCharacter(latest_, files) && !lacksFiles(latest_, files)) {
        arrived_.clear();
        show(scene_.with(latest_, files));
        return;
    }
    deriving_.start(
        "Applying the edit",
        [this, derive = latestScene(), arrivals = arrivals_](const Progress& progress) -> std::function<void()> {
            try {
                return [this, arrivals, scene = derive(progress)] { adopt(scene, arrivals); };
            } catch (const std::exception& error) {
                // What cannot be shown must not be saved either.
                return [this, cause = causeOf(error)] {
                    latest_ = scene_.workspace;
                    arrived_.clear();
                    waiting_.clear();
                    emit changed();
                    throw std::runtime_error(cause);
                };
            }
        });
}

void Document::adopt(const Scene& scene, int arrivals) {
    if (arrivals == arrivals_) arrived_.clear();
    show(scene);
    if (scene_.workspace != latest_ || !arrived_.empty()) catchUp();
    for (std::function<void()>& action : std::exchange(waiting_, {})) whenShown(std::move(action));
}

void Document::show(Scene scene) {
    if (scene.character == scene_.character) {
        scene_ = std::move(scene);
        emit changed();
        return;
    }
    const CharacterChange change(character(), *scene.character);
    emit aboutToDerive(change);
    // Observers may look at the old character until they have been told.
    const Scene old = std::exchange(scene_, std::move(scene));
    emit derived(change, *old.character);
    if (change.rig) emit rigChanged();
    if (change.meshes) emit meshesChanged();
    if (change.clipList) emit clipListChanged();
    if (!change.clips.empty()) emit clipsEdited(change.clips);
    if (change.bindings) emit bindingsChanged();
    emit changed();
}

} // namespace rigscope
