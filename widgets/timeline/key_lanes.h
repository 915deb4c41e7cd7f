#pragma once

#include "widgets/document/editor.h"
#include "widgets/timeline/lane.h"

namespace rigscope {

/// A lane that only says something.
[[nodiscard]] Lane noteLane(const QString& title, const QString& note);

/// The selected bone's keys, a lane for each property; with no bone selected, all keys in one lane.
[[nodiscard]] Lanes keyLanes(const Editor& editor);

} // namespace rigscope
