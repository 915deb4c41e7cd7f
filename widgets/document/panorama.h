#pragma once

#include "engine/view/environment.h"
#include "widgets/document/background_task.h"

namespace rigscope {

/// The user's own environment image, which lights the viewport in place of the built-in lights. It outlasts the window.
class Panorama : public QObject {
    Q_OBJECT

public:
    explicit Panorama(Notices& notices);

    /// Null and empty while the built-in lights are on.
    [[nodiscard]] const std::shared_ptr<const Environment>& environment() const { return environment_; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool isBusy() const { return task_.isBusy(); }

    /// In the background. If the file cannot be read, that is a notice, and the lighting stays.
    void load(const std::filesystem::path& file);
    void clear();

signals:
    void changed();

private:
    void adopt(const std::filesystem::path& file, std::shared_ptr<const Environment> environment);

    Notices& notices_;
    std::filesystem::path file_;
    std::shared_ptr<const Environment> environment_;
    BackgroundTask task_;
};

} // namespace rigscope
