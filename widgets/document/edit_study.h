#pragma once

#include "engine/scene/edit_distance.h"
#include "widgets/document/playback.h"

namespace rigscope {

/// An edit's place in the workspace.
struct EditPlace {
    std::optional<ClipRef> clip = {}; ///< None for an edit of the character.
    std::size_t step = 0;

    bool operator==(const EditPlace&) const = default;

    [[nodiscard]] bool existsIn(const Workspace& workspace) const;
    /// These do nothing unless it exists.
    void switchTo(bool isOn, Workspace& workspace) const;
    void removeFrom(Workspace& workspace) const;
};

/// The character as it was before one edit or one fix, and what that changed. Worked out in the background.
class EditStudy : public QObject {
    Q_OBJECT

public:
    struct Effect {
        QString title;
        Scene before;
        float distance = 0;                          ///< In metres.
        std::vector<ReductionPoint> reductions = {}; ///< Only for an edit that reduces keys.
    };

    EditStudy(const Document& document, const Playback& playback, Notices& notices);

    [[nodiscard]] const std::optional<EditPlace>& chosen() const { return chosen_; }
    void choose(const std::optional<EditPlace>& place);
    /// Studies a whole fix in place of one edit, until the character changes again.
    void pin(Effect effect);

    /// Null while there is nothing to compare with. It may lag behind the document.
    [[nodiscard]] const Effect* effect() const { return effect_ ? &*effect_ : nullptr; }
    [[nodiscard]] bool isBusy() const { return task_.isBusy(); }

signals:
    void changed();
    /// The user has added the chosen edit, and should see its settings.
    void added();

private:
    void study();

    const Document& document_;
    std::optional<EditPlace> chosen_;
    std::optional<Effect> effect_;
    BackgroundTask task_;
};

} // namespace rigscope
