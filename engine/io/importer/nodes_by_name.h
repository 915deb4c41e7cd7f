#pragma once

#include "engine/io/draft/draft.h"

#include <map>

namespace rigscope {

/// Draft nodes by the names that a file's bones and channels use. Those of one name are in the file's order.
using NodesByName = std::multimap<std::string, int, std::less<>>;

} // namespace rigscope
