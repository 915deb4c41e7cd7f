#include "widgets/modes/crowd/crowd_overlay.h"

#include "engine/core/text.h"
#include "engine/crowd/simd.h"
#include "engine/view/colors.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

using Frames = std::deque<CrowdRun::Measured>;

constexpr glm::vec4 dimmed = colors::fromHex(0x9AA1AF);

/// The mean of the last few frames that are like the latest, so that the figures can be read.
CrowdRun::Measured steadied(const Frames& frames) {
    CrowdRun::Measured mean = frames.back();
    for (int n = 2; n <= std::min<int>(12, std::ssize(frames)); ++n) {
        const CrowdRun::Measured& frame = frames[frames.size() - n];
        if (frame.costs.drawCalls != mean.costs.drawCalls || frame.costs.members != mean.costs.members) break;
        mean.frameMs += (frame.frameMs - mean.frameMs) / n;
        mean.posesMs += (frame.posesMs - mean.posesMs) / n;
        for (const auto time : {&CrowdCosts::uploadMs, &CrowdCosts::skinningMs, &CrowdCosts::drawMs})
            mean.costs.*time += (frame.costs.*time - mean.costs.*time) / n;
    }
    return mean;
}

void drawFrameGraph(Hud& hud, const Frames& frames, glm::vec2 corner, glm::vec2 size) {
    // One stall must not flatten the rest.
    const double slowest = std::max(2 * steadied(frames).frameMs, 40.0);
    const auto heightOf = [&](double ms) {
        return corner.y + size.y * static_cast<float>(std::max(1 - ms / slowest, 0.0));
    };
    for (const double ms : {0.0, 1000.0 / 60, 1000.0 / 30})
        hud.line(std::array{glm::vec2(corner.x, heightOf(ms)), glm::vec2(corner.x + size.x, heightOf(ms))},
                 colors::withAlpha(dimmed, ms == 0 ? 0.6F : 0.25F), 1);
    std::vector<glm::vec2> points;
    for (const CrowdRun::Measured& frame : frames) {
        const auto slot = static_cast<float>(CrowdRun::framesKept - frames.size() + points.size());
        points.emplace_back(corner.x + size.x * slot / (CrowdRun::framesKept - 1), heightOf(frame.frameMs));
    }
    hud.line(points, colors::ghostA, 1.5F);
}

std::vector<std::pair<QString, QString>> costRows(const Crowd& crowd, const CrowdRun::Measured& frame,
                                                  bool softwareDriver) {
    const auto time = [](double ms) { return fixed(ms, 2) + " ms"; };
    const CrowdCosts& costs = frame.costs;
    std::vector<std::pair<QString, QString>> rows = {{"Poses", time(frame.posesMs)}};
    if (costs.skinningMs > 0) rows.emplace_back("Skinning", time(costs.skinningMs));
    rows.insert(
        rows.end(),
        {{"Upload", time(costs.uploadMs)},
         {"Drawing", time(costs.drawMs)},
         {"Window",
          time(std::max(frame.frameMs - frame.posesMs - costs.skinningMs - costs.uploadMs - costs.drawMs, 0.0))},
         {"GPU timer", softwareDriver ? "no GPU" : time(costs.gpuMs.value_or(0))},
         {"Draw calls", grouped(costs.drawCalls)},
         {"Triangles", grouped(costs.triangles)},
         {"Memory", inBytes(crowd.size() * crowd.bytesPerMember() + crowd.poser().bakedBytes())},
         {"Sent each frame", inBytes(costs.uploadedBytes)}});
    return rows;
}

QString switchesText(const Editor& editor, const Crowd& crowd, const CrowdCosts& costs, Quality quality) {
    static const std::string simd = simdTargets().front();
    const CrowdSetup& setup = editor.workspace().crowd;
    int unbaked = 0;
    for (int clip = 0; clip < std::ssize(crowd.poser().clips()); ++clip) unbaked += crowd.poser().isBaked(clip) ? 0 : 1;

    const std::array techniques = {"CPU skinning", "One draw each", "GPU instancing", "GPU instancing"};
    QString poses = setup.fastPoses ? qs(simd) : "Reference";
    if (crowd.isPosedOnGpu()) poses = "GPU";
    const bool hasImpostors = setup.drawing.detailLevels && setup.drawing.impostors;
    const std::size_t culled = crowd.size() - std::min(costs.members, crowd.size());
    return QString("%1 · LOD %2 · impostors %3 · culling %4\n%5 poses%6 · %7 · anti-aliasing %8")
        .arg(techniques[static_cast<int>(setup.drawing.technique)], setup.drawing.detailLevels ? "on" : "off",
             hasImpostors ? QString("on, %1 drawn").arg(grouped(costs.impostors)) : "off",
             setup.drawing.culling ? QString("on, %1 culled").arg(grouped(culled)) : "off", poses,
             setup.fastPoses && unbaked > 0 ? qs(", " + counted(unbaked, "clip") + " by reference") : "",
             qs(counted(editor.crowd.workers().threads(), "thread")), quality == Quality::high ? "on" : "off");
}

} // namespace

void drawCrowdOverlay(Hud& hud, const Editor& editor, Quality quality, bool softwareDriver) {
    const Crowd* crowd = editor.crowd.crowd();
    const Frames& frames = editor.crowd.frames();
    if (!crowd || frames.empty()) return;
    const CrowdRun::Measured frame = steadied(frames);
    const std::vector<std::pair<QString, QString>> rows = costRows(*crowd, frame, softwareDriver);

    constexpr float edge = 8;
    constexpr float margin = 6;
    constexpr float graphHeight = 34;
    const glm::vec2 line = hud.textSize("Sent each frame  000.0 MiB");
    const glm::vec2 plate =
        glm::vec2(line.x, line.y * static_cast<float>(rows.size() + 2) + graphHeight + margin) + 2 * margin;
    // Above the two lines of switches, since notices cover the top.
    const glm::vec2 corner(edge, std::max(hud.size().y - plate.y - 2 * line.y - 2 * edge, edge));
    hud.plate(corner, plate);
    glm::vec2 at = corner + margin;
    const auto addRow = [&](const QString& left, const QString& right, const glm::vec4& color) {
        hud.text(at, left, color);
        hud.text(at + glm::vec2(line.x, 0), right, colors::middle, {1, 0});
        at.y += line.y;
    };
    addRow("Instances", grouped(crowd->size()), colors::middle);
    addRow(fixed(1000 / frame.frameMs, frame.frameMs > 100 ? 1 : 0) + " frames/s", fixed(frame.frameMs, 1) + " ms",
           frame.frameMs > 34 ? colors::selected : colors::ghostA);
    drawFrameGraph(hud, frames, at + glm::vec2(0, margin / 2), {line.x, graphHeight});
    at.y += graphHeight + margin;
    for (const auto& [name, value] : rows) addRow(name, value, dimmed);

    hud.tag({edge, hud.size().y - edge}, switchesText(editor, *crowd, frames.back().costs, quality), colors::middle,
            {0, 1});
}

} // namespace rigscope
