#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace rigscope {

/// What limits the crowd, and what each technique gains. Its actions() are for the menu bar.
class AdvicePanel : public QWidget {
public:
    explicit AdvicePanel(CrowdRun& run);
};

} // namespace rigscope
