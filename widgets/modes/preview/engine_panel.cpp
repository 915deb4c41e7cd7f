#include "widgets/modes/preview/engine_panel.h"

#include "widgets/document/option_actions.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QFormLayout>

namespace rigscope {
namespace {

QString factsOf(const EngineProfile& engine) {
    QStringList facts = {
        QString("Binds by %1.").arg(std::array{"name", "index", "path"}[static_cast<int>(engine.bindsBy)])};
    if (engine.maxJoints) facts << QString("At most %1 joints.").arg(*engine.maxJoints);
    if (!engine.names.drop.empty()) facts << QString("Drops %1 from bone names.").arg(shown(engine.names.drop));
    if (engine.names.maxBytes > 0) facts << QString("Shortens bone names to %1 bytes.").arg(engine.names.maxBytes);
    if (engine.bakesCurvesAt) facts << QString("Bakes curves at %1 frames a second.").arg(*engine.bakesCurvesAt);
    return facts.join(' ') + "\n\n" + shown(engine.notes) + "\n\n" +
           shown(fmt::format("{} {}, {}.", engine.title, engine.version, describe(engine.basis)));
}

} // namespace

EnginePanel::EnginePanel(Editor& editor) {
    ViewState& view = editor.view;
    QComboBox* engines = comboBox("previewEngine", "Show the character as this engine would have it");
    engines->addItem("As authored", "");
    for (const EngineProfile& engine : editor.profiles.all()) engines->addItem(shown(engine.title), qs(engine.name));
    QMenu* menu = makeMenu(this, "Preview &As");
    for (int index = 0; index < engines->count(); ++index)
        menu->addAction(optionChoice(this, view, &ViewOptions::previewEngine,
                                     engines->itemData(index).toString().toStdString(),
                                     {plainCaption(engines->itemText(index)), engines->toolTip()}));
    QComboBox* influences = comboBox("previewInfluences", "How many bones may move one vertex");
    menu->addSeparator();
    for (const auto& [text, limit] :
         {std::pair("The engine's limit", 0), {"4 influences", 4}, {"2 influences", 2}, {"1 influence", 1}}) {
        influences->addItem(text, limit);
        menu->addAction(
            optionChoice(this, view, &ViewOptions::previewInfluences, limit, {text, influences->toolTip()}));
    }
    QAction* heatAction =
        optionToggle(this, view, &ViewOptions::displacementMap,
                     {"Highlight displaced vertices", "Colour the vertices that are not where they were authored"});
    menu->addAction(heatAction);
    addAction(menu->menuAction());
    auto* heat = new QCheckBox(heatAction->text());
    heat->setToolTip(heatAction->toolTip());
    QLabel* facts = hint();

    auto* form = new QFormLayout;
    form->addRow("Engine", engines);
    form->addRow("Weights", influences);
    setLayout(column({scrolling(widgetOf(column({form, heat, facts, Stretch()}, 8)))}));

    connect(engines, &QComboBox::activated, this, [&view, engines] {
        view.set(&ViewOptions::previewEngine, engines->currentData().toString().toStdString());
    });
    connect(influences, &QComboBox::activated, this,
            [&view, influences] { view.set(&ViewOptions::previewInfluences, influences->currentData().toInt()); });
    connect(heat, &QCheckBox::clicked, heatAction, &QAction::trigger);
    const auto follow = [&editor, engines, influences, heat, facts] {
        const ViewOptions& options = editor.view.options();
        engines->setCurrentIndex(engines->findData(qs(options.previewEngine)));
        influences->setCurrentIndex(influences->findData(options.previewInfluences));
        heat->setChecked(options.displacementMap);
        const EngineProfile* engine = editor.enginePreview.engine();
        facts->setText(engine ? factsOf(*engine)
                              : "Pick an engine to see what it would draw, beside what was authored. The bone tree "
                                "then has its spelling.");
    };
    follow();
    connect(&view, &ViewState::changed, this, follow);
}

} // namespace rigscope
