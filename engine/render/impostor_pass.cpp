#include "engine/render/impostor_pass.h"

#include "engine/core/stopwatch.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {
namespace {

constexpr float largestImpostor = 16;
constexpr int cellPixels = 32;
constexpr int headingCount = 12;
constexpr int pitchCount = 8;
constexpr float lowestPitch = -18;
constexpr float pitchStep = 15;
constexpr int mostPhases = 16;
constexpr int ampleRows = 64;

/// The attributes of shaders/impostor.vert.
using SpriteVertex = std::array<glm::vec4, 4>;

struct AtlasRow {
    std::vector<glm::vec4> palette;
    glm::vec4 sphere; ///< Around the figure in its stance.
};

AtlasRow atlasRowOf(const Crowd& crowd, int clip, double phase) {
    const std::span<const Clip> clips = crowd.poser().clips();
    AtlasRow row{crowd.poser().paletteFor({.time = clips.empty() ? 0 : phase * clips[clip].duration(), .clip = clip})};
    const CrowdModel& model = crowd.model();
    std::vector<glm::vec3> points;
    Bounds box;
    for (const CrowdBatch& batch : model.levels.back().batches) {
        std::vector<SkinnedVertex> vertices(batch.primitive->positions.size());
        skinVertices(batch, model.layout, row.palette, vertices);
        for (const SkinnedVertex& vertex : vertices)
            box.add(points.emplace_back(glm::mat3(crowd.recipe().stance) * vertex.position));
    }
    float radius = 1e-20F;
    for (const glm::vec3& point : points) radius = std::max(radius, glm::distance(point, box.center()));
    // The coarsest level is a little smaller than the figure.
    row.sphere = {box.center(), 1.15F * radius};
    return row;
}

/// The figures of one pitch's cells, each of which is two units wide, before a camera at the origin.
std::vector<glm::vec4> cellRecords(std::span<const AtlasRow> rows, const Camera& camera, const glm::mat3& stance) {
    std::vector<glm::vec4> records;
    for (int index = 0; const auto& [palette, sphere] : rows) {
        const int up = 2 * index++ + 1 - static_cast<int>(rows.size());
        for (int heading = 0; heading < headingCount; ++heading) {
            const Transform place{
                camera.axes() * glm::vec3(2 * heading + 1 - headingCount, up, 0),
                fromEulerDegrees({0, camera.yaw - 360.F * static_cast<float>(heading) / headingCount, 0}),
                glm::vec3(1 / sphere.w)};
            const glm::mat4 placed =
                glm::transpose(glm::translate(toMatrix(place), -glm::vec3(sphere)) * glm::mat4(stance));
            records.insert(records.end(), {placed[0], placed[1], placed[2], glm::vec4(1)});
            records.insert(records.end(), palette.begin(), palette.end());
        }
    }
    return records;
}

SpriteVertex spriteOf(const Crowd& crowd, std::size_t index, const glm::mat3& withoutStance) {
    const auto& [rows, tint] = crowd.placements()[index];
    const CrowdMember member = crowd.memberNow(index);
    const std::span<const Clip> clips = crowd.poser().clips();
    const auto perSecond = [&](int clip) {
        return clips.empty() || clips[clip].duration() == 0 ? 0 : 1 / clips[clip].duration();
    };
    const int other = std::max(member.blendClip, 0);
    const glm::vec3 front = glm::vec4(withoutStance[2], 0) * rows;
    return {{{rows[0].w, rows[1].w, rows[2].w, glm::length(front)},
             {glm::sqrt(glm::vec3(tint)), std::atan2(front.x, front.z)},
             {member.clip, other, member.time * perSecond(member.clip), member.blendTime * perSecond(other)},
             {member.speed * perSecond(member.clip), member.speed * perSecond(other), member.blendWeight,
              member.blendRate}}};
}

} // namespace

float ImpostorPass::pixelsFor(const CrowdFigure& figure) {
    const bool fits = std::ssize(figure.crowd->poser().clips()) * cellPixels <= gl::limit(GL_MAX_TEXTURE_SIZE);
    return figure.drawing.impostors && fits ? largestImpostor : 0;
}

void ImpostorPass::drawAtlas(const CrowdFigure& figure, const Studio& studio) {
    const Crowd& crowd = *figure.crowd;
    const int clips = std::max(static_cast<int>(crowd.poser().clips().size()), 1);
    phases_ = std::clamp(ampleRows / clips, 1, mostPhases);
    rows_ = clips * phases_;
    std::vector<AtlasRow> rows;
    std::vector<glm::vec4> spheres;
    spheres.reserve(rows_);
    for (int row = 0; row < rows_; ++row)
        spheres.push_back(rows.emplace_back(atlasRowOf(crowd, row / phases_, (row % phases_ + 0.5) / phases_)).sphere);
    spheres_.upload(spheres, GL_STATIC_DRAW);

    const glm::ivec2 strip(headingCount * cellPixels, rows_ * cellPixels);
    const gl::Canvas canvas(strip);
    glActiveTexture(GL_TEXTURE0 + unit::behind);
    glBindTexture(GL_TEXTURE_2D, atlas_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pitchCount * strip.x, strip.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl::setFilters(GL_TEXTURE_2D, GL_LINEAR);
    hasMipmaps_ = false;
    glViewport(0, 0, strip.x, strip.y);
    glClearColor(0, 0, 0, 0);
    for (int pitch = 0; pitch < pitchCount; ++pitch) {
        Camera camera{
            .yaw = key_.yaw, .pitch = lowestPitch + pitchStep * static_cast<float>(pitch), .orthographic = true};
        camera.distance *= 2 * static_cast<float>(rows_) / camera.viewHeightAt(camera.target);
        const Frame stage{.bounds = {glm::vec3(-2), glm::vec3(2)}, .environment = studio.panorama};
        Studio lit(stage, Projection(camera, strip, stage.bounds), {.quality = Quality::low, .look = studio.look});
        lit.reflections = studio.reflections;
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        meshes_.uploadRecords(figure, crowd.model().levelFor(crowd.model().layout.modelSize / cellPixels),
                              cellRecords(rows, camera, key_.stance));
        meshes_.drawOpaque(lit);
        meshes_.drawTransparent(lit);
        glActiveTexture(GL_TEXTURE0 + unit::behind);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, pitch * strip.x, 0, 0, 0, strip.x, strip.y);
    }
    meshes_.release();
}

void ImpostorPass::uploadMembers(const CrowdFigure& figure) {
    const Crowd& crowd = *figure.crowd;
    const glm::mat3 withoutStance = glm::inverse(glm::mat3(crowd.recipe().stance));
    std::vector<SpriteVertex> vertices(crowd.size());
    figure.workers->share(vertices.size(), 512, [&](std::size_t from, std::size_t to, int /*thread*/) {
        for (; from < to; ++from) vertices[from] = spriteOf(crowd, from, withoutStance);
    });
    gl::upload(members_, GL_ARRAY_BUFFER, vertices);
    for (int location = 0; location < 4; ++location)
        gl::floatAttribute(location, 4, sizeof(SpriteVertex), location * sizeof(glm::vec4));
    population_ = crowd.population();
    clockAtUpload_ = crowd.clock();
}

void ImpostorPass::prepare(const Frame& frame, std::span<const std::uint32_t> members, const Studio& studio) {
    Stopwatch watch;
    costs_ = {.members = members.size(), .uploadedBytes = members.size_bytes()};
    if (members.empty() || !frame.crowd) return;
    crowd_ = frame.crowd->crowd;
    // The built-in lights turn with the camera, so only a panorama looks different from another side.
    const float yaw = studio.panorama ? 15 * std::round(studio.view.camera().yaw / 15) : 0;
    if (const AtlasKey key{crowd_->id(), crowd_->recipe().stance, studio.look, studio.panorama, yaw}; key != key_) {
        key_ = key;
        drawAtlas(*frame.crowd, studio);
    }
    glBindVertexArray(vertexArray_.name());
    if (population_ != crowd_->population()) uploadMembers(*frame.crowd);
    gl::upload(order_, GL_ELEMENT_ARRAY_BUFFER, members, GL_STREAM_DRAW);
    gl::resetState();
    costs_.uploadMs = watch.lap();
}

Program& ImpostorPass::useProgram(unsigned features, const Studio& studio) {
    static const std::string layout = fmt::format("#define CELL {}.0\n#define HEADINGS {}.0\n#define PITCHES "
                                                  "{}.0\n#define LOWEST_PITCH ({:.1f})\n#define PITCH_STEP {:.1f}\n",
                                                  cellPixels, headingCount, pitchCount, lowestPitch, pitchStep);
    Program& program = programs_.use("impostor", features, layout);
    studio.apply(program);
    const glm::vec2 size = studio.view.size();
    program.set("uPicture", glm::vec3(size, CrowdView{studio.view.worldToClip(), size.y}.pixelsPerUnit()));
    program.set("uClock", static_cast<float>(crowd_->clock() - clockAtUpload_));
    program.set("uPhases", phases_);
    program.set("uSpheres", unit::vertexData);
    spheres_.bind(unit::vertexData);
    return program;
}

void ImpostorPass::drawPoints() {
    Stopwatch watch;
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(vertexArray_.name());
    glDrawElements(GL_POINTS, static_cast<GLsizei>(costs_.members), GL_UNSIGNED_INT, nullptr);
    gl::resetState();
    ++costs_.drawCalls;
    costs_.triangles += 2 * costs_.members;
    costs_.drawMs += watch.lap();
}

void ImpostorPass::draw(const Studio& studio) {
    if (costs_.members == 0) return;
    const bool antialiased = studio.quality == Quality::high;
    Program& program = useProgram(antialiased ? feature::alphaToCoverage : 0, studio);
    program.set("uAtlas", unit::behind);
    program.set("uCellSize", 1.F / glm::vec2(pitchCount * headingCount, rows_));
    glActiveTexture(GL_TEXTURE0 + unit::behind);
    glBindTexture(GL_TEXTURE_2D, atlas_.name());
    if (antialiased && !std::exchange(hasMipmaps_, true)) {
        // Smaller ones would mix the cells.
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
        glGenerateMipmap(GL_TEXTURE_2D);
        gl::setFilters(GL_TEXTURE_2D, GL_NEAREST_MIPMAP_NEAREST);
    }
    for (const GLenum mode : {GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE})
        if (antialiased) glEnable(mode);
    drawPoints();
}

void ImpostorPass::drawSpots(const Ground& ground, const Studio& studio) {
    if (costs_.members == 0) return;
    const float stanceScale = glm::length(glm::vec3(crowd_->recipe().stance[1]));
    useProgram(feature::shadows, studio)
        .set("uBlob", glm::vec2(CrowdPass::blobRadius(*crowd_) * stanceScale, ground.center.y));
    gl::enableBlending();
    glDepthMask(GL_FALSE);
    drawPoints();
}

void ImpostorPass::addCosts(CrowdCosts& costs) const {
    costs.impostors = costs_.members;
    for (const auto count :
         {&CrowdCosts::members, &CrowdCosts::drawCalls, &CrowdCosts::triangles, &CrowdCosts::uploadedBytes})
        costs.*count += costs_.*count;
    costs.uploadMs += costs_.uploadMs;
    costs.drawMs += costs_.drawMs;
}

} // namespace rigscope
