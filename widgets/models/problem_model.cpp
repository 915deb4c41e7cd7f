#include "widgets/models/problem_model.h"

#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {

ProblemModel::ProblemModel(const Document& document, const Problems& problems, QObject* parent)
    : TableModel({"Problem", "File", "Id", "Fix"}, parent), document_(document),
      problems_(problems), icons_{theme::icon(Severity::info), theme::icon(Severity::warning),
                                  theme::icon(Severity::error)} {
    refresh();
    connect(&problems, &Problems::changed, this, &ProblemModel::refresh);
}

void ProblemModel::setShowMuted(bool show) {
    showMuted_ = show;
    refresh();
}

void ProblemModel::refresh() {
    Findings listed = problems_.findings();
    if (!showMuted_)
        std::erase_if(listed, [&](const Finding& finding) { return document_.workspace().isMuted(finding); });
    if (listed != rows()) setRows({});
    setRows(std::move(listed));
}

QVariant ProblemModel::cell(const Finding& finding, int column, int role) const {
    const bool muted = document_.workspace().isMuted(finding);
    if (column == fixColumn) return role == Qt::DisplayRole && finding.isFixable ? "Fix" : QVariant();
    switch (role) {
    case Qt::DisplayRole:
        if (column == 0) return (muted ? "Muted: " : "") + shown(finding.message);
        return column == 1 ? fileNameOf(finding.file) : qs(finding.id);
    case Qt::DecorationRole: return column == 0 ? icons_[static_cast<int>(finding.severity)] : QVariant();
    case Qt::ForegroundRole: return column > 0 || muted ? theme::tones().dimText : theme::tones().text;
    case Qt::ToolTipRole: return plainTip(shown(finding.message) + "\n\n" + shown(finding.fix));
    default: return {};
    }
}

} // namespace rigscope
