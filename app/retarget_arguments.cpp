#include "app/retarget_arguments.h"

#include "engine/core/files.h"
#include "engine/workspace/retarget_map.h"

namespace rigscope {

Result<> RetargetArguments::applyTo(Workspace& workspace, std::size_t saved) const {
    const Result<RetargetMap> byHand = map ? readRetargetMap(utf8Path(*map)) : RetargetMap();
    if (!byHand) return errorOf(byHand);
    std::map<std::filesystem::path, std::size_t> places;
    for (std::size_t index = 0; index < saved; ++index) places.emplace(workspace.clipFiles[index].file, index);
    for (const std::string& file : files) {
        if (file.empty()) return fail("--retarget needs a file name");
        const auto [place, isNew] = places.emplace(absolutePath(utf8Path(file)), workspace.clipFiles.size());
        ClipFile& clipFile =
            isNew ? workspace.clipFiles.emplace_back(ClipFile{place->first}) : workspace.clipFiles[place->second];
        clipFile.retargets = true;
        if (map) byHand->applyTo(workspace, clipFile);
        RetargetOptions& options = clipFile.retargeting.options;
        options.plantFeet &= !noPlanting;
        options.rotationsOnly |= rotationsOnly;
        options.handsTogether |= handsTogether;
        options.armsClear |= armsClear;
    }
    return {};
}

Result<> checkRetargeting(const Scene& scene) {
    for (const ClipSource& source : scene.character->sources)
        if (source.setup.retargets && source.model && !source.retargeter)
            return failIn(source.file, "{}", source.retargetFindings.front().message);
    return {};
}

} // namespace rigscope
