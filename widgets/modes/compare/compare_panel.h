#pragma once

#include "engine/inspect/remap_table.h"
#include "widgets/controls.h"
#include "widgets/document/editor.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace rigscope {

/// Compare mode: the verdict, the joint lists, bone mapping, and how all files agree. Its actions() are for the menu
/// bar.
class ComparePanel : public QWidget {
public:
    explicit ComparePanel(Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeMatrix();
    QMenu* makeRemapMenu();
    void saveRemap(RemapFormat format);
    void exportReordered();

    void refresh();

    Editor& editor_;
    QComboBox* character_ = comboBox("character", "The file whose mesh and skeleton are shown");
    QComboBox* other_ = comboBox("compared", "The clip file that it is compared with");
    QLabel* verdict_ = label();
    QLabel* empty_ = hint("Drop a clip file on the window to see whether its joints are in the character's "
                          "order.\n\nFor an example, choose Help > Show the Mirrored-Limb Example.");
    QPlainTextEdit* clipChanges_ = new QPlainTextEdit;
    QTabWidget* tabs_ = new QTabWidget;
    QWidget* asVersion_ = nullptr;
    QWidget* content_ = nullptr;
};

} // namespace rigscope
