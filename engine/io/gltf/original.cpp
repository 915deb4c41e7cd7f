#include "engine/io/gltf/original.h"

#include "engine/io/gltf/structure.h"
#include "engine/model/storage.h"

namespace rigscope::gltf {

Original::Original(Document read, const Model& imported)
    : skeleton(imported.skeleton), clips(imported.clips), meshes(imported.share().meshes),
      hasUnshownMeshes(!imported.storage->inOtherScenes.empty() || !imported.storage->inNoScene.empty()),
      document_(std::move(read)) {
    if (document_.isChanged) document_.jsonText = document_.json.dump();
    // Freeing a clip library's JSON takes a tenth of the time of loading it.
    constexpr std::size_t longText = 1 << 18;
    if (document_.jsonText.size() > longText)
        freeing_ = std::async(std::launch::async, [json = std::move(document_.json)]() mutable { json = {}; });
    document_.json = {};
}

Document Original::open() const {
    Document copy = document_;
    copy.json = Json::parse(copy.jsonText);
    checkStructure(copy.json);
    return copy;
}

} // namespace rigscope::gltf
