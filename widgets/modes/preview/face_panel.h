#pragma once

#include "widgets/controls.h"
#include "widgets/document/document.h"

#include <QSlider>

namespace rigscope {

/// Sliders for a VRM's gaze and expressions. It is made for one character's meshes.
class FacePanel : public QWidget {
public:
    FacePanel(Document& document, int titleWidth);

    /// Hides the rows whose titles lack that text.
    void filter(const QString& text);

private:
    /// `range` is in the slider's steps, of which `unit` make 1.
    void addSlider(const QString& title, std::pair<int, int> range, int unit,
                   const std::function<float(const Workspace&)>& get,
                   const std::function<void(Workspace&, float)>& set);

    Document& document_;
    int titleWidth_;
    std::vector<std::pair<QString, QWidget*>> rows_;
};

} // namespace rigscope
