#include "app/report/html_report.h"

#include "app/output.h"
#include "app/report/engine_table.h"
#include "app/report/markup.h"
#include "engine/capture/finding_picture.h"
#include "engine/capture/portrait.h"
#include "engine/core/text.h"
#include "engine/io/image_codec.h"

#include <fmt/ranges.h>

namespace rigscope {
namespace {

constexpr glm::ivec2 portraitSize(200, 240);
constexpr glm::ivec2 findingSize(260, 200);
constexpr glm::ivec2 noteSize(400, 300);
constexpr int mostFindingPictures = 8;

// The policy keeps the page from running or fetching anything, whatever a file's names hold.
constexpr std::string_view pageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rigscope report</title>
<style>
body { background: #20222a; color: #dfe2e8; font: 15px/1.45 system-ui, sans-serif; max-width: 1080px; margin: 32px auto; padding: 0 16px; overflow-wrap: anywhere; }
h1, h2, p { margin: 0 0 6px; }
h2 { font-size: 18px; }
h3 { font-size: 15px; margin: 20px 0 6px; }
a { color: #8ab4f8; text-decoration: none; }
td { padding: 2px 24px 2px 0; }
section { display: flex; gap: 20px; align-items: flex-start; background: #272a31; border-radius: 8px; margin: 20px 0; padding: 16px; }
section > div, article > div { flex: 1; min-width: 0; }
article { display: flex; gap: 16px; border-left: 3px solid var(--tone); margin: 14px 0; padding-left: 12px; }
img { border-radius: 6px; flex: none; align-self: flex-start; }
b { color: var(--tone); }
.verdicts { overflow: auto; max-height: 420px; margin: 12px 0; white-space: nowrap; }
th { position: sticky; top: 0; background: #272a31; text-align: left; padding: 2px 24px 2px 0; }
th span { font-weight: normal; font-size: 13px; }
.dim { color: #939aa8; }
.error { --tone: #ff6b7a; } .warning { --tone: #f2c14e; } .info { --tone: #8ab4f8; } .clean { --tone: #6fcf8f; }
</style>
</head>
<body>
<h1>Rigscope report</h1>
)";

std::string verdictOf(const Findings& findings) {
    if (findings.empty()) return R"(<b class="clean">No findings</b>)";
    return fmt::format(R"(<b class="{}">{}</b>)", toString(std::ranges::max(findings, {}, &Finding::severity).severity),
                       tally(findings));
}

std::string pictureOf(OffscreenRenderer& renderer, const Frame& frame, glm::ivec2 size, std::string_view what,
                      const std::optional<Camera>& camera = {}) {
    const Result<Image> image = camera ? renderer.draw(frame, *camera, size) : drawFilling(renderer, frame, size);
    if (!image) return fmt::format(R"(<p class="dim">No picture: {}.</p>)", markupText(image.error().cause));
    return fmt::format(R"(<img width="{}" height="{}" alt="{}" src="data:image/png;base64,{}">)", size.x, size.y,
                       markupText(what), toBase64(encodePng(*image)));
}

std::string articleOf(const Finding& finding, const CheckedFile& checked, const std::string& picture) {
    std::string where = finding.id;
    if (shownPath(finding.file) != shownPath(checked.file)) where += " · " + shownPath(finding.file).string();
    if (!finding.bone.empty()) where += " · bone " + finding.bone;
    if (!finding.clip.empty()) where += " · clip " + finding.clip;
    if (finding.time) where += fmt::format(" · {:.2f} s", *finding.time);
    return fmt::format("<article class=\"{0}\"><div><p><b>{0}</b> <span class=\"dim\">{1}</span></p>\n<p>{2}</p>\n"
                       "<p class=\"dim\">{3}</p></div>{4}</article>\n",
                       toString(finding.severity), markupText(where), markupText(finding.message),
                       markupText(finding.fix), picture);
}

std::string marksHtml(const Scene& scene) {
    const Review& review = scene.workspace.review;
    if (review.marks.empty()) return {};
    std::string lines = "<h3>Clips</h3>\n";
    for (const auto& [mark, tone, title] :
         {std::tuple(Mark::redo, "error", "Redo"), {Mark::ok, "clean", "OK"}, {Mark::none, "dim", "Not marked"}}) {
        std::vector<std::string> names;
        for (int clip = 0; clip < scene.character->clips.size(); ++clip)
            if (review.markOf(scene.character->refOf(clip)) == mark)
                names.push_back(markupText(scene.character->clipTitle(clip)));
        if (!names.empty())
            lines += fmt::format("<p><b class=\"{}\">{} ({}):</b> {}</p>\n", tone, title, names.size(),
                                 fmt::join(names, ", "));
    }
    return lines;
}

std::string notesHtml(const Scene& scene, OffscreenRenderer* renderer) {
    std::string articles = scene.workspace.review.notes.empty() ? "" : "<h3>Notes</h3>\n";
    for (const Note& note : scene.workspace.review.notes)
        articles += fmt::format(
            "<article class=\"{}\"><div><p><b>{}</b></p>\n<p>{}</p></div>{}</article>\n",
            scene.workspace.review.markOf(note.clip) == Mark::redo ? "error" : "info",
            markupText(describePlace(*scene.character, note)), markupText(note.text),
            renderer ? pictureOf(*renderer, composeNote(scene, note), noteSize, "The note's frame", note.camera) : "");
    return articles;
}

std::string sectionOf(const CheckedFile& checked, std::size_t number, OffscreenRenderer* renderer, ModelCache& cache) {
    LoadedFiles files = checked.workspace ? loadMissing(*checked.workspace, checked.loaded, cache) : LoadedFiles();
    files.insert(checked.loaded.begin(), checked.loaded.end());
    const Scene scene{checked.workspace.value_or(Workspace()), files};
    const Character& character = *scene.character;
    const bool canDraw = renderer && character.skeleton().size() > 0;

    std::string articles = marksHtml(scene) + notesHtml(scene, canDraw ? renderer : nullptr);
    if (!articles.empty() && !checked.findings.empty()) articles += "<h3>Problems</h3>\n";
    articles += verdictsHtml(checked);
    int pictures = 0;
    for (const Finding& finding : checked.findings) {
        const std::optional<Frame> frame =
            canDraw && pictures < mostFindingPictures ? composeFinding(scene, finding) : std::nullopt;
        pictures += frame ? 1 : 0;
        articles += articleOf(finding, checked, frame ? pictureOf(*renderer, *frame, findingSize, finding.id) : "");
    }
    const std::string facts =
        fmt::format("{}, {}, {}", counted(character.joints.size(), "joint"), counted(character.clips.size(), "clip"),
                    counted(totalsOf(*character.model).triangles, "triangle"));
    return fmt::format(
        "<section id=\"file-{}\">{}<div>\n<h2>{}</h2>\n<p>{} <span class=\"dim\">{}</span></p>\n{}</div></section>\n",
        number,
        canDraw ? pictureOf(*renderer, composePortrait(scene, character.rest), portraitSize, "The rest pose") : "",
        markupText(shownPath(checked.file).string()), verdictOf(checked.findings),
        (character.skeleton().size() > 0 ? "· " + facts : "") +
            (checked.muted > 0 ? fmt::format(" · {} muted", checked.muted) : ""),
        articles);
}

} // namespace

std::string formatHtmlReport(std::span<const CheckedFile> files, const OffscreenRenderer::Source& makeRenderer) {
    const Result<std::unique_ptr<OffscreenRenderer>> renderer = makeRenderer();
    std::string page = fmt::format(
        "{}<p class=\"dim\">{} checked by Rigscope {}.{}</p>\n<table>\n", pageStart, counted(files.size(), "file"),
        RIGSCOPE_VERSION, renderer ? "" : " There are no pictures: " + markupText(renderer.error().cause) + ".");
    for (std::size_t i = 0; i < files.size(); ++i)
        page += fmt::format("<tr><td><a href=\"#file-{}\">{}</a></td><td>{}</td></tr>\n", i,
                            markupText(shownPath(files[i].file).string()), verdictOf(files[i].findings));
    page += "</table>\n";
    ModelCache cache{/*sparseMorphs=*/true};
    for (std::size_t i = 0; i < files.size(); ++i)
        page += sectionOf(files[i], i, renderer ? renderer->get() : nullptr, cache);
    return page + "</body>\n</html>\n";
}

} // namespace rigscope
