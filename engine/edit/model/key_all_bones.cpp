#include "engine/edit/model_edits.h"
#include "engine/edit/rework.h"

namespace rigscope {

Result<Model> applyEdit(const KeyAllBones& /*edit*/, const Model& model) {
    edits::Rework rework(model);
    const std::vector<TrackId> moved = tracksOffRest(model.skeleton, model.clips);
    for (int clip = 0; clip < model.clips.size(); ++clip)
        for (const TrackId& track : tracksLeftOut(model.clips[clip], moved))
            if (const Channel held = restChannel(rework.nodes[track.node], track); held.curve->width > 0)
                rework.clips[clip].push_back(held);
    return std::move(rework).finish();
}

} // namespace rigscope
