#include "widgets/document/document.h"

namespace rigscope {

/// Snapshots of before and after. Scenes share their models, so a step costs little more than a workspace.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, Scene after)
        : QUndoCommand(name), document_(document), before_(document.scene_), after_(std::move(after)),
          gesture_(document.gesture_) {}

    void undo() override { restore(before_); }
    void redo() override { restore(after_); }
    [[nodiscard]] int id() const override { return gesture_ == 0 ? -1 : gesture_; }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = dynamic_cast<const Step&>(*later).after_;
        setObsolete(after_.workspace == before_.workspace);
        return true;
    }

private:
    void restore(Scene& scene) {
        scene = scene.with(scene.workspace, document_.refreshed_);
        document_.show(scene);
    }

    Document& document_;
    Scene before_;
    Scene after_;
    int gesture_;
};

void Document::reset(Scene scene, const std::filesystem::path& file) {
    history_.clear();
    refreshed_.clear();
    gesture_ = 0;
    show(std::move(scene));
    markSaved(file);
    emit opened();
}

void Document::edit(const QString& name, const Change& change, const LoadedFiles& loaded) {
    Workspace edited = workspace();
    change(edited);
    for (const auto& [file, model] : loaded)
        if (refreshed_.contains(file)) refreshed_.insert_or_assign(file, model);
    if (edited != workspace())
        history_.push(new Step(*this, name, scene_.with(std::move(edited), loaded)));
    else if (!loaded.empty())
        refresh(loaded);
}

void Document::beginGesture() {
    gesture_ = ++gestureCount_;
}

void Document::refresh(const LoadedFiles& loaded) {
    for (const auto& [file, model] : loaded) refreshed_.insert_or_assign(file, model);
    show(scene_.with(workspace(), loaded));
}

void Document::markSaved(const std::filesystem::path& file) {
    file_ = file;
    history_.setClean();
    emit fileChanged();
}

void Document::show(Scene scene) {
    const bool otherCharacter = scene.character != scene_.character;
    if (otherCharacter) emit characterAboutToChange();
    // Observers may look at the old character until they have been told.
    const Scene old = std::exchange(scene_, std::move(scene));
    if (otherCharacter) emit characterChanged();
    emit changed();
}

} // namespace rigscope
