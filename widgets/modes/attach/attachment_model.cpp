#include "widgets/modes/attach/attachment_model.h"

#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {

AttachmentModel::AttachmentModel(const Document& document, QObject* parent) : TableModel({"What", "Where"}, parent) {
    refresh(document.scene());
    connect(&document, &Document::changed, this, [this, &document] { refresh(document.scene()); });
}

void AttachmentModel::refresh(const Scene& scene) {
    std::vector<AttachmentRow> listed = {{"Character", "in the world"}};
    for (const Attachment& attachment : scene.workspace.attachments) {
        AttachmentRow& row = listed.emplace_back(
            AttachmentRow{attachment.file.empty() ? "Socket" : fileNameOf(attachment.file), shown(attachment.bone)});
        if (!attachment.name.empty())
            row.what = shown(attachment.name) + (attachment.file.empty() ? "" : ": " + row.what);
        if (!attachment.file.empty() && !modelOf(scene.files, attachment.file))
            row.trouble = "Its file cannot be opened. Use File > Relink.";
        if (modelOf(scene.files, scene.workspace.character) && !scene.character->skeleton().find(attachment.bone))
            row.trouble = "There is no such bone, so it is not drawn.";
    }
    setRows(std::move(listed));
}

QVariant AttachmentModel::cell(const AttachmentRow& row, int column, int role) const {
    const bool troubled = !row.trouble.isEmpty();
    switch (role) {
    case Qt::DisplayRole: return column == 0 ? row.what : row.where;
    case Qt::DecorationRole: return column == 0 && troubled ? theme::icon(Severity::error) : QVariant();
    case Qt::ForegroundRole:
        if (troubled) return theme::tones().error;
        return column == 0 ? theme::tones().text : theme::tones().dimText;
    case Qt::ToolTipRole: return plainTip(row.trouble);
    default: return {};
    }
}

} // namespace rigscope
