#include "app/window/look_actions.h"

#include "widgets/document/option_actions.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/lighting_dialog.h"
#include "widgets/theme.h"

#include <QActionGroup>

namespace rigscope {
namespace {

/// The choices are in the order of the enum.
template <typename Enum>
QAction* choiceMenu(QWidget* owner, ViewState& view, const QString& title, Enum ViewOptions::*option,
                    const std::vector<ActionSpec>& choices) {
    QMenu* menu = makeMenu(owner, title);
    auto* group = new QActionGroup(menu);
    for (const ActionSpec& spec : choices)
        menu->addAction(
            group->addAction(optionChoice(owner, view, option, static_cast<Enum>(menu->actions().size()), spec)));
    return menu->menuAction();
}

/// The built-in lights and the user's panorama are one choice.
QList<QAction*> lightingChoices(QWidget* owner, Editor& editor) {
    QList<QAction*> choices;
    for (const ActionSpec& spec : {ActionSpec{"Studio", "A key, a fill and a rim light"},
                                   {"Daylight", "A high sun under a blue sky"},
                                   {"Sunset", "A low, warm sun that brings out the form"},
                                   {"Flat", "Even light that shows the colours"}})
        choices << makeToggle(owner, spec, [&editor, lighting = static_cast<Lighting>(choices.size())](bool) {
            editor.view.set(&ViewOptions::lighting, lighting);
            editor.panorama.clear();
        });
    choices << makeToggle(
        owner, {"Environment Image…", "Light it with an .hdr or .exr panorama. Dropping one does the same"},
        [owner, &editor](bool) {
            askForFiles(
                owner, "Choose an Environment", "Panoramas (*.hdr *.exr)", false,
                [&editor](const Paths& files) { editor.panorama.load(files[0]); }, editor.panorama.file());
        });
    const auto follow = [choices, &editor] {
        const qsizetype chosen =
            editor.panorama.environment() ? choices.size() - 1 : static_cast<int>(editor.view.options().lighting);
        for (QAction* choice : choices) choice->setChecked(choice == choices[chosen]);
    };
    follow();
    auto* group = new QActionGroup(owner);
    for (QAction* choice : choices) group->addAction(choice);
    QObject::connect(group, &QActionGroup::triggered, group, follow);
    QObject::connect(&editor.view, &ViewState::changed, group, follow);
    QObject::connect(&editor.panorama, &Panorama::changed, group, follow);
    return choices;
}

QAction* lightingMenu(QWidget* owner, Editor& editor) {
    ViewState& view = editor.view;
    return submenu(owner, "L&ighting",
                   lightingChoices(owner, editor) +
                       QList{makeSeparator(owner),
                             makeAction(owner,
                                        {"Rotation and Exposure…",
                                         "Rotate the lighting, or make it brighter or darker",
                                         {},
                                         {QKeySequence("Ctrl+L")}},
                                        [owner, &view] { showLightingDialog(owner, view); }),
                             optionToggle(owner, view, &ViewOptions::showsEnvironment,
                                          {"Show as Background", "Have the lighting, blurred, behind the character"}),
                             choiceMenu(owner, view, "&Tone Mapping", &ViewOptions::toneMapping,
                                        {{"PBR Neutral", "Khronos's, which keeps colours as they were authored"},
                                         {"AgX", "Blender's default, which fades bright colours to white"},
                                         {"No Tone Mapping", "Clip what is brighter than white"}})});
}

} // namespace

QList<QAction*> lookActions(QWidget* owner, Editor& editor) {
    ViewState& view = editor.view;
    QAction* lightTheme =
        optionToggle(owner, view, &ViewOptions::lightTheme, {"Light Theme", "Dark text on light panels"});
    // The theme brings its own background along, unless the user has chosen another.
    QObject::connect(lightTheme, &QAction::triggered, owner, [&view](bool light) {
        if (view.options().backdrop == (light ? Backdrop::slate : Backdrop::white))
            view.set(&ViewOptions::backdrop, light ? Backdrop::white : Backdrop::slate);
    });
    const auto followTheme = [&view] {
        if (theme::isLight() != view.options().lightTheme) theme::apply(view.options().lightTheme);
    };
    followTheme();
    QObject::connect(&view, &ViewState::changed, owner, followTheme);

    return {
        choiceMenu(owner, view, "&Channel", &ViewOptions::surface,
                   {{"Shaded", "Show the materials, lit", {}, {QKeySequence("Alt+1")}},
                    {"Base Colour", "Show the colour texture and factors, unlit", {}, {QKeySequence("Alt+2")}},
                    {"Normals", "Show the normals as colours, with the normal map", {}, {QKeySequence("Alt+3")}},
                    {"UVs", "Show the texture coordinates as a checker", {}, {QKeySequence("Alt+4")}},
                    {"Influence Count", "Show how many bones move each vertex", {}, {QKeySequence("Alt+5")}},
                    {"Roughness", "Show how rough the surface is, from black to white", {}, {QKeySequence("Alt+6")}},
                    {"Metallic", "Show metal in white", {}, {QKeySequence("Alt+7")}},
                    {"Occlusion", "Show the baked ambient occlusion", {}, {QKeySequence("Alt+8")}},
                    {"Alpha", "Show what is clear in black, and what is solid in white", {}, {QKeySequence("Alt+9")}}}),
        lightingMenu(owner, editor),
        choiceMenu(owner, view, "Backgr&ound", &ViewOptions::backdrop,
                   {{"Slate", "A dark blue-grey background"},
                    {"Black", "A black background"},
                    {"Grey", "A middle grey background"},
                    {"White", "A white background"}}),
        choiceMenu(owner, view, "Skinning", &ViewOptions::skinning,
                   {{"As in the File", "Dual quaternions where an FBX asks for them, and otherwise linear"},
                    {"Linear", "As most engines skin"},
                    {"Dual Quaternion", "Keep the volume of bent and twisted joints"}}),
        optionToggle(owner, view, &ViewOptions::springs, {"Spring Bones", "Let a VRM's hair and clothes swing"}),
        optionToggle(owner, view, &ViewOptions::ruler,
                     {"Height &Ruler", "Measure the character in metres", {}, {Qt::Key_Y}}),
        optionToggle(owner, view, &ViewOptions::thumbnails,
                     {"Clip Thumbnails", "Show a picture of each clip in the list"}),
        lightTheme};
}

} // namespace rigscope
