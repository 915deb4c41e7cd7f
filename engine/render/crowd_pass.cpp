#include "engine/render/crowd_pass.h"

#include "engine/core/stopwatch.h"
#include "engine/render/gpu_poser.h"
#include "engine/render/material_binding.h"

#include <utility>

namespace rigscope {
namespace {

constexpr std::size_t placementTexels = sizeof(CrowdPlacement) / sizeof(glm::vec4);

/// Larger buffers gain nothing, and a driver finds room for small ones more easily.
constexpr int ampleTexels = 1 << 20;

} // namespace

CrowdPass::CrowdPass(Programs& programs, GpuModels& models) : programs_(programs), models_(models) {}
CrowdPass::~CrowdPass() = default;

void CrowdPass::fillChunk(std::span<const std::uint32_t> members, gl::DataTexture& chunk) {
    const Crowd& crowd = *figure_.crowd;
    if (crowd.isPosedOnGpu()) {
        if (!gpuPoser_) gpuPoser_ = std::make_unique<GpuPoser>();
        gpuPoser_->pose(figure_, members, chunk);
        return;
    }
    chunk.fill(members.size() * recordTexels_, [&](std::span<glm::vec4> texels) {
        figure_.workers->share(members.size(), 512, [&](std::size_t from, std::size_t to, int /*thread*/) {
            for (auto out = texels.begin() + static_cast<std::ptrdiff_t>(from * recordTexels_); from < to; ++from) {
                const auto& [rows, tint] = crowd.placements()[members[from]];
                out = std::ranges::copy(std::array{rows[0], rows[1], rows[2], tint}, out).out;
                out = std::ranges::copy(crowd.paletteOf(members[from]), out).out;
            }
        });
    });
}

void CrowdPass::uploadRecords(const CrowdFigure& figure, int level, std::span<const glm::vec4> records) {
    figure_ = {figure.crowd, figure.workers, {}};
    paletteInRecord_ = placementTexels;
    recordTexels_ = placementTexels + figure.crowd->model().layout.texels();
    recordsPerChunk_ = records.size() / recordTexels_;
    chunks_.resize(1);
    chunks_[0].upload(records, GL_STREAM_DRAW);
    runs_ = {{level, 0, 0, recordsPerChunk_}};
}

void CrowdPass::upload(const CrowdFigure& figure, const Studio& studio, int mostTexels, float impostorPixels) {
    Stopwatch watch;
    figure_ = figure;
    const Crowd& crowd = *figure.crowd;
    const bool onGpu = crowd.isPosedOnGpu();
    if (onGpu && figure.drawing.technique == CrowdTechnique::cpuSkinning)
        throw gl::Failure("a crowd that is posed on the GPU cannot be skinned on the processor");
    paletteInRecord_ = onGpu ? GpuPoser::paletteInRecord : placementTexels;
    recordTexels_ =
        onGpu ? GpuPoser::recordTexels(crowd.model().layout) : placementTexels + crowd.model().layout.texels();
    if (std::cmp_greater(recordTexels_, mostTexels))
        throw gl::Failure(fmt::format("one character's palette needs {} texels, but the graphics driver allows {}",
                                      recordTexels_, mostTexels));
    recordsPerChunk_ = std::max<std::size_t>(std::min(mostTexels, ampleTexels) / recordTexels_, 1);

    visible_.find(crowd,
                  {studio.view.worldToClip(), studio.view.size().y, figure.drawing.culling, figure.drawing.detailLevels,
                   impostorPixels},
                  *figure.workers);
    const std::span<const std::uint32_t> members = visible_.all();
    chunks_.resize((members.size() + recordsPerChunk_ - 1) / recordsPerChunk_);
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        const std::size_t first = chunk * recordsPerChunk_;
        fillChunk(members.subspan(first, std::min(recordsPerChunk_, members.size() - first)), chunks_[chunk]);
    }

    runs_.clear();
    const std::span<const std::size_t> starts = visible_.levelStarts();
    for (int level = 0; level + 1 < std::ssize(starts); ++level)
        for (std::size_t first = starts[level]; first < starts[level + 1]; first += runs_.back().count) {
            const std::size_t chunk = first / recordsPerChunk_;
            runs_.push_back({level, chunk, first, std::min(starts[level + 1], (chunk + 1) * recordsPerChunk_) - first});
        }
    costs_ = {.members = members.size(),
              .uploadedBytes = members.size() * (onGpu ? GpuPoser::sentTexels : recordTexels_) * sizeof(glm::vec4),
              .uploadMs = watch.lap()};
}

int CrowdPass::firstTexelOf(std::size_t visible) const {
    return static_cast<int>(visible % recordsPerChunk_ * recordTexels_);
}

void CrowdPass::drawOpaque(const Studio& studio) {
    drawBatches(false, studio);
}

void CrowdPass::drawTransparent(const Studio& studio) {
    // Members are not sorted, so blended parts write depth: a solid body that is called blended then looks right.
    gl::enableBlending();
    drawBatches(true, studio);
}

void CrowdPass::drawBatches(bool blended, const Studio& studio) {
    Stopwatch watch;
    const double skinningBefore = costs_.skinningMs;
    const CrowdModel& model = figure_.crowd->model();
    for (const Run& run : runs_)
        for (const CrowdBatch& batch : model.levels[run.level].batches)
            if ((model.geometry->materialOf(*batch.primitive).alphaMode == AlphaMode::blend) == blended)
                drawRun(run, batch, studio);
    gl::resetState();
    costs_.drawMs += watch.lap() - (costs_.skinningMs - skinningBefore);
}

void CrowdPass::drawRun(const Run& run, const CrowdBatch& batch, const Studio& studio) {
    const CrowdModel& model = figure_.crowd->model();
    const Primitive& primitive = *batch.primitive;
    const Material& material = model.geometry->materialOf(primitive);
    const CrowdTechnique technique = figure_.drawing.technique;
    unsigned features = feature::crowd | surfaceFeatures(models_.primitive(model.geometry, primitive).features(),
                                                         primitive, material, studio);
    if (material.alphaMode == AlphaMode::blend) features |= feature::alphaMask;
    constexpr unsigned plainSurface = feature::crowd | feature::deformation | feature::colors;
    if (model.levels[run.level].isTiny && (features & ~plainSurface) == feature::normals && !studio.panorama &&
        !material.isToon)
        features |= feature::litVertices;
    if (technique == CrowdTechnique::cpuSkinning) features |= feature::skinnedOnCpu;

    Program& program = useMeshProgram(programs_, models_, features, model.geometry, primitive, studio);
    chunks_[run.chunk].bind(unit::frameData);
    if (material.alphaMode == AlphaMode::blend) program.set("uAlphaCutoff", 0.05F);
    program.set("uDoubleSided", material.doubleSided ? 1.F : 0.F);
    program.set("uRecordTexels", static_cast<int>(recordTexels_));
    program.set("uPaletteInRecord", paletteInRecord_);
    program.set("uFirstMorph", 4 * static_cast<int>(model.layout.firstMorphTexel()) + batch.firstMorph);
    program.set("uMorphData", unit::morphData);
    models_.primitive(model.geometry, primitive).bindMorphs(primitive);

    const bool mirrored = glm::determinant(glm::mat3(figure_.crowd->placements()[0].rows)) < 0;
    const auto draw = [&](std::size_t first, int count) {
        program.set("uFirstRecordTexel", firstTexelOf(first));
        drawPrimitive(primitive, !material.doubleSided, mirrored, count);
        ++costs_.drawCalls;
        if (primitive.topology == Topology::triangles) costs_.triangles += count * (primitive.indices.size() / 3);
    };
    if (technique == CrowdTechnique::instancing || technique == CrowdTechnique::gpuPoses)
        draw(run.first, static_cast<int>(run.count));
    else if (technique == CrowdTechnique::singleDraws)
        for (std::size_t i = 0; i < run.count; ++i) draw(run.first + i, 1);
    else
        drawSkinnedOnCpu(run, batch, std::cref(draw));
}

void CrowdPass::drawSkinnedOnCpu(const Run& run, const CrowdBatch& batch,
                                 const std::function<void(std::size_t, int)>& draw) {
    constexpr std::size_t verticesAtOnce = 200'000;
    const Crowd& crowd = *figure_.crowd;
    const std::size_t vertices = batch.primitive->positions.size();
    const std::size_t atOnce = std::max<std::size_t>(verticesAtOnce / vertices, 1);
    for (std::size_t first = run.first; first < run.first + run.count; first += atOnce) {
        Stopwatch watch;
        const std::size_t count = std::min(atOnce, run.first + run.count - first);
        skinned_.resize(count * vertices);
        figure_.workers->share(count, 1, [&](std::size_t from, std::size_t to, int /*thread*/) {
            for (; from < to; ++from)
                skinVertices(batch, crowd.model().layout, crowd.paletteOf(visible_.all()[first + from]),
                             std::span(skinned_).subspan(from * vertices, vertices));
        });
        gl::upload(skinnedBuffer_, GL_ARRAY_BUFFER, skinned_, GL_STREAM_DRAW);
        costs_.uploadedBytes += std::span(skinned_).size_bytes();
        costs_.skinningMs += watch.lap();

        for (std::size_t i = 0; i < count; ++i) {
            constexpr std::size_t stride = sizeof(SkinnedVertex);
            const std::size_t start = i * vertices * stride;
            gl::floatAttribute(attribute::skinnedPosition, 3, stride, start + offsetof(SkinnedVertex, position));
            gl::floatAttribute(attribute::skinnedNormal, 3, stride, start + offsetof(SkinnedVertex, normal));
            gl::floatAttribute(attribute::skinnedTangent, 4, stride, start + offsetof(SkinnedVertex, tangent));
            draw(first + i, 1);
        }
    }
    for (const int location : {attribute::skinnedPosition, attribute::skinnedNormal, attribute::skinnedTangent})
        glDisableVertexAttribArray(location);
}

void CrowdPass::drawSpots(const Ground& ground, const Studio& studio) {
    if (chunks_.empty()) return;
    Stopwatch watch;
    // The shadow follows the slot with the most body to it, so that it follows root motion.
    const PaletteLayout& layout = figure_.crowd->model().layout;
    const auto body = std::ranges::max_element(layout.entries, {}, [](const PaletteSlot& slot) {
        const glm::vec3 size = slot.reach.size();
        return size.x * size.y * size.z;
    });
    Program& program = programs_.use("blob_shadow");
    studio.apply(program);
    program.set("uFrameData", unit::frameData);
    program.set("uRecordTexels", static_cast<int>(recordTexels_));
    program.set("uPaletteInRecord", paletteInRecord_);
    program.set("uBodySlot", static_cast<int>(body - layout.entries.begin()));
    program.set("uBodyCenter", body->reach.center());
    program.set("uBlob", glm::vec2(blobRadius(*figure_.crowd), ground.center.y));

    gl::enableBlending();
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(noAttributes_.name());
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        const std::size_t count = std::min(recordsPerChunk_, costs_.members - chunk * recordsPerChunk_);
        chunks_[chunk].bind(unit::frameData);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
        ++costs_.drawCalls;
        costs_.triangles += 2 * count;
    }
    gl::resetState();
    costs_.drawMs += watch.lap();
}

void CrowdPass::release() {
    chunks_.clear();
    gpuPoser_.reset();
    runs_.clear();
    visible_ = {};
    skinned_ = {};
    costs_ = {};
}

} // namespace rigscope
