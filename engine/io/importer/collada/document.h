#pragma once

#include "engine/io/draft/draft.h"

#include <pugixml.hpp>

#include <map>

namespace rigscope::collada {

/// A file's XML, checked and made fit for Assimp: every node has an id.
struct Document {
    /// Fills the draft's source, and warns of the encoding.
    Document(std::string_view bytes, Draft& draft);

    std::string text; ///< As UTF-8. The XML points into it.
    pugi::xml_document xml;
    pugi::xml_node root;
    std::map<std::string, std::string> nodeNames; ///< By their ids.
    std::vector<std::string> joints;              ///< Ids: as the skins list them, then other nodes marked as joints.
};

} // namespace rigscope::collada
