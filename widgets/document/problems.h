#pragma once

#include "engine/scene/scene_report.h"
#include "widgets/document/background_task.h"
#include "widgets/document/document.h"

namespace rigscope {

/// The document's findings, worked out in the background whenever an edit could change them.
class Problems : public QObject {
    Q_OBJECT

public:
    Problems(const Document& document, const EngineProfiles& profiles, Notices& notices);

    /// Muted ones too.
    [[nodiscard]] const Findings& findings() const { return report_.findings; }

    [[nodiscard]] Findings unmuted() const;
    /// For the clips of judged(), which is the document's character unless a check is under way.
    [[nodiscard]] const std::vector<EngineVerdict>& verdicts() const { return report_.engines; }
    [[nodiscard]] const std::shared_ptr<const Character>& judged() const { return judged_; }
    [[nodiscard]] bool isChecking() const { return task_.isBusy(); }

signals:
    void changed();

private:
    void check();

    const Document& document_;
    const EngineProfiles& profiles_;
    Scene checked_;
    SceneReport report_;
    std::shared_ptr<const Character> judged_ = checked_.character;
    BackgroundTask task_;
};

} // namespace rigscope
