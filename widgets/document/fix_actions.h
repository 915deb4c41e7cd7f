#pragma once

#include "engine/scene/fixing.h"
#include "widgets/document/editor.h"

/// Fixes and tools, tried in the background and then made as one step of the history. One that cannot be made changes
/// nothing, and a notice says why.
namespace rigscope {

/// A notice then tells how far it moved things, and offers before and after.
void makeFixes(Editor& editor, const std::vector<Fix>& fixes);
/// The last of its edits is then chosen in the list of edits.
void useTool(Editor& editor, const Fix& tool);

/// Gets what was done, and the scene before it.
using FixesDone = std::function<void(const FixedScene& fixed, const Scene& before)>;
/// All that keep the look.
void fixAll(Editor& editor, const FixesDone& done);
void makeItWorkIn(Editor& editor, const std::string& engine, const FixesDone& done);

/// Shows the character beside what it was.
void showBeforeAndAfter(Editor& editor, const QString& title, const Scene& before, float distance);

} // namespace rigscope
