#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace rigscope {

/// Lets the user type, paste or load the names of the bones that must exist.
void editRequiredBones(QWidget* parent, Editor& editor);

void editEngines(QWidget* parent, Editor& editor);
void editBudget(QWidget* parent, Document& document);

void editThresholds(QWidget* parent, Document& document);

} // namespace rigscope
