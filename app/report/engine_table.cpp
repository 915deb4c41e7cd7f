#include "app/report/engine_table.h"

#include "app/output.h"
#include "app/report/markup.h"
#include "engine/core/text.h"

#include <algorithm>

namespace rigscope {
namespace {

std::string cellOf(const engines::ClipVerdict& verdict) {
    constexpr std::array tones = {"clean", "warning", "error"};
    return fmt::format(R"(<td class="{}" title="{}"><b>{}</b></td>)", tones.at(static_cast<std::size_t>(verdict.plays)),
                       verdict.causes.empty() ? "" : markupText(verdict.causes.front().message), summaryOf(verdict));
}

} // namespace

Json verdictsJson(std::span<const CheckedFile> files) {
    Json list = Json::array();
    for (const CheckedFile& checked : files)
        for (const EngineVerdict& verdict : checked.engines) {
            Json clips = Json::array();
            for (const engines::ClipVerdict& clip : verdict.clips) {
                clips.push_back({{"name", checked.clips[clips.size()].first},
                                 {"plays", toString(clip.plays)},
                                 {"distance", clip.distance}});
                if (clip.plays == engines::Plays::differs) clips.back()["time"] = clip.time;
            }
            list.push_back({{"engine", verdict.engine.name},
                            {"file", shownPath(checked.file).string()},
                            {"basis", toString(verdict.basis)},
                            {"clips", std::move(clips)}});
            if (const std::optional<engines::ClipVerdict>& atRest = verdict.atRest)
                list.back()["at_rest"] = {{"plays", toString(atRest->plays)}, {"distance", atRest->distance}};
        }
    return list;
}

void printVerdicts(std::span<const CheckedFile> files) {
    for (const CheckedFile& checked : files)
        for (const EngineVerdict& verdict : checked.engines) {
            const auto count = [&](engines::Plays plays) {
                return std::ranges::count(verdict.clips, plays, &engines::ClipVerdict::plays);
            };
            printLine("{} in {} ({}): {}", shownPath(checked.file).string(), verdict.engine.title,
                      describe(verdict.basis),
                      verdict.atRest ? "no clips; at rest, " + summaryOf(*verdict.atRest)
                                     : fmt::format("of {}, {} same, {} differ, {} fail",
                                                   counted(verdict.clips.size(), "clip"), count(engines::Plays::same),
                                                   count(engines::Plays::differs), count(engines::Plays::fails)));
        }
}

std::string verdictsHtml(const CheckedFile& checked) {
    if (checked.engines.empty()) return {};
    std::string table = "<div class=\"verdicts\"><table>\n<tr><th>Clip</th>";
    for (const EngineVerdict& verdict : checked.engines)
        table += fmt::format(R"(<th>{}<br><span class="dim">{}</span></th>)", markupText(verdict.engine.title),
                             describe(verdict.basis));
    for (std::size_t row = 0; row < std::max<std::size_t>(checked.clips.size(), 1); ++row) {
        table += fmt::format("</tr>\n<tr><td>{}</td>",
                             checked.clips.empty() ? "Rest pose" : markupText(checked.clips[row].second));
        for (const EngineVerdict& verdict : checked.engines) table += cellOf(verdict.atRow(row));
    }
    return table + "</tr>\n</table></div>\n";
}

} // namespace rigscope
