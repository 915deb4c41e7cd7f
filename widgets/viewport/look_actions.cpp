#include "widgets/viewport/look_actions.h"

#include "widgets/document/option_actions.h"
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

} // namespace

QList<QAction*> lookActions(QWidget* owner, ViewState& view) {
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
        choiceMenu(owner, view, "L&ighting", &ViewOptions::lighting,
                   {{"Studio", "A key, a fill and a rim light"},
                    {"Daylight", "A high sun under a blue sky"},
                    {"Sunset", "A low, warm sun that brings out the form"},
                    {"Flat", "Even light that shows the colours"}}),
        choiceMenu(owner, view, "Backgr&ound", &ViewOptions::backdrop,
                   {{"Slate", "A dark blue-grey background"},
                    {"Black", "A black background"},
                    {"Grey", "A middle grey background"},
                    {"White", "A white background"}}),
        optionToggle(owner, view, &ViewOptions::ruler,
                     {"Height &Ruler", "Measure the character in metres", {}, {Qt::Key_Y}}),
        optionToggle(owner, view, &ViewOptions::thumbnails,
                     {"Clip Thumbnails", "Show a picture of each clip in the list"}),
        lightTheme};
}

} // namespace rigscope
