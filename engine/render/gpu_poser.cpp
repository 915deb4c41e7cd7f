#include "engine/render/gpu_poser.h"

#include "engine/crowd/baked_clip.h"

namespace rigscope {

void GpuPoser::uploadTable(const Crowd& crowd) {
    const TrackPlan& plan = crowd.poser().plan();
    std::vector<glm::vec4> texels;
    texels.reserve(crowd.poser().bakedBytes() / sizeof(glm::vec4));
    for (const auto& [parent, translation, rotation, scale] : plan.steps)
        texels.emplace_back(parent, translation, rotation, scale);
    program_.set("uFirstOutput", static_cast<int>(texels.size()));
    for (const auto& [step, rows] : plan.outputs)
        texels.insert(texels.end(), {rows[0], rows[1], rows[2], {step, 0, 0, 0}});
    program_.set("uFirstConstant", static_cast<int>(texels.size()));
    texels.insert(texels.end(), plan.constants.begin(), plan.constants.end());
    firstTexelOfClip_.clear();
    for (int clip = 0; clip < std::ssize(crowd.poser().clips()); ++clip) {
        firstTexelOfClip_.push_back(texels.size());
        std::ranges::copy(crowd.poser().baked(clip)->quads(), back_inserter(texels));
    }
    // Texels are numbered in floats.
    if (texels.size() > std::size_t{1} << std::numeric_limits<float>::digits)
        throw gl::Failure("the baked clips are too large to be played on the GPU");
    table_.upload(texels, GL_STATIC_DRAW);
    program_.set("uTrackCount", static_cast<int>(plan.tracks.size()));
    program_.set("uFirstMorphTrack", plan.firstMorphTrack);
    program_.set("uSlotCount", static_cast<int>(plan.outputs.size()));
    program_.set("uMembers", unit::frameData);
    program_.set("uTable", unit::vertexData);
    crowd_ = crowd.id();
}

void GpuPoser::pose(const CrowdFigure& figure, std::span<const std::uint32_t> members, gl::DataTexture& records) {
    const Crowd& crowd = *figure.crowd;
    program_.use();
    if (crowd_ != crowd.id()) uploadTable(crowd);
    const auto placeIn = [&](int clip, double time) {
        const BakedClip& baked = *crowd.poser().baked(clip);
        const auto [quads, seconds] = baked.locate(time);
        return glm::vec2(firstTexelOfClip_[clip] + (quads - baked.quads().data()), seconds);
    };
    members_.fill(members.size() * sentTexels, [&](std::span<glm::vec4> texels) {
        figure.workers->share(members.size(), 512, [&](std::size_t from, std::size_t to, int /*thread*/) {
            for (; from < to; ++from) {
                const auto& [rows, tint] = crowd.placements()[members[from]];
                const CrowdMember member = crowd.memberNow(members[from]);
                const bool fades = member.blendClip >= 0;
                const glm::vec2 first = placeIn(member.clip, member.time);
                std::ranges::copy(
                    std::array{rows[0], rows[1], rows[2], glm::vec4(glm::vec3(tint), fades ? member.blendWeight : 0),
                               glm::vec4(first, fades ? placeIn(member.blendClip, member.blendTime) : first)},
                    &texels[from * sentTexels]);
            }
        });
    });

    const std::size_t triples = recordTexels(crowd.model().layout) / 3;
    program_.set("uTriplesPerRecord", static_cast<int>(triples));
    records.capture(members.size() * triples * 3);
    members_.bind(unit::frameData);
    table_.bind(unit::vertexData);
    glBindVertexArray(noAttributes_.name());
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(members.size() * triples));
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

} // namespace rigscope
