#pragma once

#include "engine/io/importer/collada/morphs.h"
#include "engine/io/importer/nodes_by_name.h"

namespace rigscope::collada {

/// Adds the document's clips to a draft that has its nodes. Assimp ignores `<animation_clip>` and steps, splits a
/// node's motion by `<animation>`, and takes quadratic time. Animations outside any clip form one named `fileName`.
void readClips(const pugi::xml_node& root, const Index& index, const Morphs& morphs, const NodesByName& nodes,
               const std::string& fileName, Draft& draft);

} // namespace rigscope::collada
