#include "widgets/modes/preview/preview_mode.h"

#include "widgets/modes/preview/bone_inspector.h"
#include "widgets/modes/preview/edits_panel.h"
#include "widgets/modes/preview/engine_panel.h"
#include "widgets/modes/preview/mesh_panel.h"
#include "widgets/modes/preview/morph_panel.h"
#include "widgets/modes/preview/motion_panel.h"
#include "widgets/modes/preview/skin_panel.h"
#include "widgets/modes/preview/subclip_panel.h"

#include <QTabWidget>

namespace rigscope {
namespace {

ModePanel makePreviewPanel(Editor& editor) {
    auto* meshes = new MeshPanel(editor);
    auto* skin = new SkinPanel(editor);
    auto* morphs = new MorphPanel(editor);
    auto* engine = new EnginePanel(editor);
    auto* motion = new MotionPanel(editor);
    auto* subclips = new SubclipPanel(editor);
    auto* edits = new EditsPanel(editor);
    auto* parts = new QTabWidget;
    parts->setObjectName("parts");
    parts->addTab(meshes, "Meshes");
    parts->addTab(skin, "Skin");
    parts->addTab(morphs, "Morphs");
    parts->addTab(motion, "Motion");
    parts->addTab(edits, "Edits");
    parts->addTab(subclips, "Subclips");
    parts->addTab(engine, "Engine");
    QObject::connect(&editor.edits, &EditStudy::added, parts, [parts, edits] { parts->setCurrentWidget(edits); });
    QObject::connect(&editor.selection, &Selection::vertexChanged, parts, [&editor, parts, skin] {
        if (editor.selection.vertex() && editor.view.options().showsSkinning()) parts->setCurrentWidget(skin);
    });
    QWidget* panel = widgetOf(column({new BoneInspector(editor), parts}));
    return {panel,
            edits->actions() + QList{makeSeparator(panel)} + meshes->actions() + morphs->actions() +
                QList{submenu(panel, "&Subclips", subclips->actions())},
            engine->actions() +
                QList{submenu(panel, "S&kin", skin->actions()), submenu(panel, "&Motion", motion->actions())}};
}

} // namespace

ModeDescriptor describePreviewMode() {
    return {previewMode, "Play clips and inspect bones", makePreviewPanel};
}

} // namespace rigscope
