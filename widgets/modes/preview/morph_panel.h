#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/modes/preview/face_panel.h"

#include <QScrollArea>
#include <QSlider>

namespace rigscope {

/// A slider for each name of a morph target, across all meshes. It follows the clip until it is moved. Its actions()
/// are for the menu bar.
class MorphPanel : public QWidget {
public:
    explicit MorphPanel(Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Target {
        std::string name;
        std::vector<std::string> meshes = {};
        std::vector<int> places = {}; ///< In LocalPose::morphWeights.
        QString title = {};
        QWidget* row = nullptr;
        QSlider* slider = nullptr;
        QLabel* value = nullptr;
    };

    void rebuild();
    void addControls(Target& target, const QStringList& neighbours);
    void applyFilter();
    void showWeights();

    Editor& editor_;
    QScrollArea* area_ = new QScrollArea;
    QLineEdit* filter_ = filterField("Filter morph targets");
    QAction* release_;
    FacePanel* face_ = nullptr; ///< Null unless the character is a VRM.
    std::vector<Target> targets_;
    bool stale_ = true;
};

} // namespace rigscope
