#include "widgets/modes/blend/layer_panel.h"

#include "engine/core/name_suggestions.h"
#include "widgets/panels/entry_list.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

/// A wave if there is one, from the spine up if the rig has a spine.
BlendLayer starterLayer(const Editor& editor) {
    const Character& character = editor.character();
    const Skeleton& skeleton = character.skeleton();
    BlendLayer layer{
        character.refOf(character.clipNamedLike("wave").value_or(editor.playback.clipIndex().value_or(-1)))};
    std::vector<bool> upper(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node) {
        const int parent = skeleton.node(node).parent;
        upper[node] = bodyPartOf(skeleton.node(node).name).starts_with("spine") || (parent != noNode && upper[parent]);
        if (!upper[node]) layer.maskedOut.insert(skeleton.label(node));
    }
    if (std::ranges::count(upper, true) == 0) layer.maskedOut.clear();
    return layer;
}

} // namespace

LayerPanel::LayerPanel(Editor& editor) : fields_(editor.document, this) {
    auto* list = new EntryList("layers");
    addActions({makeAction(this, {"Add Layer", "Play another clip over the base, on the upper body at first", "add"},
                           [&editor] {
                               editor.document.edit(
                                   "Add Layer", [&](Workspace& w) { w.blend.layers.push_back(starterLayer(editor)); });
                           }),
                makeAction(this, {"Remove Layer", "Remove the chosen layer", "remove"}, [&editor, list] {
                    editor.document.edit("Remove Layer", [&](Workspace& w) { list->eraseChosen(w.blend.layers); });
                })});
    const auto baseClip = [&editor] { return editor.playback.blend() ? editor.playback.blend()->clipA() : -1; };
    setLayout(column(
        {form({{"Base",
                fields_.clip(
                    "Base Clip", "The clip under the layers", [](Workspace& w) { return &w.blend.a; }, baseClip)}}),
         row({heading("Layers"), Stretch(), toolButton(actions()[0]), toolButton(actions()[1])}), list,
         form({{"Clip",
                fields_.clip("Layer's Clip", "The chosen layer's clip",
                             [list](Workspace& w) { return list->chosenIn(w.blend.layers, &BlendLayer::clip); })},
               {"Weight",
                fields_.slider("Layer's Weight", "How much of the layer shows",
                               [list](Workspace& w) { return list->chosenIn(w.blend.layers, &BlendLayer::weight); })},
               {"", fields_.check(
                        "Additive", "Add how the clip differs from its own first frame, instead of replacing the pose",
                        [list](Workspace& w) { return list->chosenIn(w.blend.layers, &BlendLayer::additive); })}}),
         hint("Press + to add a layer. Tick its bones in the bone tree; ticking a bone also ticks those below it.")},
        8));

    connect(list, &QListWidget::currentRowChanged, this, [this, &editor](int index) {
        editor.selection.selectLayer(index);
        fields_.refresh();
    });
    connect(&editor.playback, &Playback::spanChanged, this, [this] { fields_.refresh(); });
    connect(&editor.document, &Document::changed, this, [&editor, list] {
        QStringList texts;
        for (const BlendLayer& layer : editor.workspace().blend.layers)
            texts << QString("%1, %2%%3")
                         .arg(shown(editor.character().nameOf(layer.clip)), fixed(100 * layer.weight, 0),
                              layer.additive ? ", additive" : "");
        list->setEntries(texts);
    });
}

} // namespace rigscope
