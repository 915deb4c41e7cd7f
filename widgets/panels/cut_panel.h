#pragma once

#include "widgets/document/editor.h"
#include "widgets/panels/bound_fields.h"
#include "widgets/panels/entry_list.h"

namespace rigscope {

/// In and out points, sequences and events. Its actions() are for the menu bar.
class CutPanel : public QWidget {
public:
    explicit CutPanel(Editor& editor);

private:
    QLayout* addRangeControls();
    QLayout* addSequenceControls();
    QLayout* addEventControls();
    QAction* add(const ActionSpec& spec, std::function<void()> onTrigger);
    void setRangeEnd(bool isOut);
    void addSequence();
    void renameSequence(const std::string& name);
    void refresh();

    Editor& editor_;
    BoundFields fields_;
    EntryList* sequences_ = new EntryList("sequences");
    EntryList* events_ = new EntryList("events");
    QLineEdit* sequenceName_ = new QLineEdit;
    QWidget* sequenceFields_ = nullptr;
    QWidget* eventFields_ = nullptr;
};

} // namespace rigscope
