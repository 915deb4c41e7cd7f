#pragma once

#include "widgets/document/editor.h"
#include "widgets/panels/bound_fields.h"

namespace rigscope {

/// Blend mode: a tab for each kind of blend. Its actions() are for the menu bar.
class BlendPanel : public QWidget {
public:
    explicit BlendPanel(Editor& editor);

private:
    QLayout* clipChoosers(const char* nameA, const char* nameB);
    QWidget* transitionPage();
    QWidget* mixPage();
    void bakeToClip();
    void chooseKind(BlendKind kind);

    Editor& editor_;
    BoundFields fields_;
};

} // namespace rigscope
