#include "widgets/modes/preview/mesh_panel.h"

#include "widgets/controls.h"
#include "widgets/modes/preview/material_list.h"
#include "widgets/modes/preview/mesh_model.h"
#include "widgets/panels/check_dialogs.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QGridLayout>
#include <QHeaderView>

namespace rigscope {

namespace {

/// Each of the character's totals, against its budget if it has one.
QLayout* budgetTotals(QWidget* owner, const Document& document) {
    auto* grid = new QGridLayout;
    grid->setContentsMargins(8, 0, 8, 0);
    grid->setVerticalSpacing(2);
    std::vector<QLabel*> totals;
    for (const BudgetField& field : budgetFields()) {
        const auto place = static_cast<int>(totals.size());
        QLabel* total = totals.emplace_back(label());
        total->setObjectName(qs(field.title) + " Total");
        total->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(hint(qs(field.title)), place / 2, place % 2 * 2);
        grid->addWidget(total, place / 2, place % 2 * 2 + 1);
        grid->setColumnStretch(place % 2 * 2 + 1, 1);
    }
    QObject::connect(&document, &Document::changed, owner, [&document, totals] {
        const Budget cost = costOf(*document.character().model);
        for (auto total = totals.begin(); const BudgetField& field : budgetFields()) {
            const int limit = document.workspace().budget.*field.value;
            const QColor tone = cost.*field.value > limit ? theme::tones().error : theme::tones().good;
            (*total)->setText(grouped(cost.*field.value) + (limit > 0 ? " / " + grouped(limit) : "") +
                              (field.value == &Budget::textureMemory ? " MiB" : ""));
            if (const QString style = limit > 0 ? "color: " + tone.name() : ""; style != (*total)->styleSheet())
                (*total)->setStyleSheet(style);
            ++total;
        }
    });
    return grid;
}

/// Hidden for a character that has no variants.
QWidget* variantChoice(Document& document) {
    QComboBox* box = comboBox("Variant", "One of the file's sets of materials");
    QWidget* line = widgetOf(row({hint("Variant"), box}));
    line->layout()->setContentsMargins(8, 2, 6, 2);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    static_cast<QHBoxLayout*>(line->layout())->setStretchFactor(box, 1);
    line->hide();
    QObject::connect(&document, &Document::changed, line, [&document, box, line] {
        const Model& model = *document.character().model;
        line->setVisible(!model.variants.empty());
        box->clear();
        box->addItem("Default");
        for (const std::string& name : model.variants) box->addItem(shown(name));
        box->setCurrentIndex(model.findVariant(document.workspace().variant) + 1);
    });
    QObject::connect(box, &QComboBox::activated, box, [&document](int index) {
        const std::string name = index > 0 ? document.character().model->variants[index - 1] : "";
        document.edit("Choose Variant", [&](Workspace& workspace) { workspace.variant = name; });
    });
    return line;
}

} // namespace

MeshPanel::MeshPanel(Editor& editor) {
    Document& document = editor.document;
    auto* model = new MeshModel(document, this);
    auto* list = new ItemList("meshes", model);
    list->setColumnDigits({7, 8});
    list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    list->setMinimumHeight(60);
    auto* materials = new MaterialList(editor);
    list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list->setEmptyText("No meshes to show.");

    QAction* solo =
        makeAction(this, {"Solo Meshes", "Show only the meshes selected in the list"}, [&document, list, model] {
            document.edit("Solo Meshes", [&](Workspace& workspace) {
                for (const MeshRow& mesh : model->rows()) workspace.hiddenMeshes.insert(mesh.name);
                for (const QModelIndex& index : list->selectionModel()->selectedRows())
                    workspace.hiddenMeshes.erase(model->rows()[index.row()].name);
            });
        });
    QAction* showAll = makeAction(this, {"Show All Meshes", "Show every mesh again"}, [&document] {
        document.edit("Show All Meshes", [](Workspace& workspace) { workspace.hiddenMeshes.clear(); });
    });
    solo->setIconText("Solo");
    showAll->setIconText("Show All");
    addActions({solo, showAll});
    QHBoxLayout* buttons = row({pushButton(solo), pushButton(showAll), Stretch(),
                                pushButton(makeAction(this, {"Set Budget…", "Limit these totals"},
                                                      [this, &document] { editBudget(this, document); }))});
    buttons->setContentsMargins(6, 0, 6, 6);
    QVBoxLayout* parts = column({list, variantChoice(document), materials, budgetTotals(this, document), buttons});
    parts->setStretchFactor(list, 1);
    parts->setStretchFactor(materials, 1);
    setLayout(parts);

    connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [list, materials] {
        std::vector<int> instances;
        for (const QModelIndex& index : list->selectionModel()->selectedRows()) instances.push_back(index.row());
        materials->showMeshes(instances);
    });
    connect(model, &QAbstractItemModel::modelReset, this, [materials] { materials->showMeshes({}); });
    connect(&editor.selection, &Selection::vertexChanged, this, [&editor, list, model, materials] {
        const std::optional<VertexId>& vertex = editor.selection.vertex();
        list->selectionModel()->setCurrentIndex(model->index(vertex ? vertex->instance : -1, 0),
                                                QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        if (vertex)
            materials->pointAt(primitiveOf(*editor.character().model, *vertex)
                                   .materialIn(editor.character().model->findVariant(editor.workspace().variant)));
    });

    const auto enable = [&document, list, solo, showAll] {
        solo->setEnabled(list->selectionModel()->hasSelection());
        showAll->setEnabled(!document.workspace().hiddenMeshes.empty());
    };
    enable();
    connect(list, &QAbstractItemView::doubleClicked, solo, &QAction::trigger);
    connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
    connect(&document, &Document::changed, this, enable);
}

} // namespace rigscope
