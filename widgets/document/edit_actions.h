#pragma once

#include "widgets/document/editor.h"

namespace rigscope {

/// The edits that the user asks for. One that cannot be made changes nothing, and a notice says why.

void renameClip(Editor& editor, const ClipRef& clip, const std::string& name);
void renameBone(Editor& editor, int node, const std::string& name);

/// For the clip that plays.
void setInPlace(Editor& editor, bool inPlace);

/// That clip's own In Place edit in a workspace, or null.
[[nodiscard]] InPlace* inPlaceOf(Workspace& workspace, const ClipRef& clip);

/// `stem` with the first number that no clip has yet.
[[nodiscard]] std::string freeClipName(const Editor& editor, const std::string& stem);

} // namespace rigscope
