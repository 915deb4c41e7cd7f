#include "widgets/document/fix_actions.h"

#include "engine/workspace/workspace_edits.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

using FixWork = std::function<Result<FixedScene>(const Scene&, const Progress&)>;

/// `insist` is offered if the fix is refused for how far it moves the vertices.
void runFix(Editor& editor, const QString& title, const FixWork& work, const FixesDone& done,
            const std::function<void()>& insist = {}) {
    const auto deliver = [&editor, title, work, done, insist](const Scene& before, const Result<FixedScene>& fixed) {
        const Workspace& latest = editor.document.latestWorkspace();
        if (latest.character != before.workspace.character) return;
        // What the user did meanwhile must not be lost.
        if (latest != before.workspace) {
            runFix(editor, title, work, done, insist);
        } else if (!fixed) {
            Notice refusal{Severity::warning, title + shown(" was not applied: " + fixed.error().cause + ".")};
            if (insist && fixed.error().kind == ErrorKind::changesLook) refusal.choices = {{"Apply Anyway", insist}};
            editor.notices.post(refusal);
        } else {
            editor.document.edit(title, [&](Workspace& workspace) { workspace = fixed->scene.workspace; });
            editor.document.whenShown([done, before, made = *fixed] { done(made, before); });
        }
    };
    editor.fixing.enqueue(title, [&editor, work, deliver] {
        return [work, deliver, latest = editor.document.latestScene()](const Progress& progress) {
            const Scene before = latest({progress.stop});
            return [deliver, before, fixed = work(before, progress)] { deliver(before, fixed); };
        };
    });
}

void runOneFix(Editor& editor, const Fix& fix, const FixesDone& done) {
    Fix unlimited = fix;
    unlimited.effect = Fix::Effect::changesLook;
    runFix(
        editor, shown(fix.title), [fix](const Scene& scene, const Progress&) { return applyFix(scene, {}, fix); }, done,
        [&editor, unlimited, done] { runOneFix(editor, unlimited, done); });
}

} // namespace

void makeFixes(Editor& editor, const std::vector<Fix>& fixes) {
    // Each notice replaces the last, and so repeats it.
    const auto said = std::make_shared<QStringList>();
    for (const Fix& fix : fixes)
        runOneFix(editor, fix, [&editor, said, title = shown(fix.title)](const FixedScene& fixed, const Scene& before) {
            const AppliedFix& applied = fixed.applied.front();
            editor.edits.pin({title, before, applied.distance});
            *said << shown(fmt::format("Fixed: {}. It {}.", applied.message, describeDistance(applied.distance)));
            editor.notices.post({Severity::info, said->join('\n'), {{"Before and After", [&editor] {
                                                                         editor.view.set(&ViewOptions::beforeAndAfter,
                                                                                         true);
                                                                     }}}});
        });
}

void useTool(Editor& editor, const Fix& tool) {
    runOneFix(editor, tool, [&editor, tool](const FixedScene& /*fixed*/, const Scene& /*before*/) {
        const auto lastLike = [](const auto& recipe, const auto& edit) {
            return static_cast<std::size_t>(std::ranges::find(recipe.rbegin(), recipe.rend(), edit).base() -
                                            recipe.begin() - 1);
        };
        const Workspace& workspace = editor.workspace();
        EditPlace place{tool.clip};
        if (tool.clip)
            place.step = lastLike(recipeOf(workspace, *tool.clip), tool.ofClips.back());
        else
            place.step = lastLike(editor.character().modelRecipe, tool.ofModel.back());
        if (!place.existsIn(workspace)) return;
        editor.edits.choose(place);
        emit editor.edits.added();
    });
}

void fixAll(Editor& editor, const FixesDone& done) {
    runFix(
        editor, "Fix All",
        [&profiles = editor.profiles](const Scene& scene, const Progress& progress) {
            return fixScene(scene, profiles, {}, progress);
        },
        done);
}

void makeItWorkIn(Editor& editor, const std::string& engine, const FixesDone& done) {
    const Result<EngineProfile> profile = editor.profiles.find(engine);
    if (!profile) {
        editor.reportError(profile.error());
        return;
    }
    runFix(
        editor, "Make It Work in " + shown(profile->title),
        [&profiles = editor.profiles, engine](const Scene& scene, const Progress& progress) {
            return fixForEngine(scene, profiles, engine, progress);
        },
        done);
}

void showBeforeAndAfter(Editor& editor, const QString& title, const Scene& before, float distance) {
    editor.edits.pin({title, before, distance});
    editor.view.set(&ViewOptions::beforeAndAfter, true);
}

} // namespace rigscope
