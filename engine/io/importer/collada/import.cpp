
#include "engine/core/files.h"
#include "engine/io/draft/space.h"
#include "engine/io/importer/assimp_parts.h"
#include "engine/io/importer/collada/clips.h"
#include "engine/io/importer/collada/document.h"
#include "engine/io/importer/jobs.h"

#include <pugixml.hpp>

#include <sstream>

namespace rigscope {
namespace {

/// The document as Assimp should see it: UTF-8, and without the animations, which are read apart.
std::string textForAssimp(const pugi::xml_node& root, bool isVersion15) {
    std::ostringstream out;
    out << "<COLLADA version='" << (isVersion15 ? "1.5.0" : "1.4.1") << "'>";
    for (const pugi::xml_node library : root.children())
        if (!std::string_view(library.name()).starts_with("library_animation"))
            library.print(out, "", pugi::format_raw);
    out << "</COLLADA>";
    return std::move(out).str();
}

} // namespace

Draft importCollada(SceneRequest request) {
    Draft draft;
    const collada::Document document(request.bytes, draft);
    const pugi::xml_node root = document.root;
    const collada::Index index(root);
    const collada::Morphs morphs(root, index);
    request.bytes = textForAssimp(root, draft.source.version.starts_with("1.5"));
    aiScene& scene = readWithAssimp(request, draft);
    morphs.restore(scene);
    const NodesByName nodes = convertScene(scene, {true, document.nodeNames, document.joints}, draft);
    collada::readClips(root, index, morphs, nodes, utf8Path(request.file).stem().string(), draft);

    const glm::dmat3 fromXUp(0, 1, 0, -1, 0, 0, 0, 0, 1);
    const std::map<std::string, glm::dmat3> axes = {{"+X", fromXUp}, {"+Y", glm::dmat3(1)}, {"+Z", fromZUp}};
    convertSpace(draft, axes.at(draft.source.upAxis));
    return draft;
}

} // namespace rigscope
