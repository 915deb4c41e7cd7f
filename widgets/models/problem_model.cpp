#include "widgets/models/problem_model.h"

#include "widgets/assign.h"
#include "widgets/row_styles.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {
namespace {

/// Empty for a finding that stands alone.
QString groupOf(const Finding& finding, ProblemModel::Grouping grouping) {
    switch (grouping) {
    case ProblemModel::Grouping::kind:
        return qs(finding.id).left(1).toUpper() + qs(finding.id).mid(1).replace('-', ' ');
    case ProblemModel::Grouping::clip: return shown(finding.clip);
    case ProblemModel::Grouping::file: return fileNameOf(finding.file);
    case ProblemModel::Grouping::none: break;
    }
    return {};
}

bool mentions(const Finding& finding, const QString& text) {
    return qs(fmt::format("{}\n{}\n{}\n{}\n{}", finding.message, finding.id, finding.bone, finding.clip,
                          finding.file.filename().string()))
               .contains(text, Qt::CaseInsensitive) ||
           groupOf(finding, ProblemModel::Grouping::kind).contains(text, Qt::CaseInsensitive);
}

} // namespace

ProblemModel::ProblemModel(const Document& document, const Problems& problems, QObject* parent)
    : QStandardItemModel(0, 2, parent), document_(document),
      problems_(problems), icons_{theme::icon(Severity::info), theme::icon(Severity::warning),
                                  theme::icon(Severity::error)} {
    refresh(true);
    connect(&problems, &Problems::changed, this, [this] { refresh(false); });
}

void ProblemModel::setFilter(const Filter& filter) {
    if (assignChanges(filter_, filter)) refresh(true);
}

Findings ProblemModel::findingsAt(const QModelIndexList& rows) const {
    std::set<int> numbers;
    for (const QModelIndex& row : rows) {
        const QModelIndex first = row.siblingAtColumn(0);
        numbers.insert(first.data(Qt::UserRole).toInt());
        for (int child = 0; child < rowCount(first); ++child)
            numbers.insert(index(child, 0, first).data(Qt::UserRole).toInt());
    }
    Findings findings;
    for (const int number : numbers) findings.push_back(listed_[number]);
    return findings;
}

QList<QStandardItem*> ProblemModel::rowFor(int finding) const {
    const Finding& found = listed_[finding];
    QStandardItem* item = twoLineItem(icons_[static_cast<int>(found.severity)],
                                      (muted_[finding] ? "Muted: " : "") + shown(found.message), {}, finding);
    if (muted_[finding]) item->setForeground(theme::tones().dimText);
    return {item, buttonItem(found.isFixable ? "Fix" : "")};
}

void ProblemModel::refresh(bool isForced) {
    Findings listed;
    std::vector<bool> muted;
    for (const Finding& finding : problems_.findings())
        if (const bool isMuted = document_.workspace().isMuted(finding);
            (filter_.showsMuted || !isMuted) && finding.severity >= filter_.least && mentions(finding, filter_.text)) {
            listed.push_back(finding);
            muted.push_back(isMuted);
        }
    if (!isForced && listed == listed_ && muted == muted_) return;

    // At once, so that no view sees rows and findings that do not belong together.
    beginResetModel();
    QSignalBlocker quiet(this);
    removeRows(0, rowCount());
    listed_ = std::move(listed);
    muted_ = std::move(muted);
    std::map<QString, std::vector<int>> groups;
    for (int finding = 0; finding < std::ssize(listed_); ++finding)
        groups[groupOf(listed_[finding], filter_.grouping)].push_back(finding);
    for (int finding = 0; finding < std::ssize(listed_); ++finding) {
        const QString name = groupOf(listed_[finding], filter_.grouping);
        const std::vector<int>& members = groups[name];
        if (name.isEmpty() || members.size() == 1) {
            appendRow(rowFor(finding));
        } else if (finding == members.front()) {
            QStandardItem* group = twoLineItem(icons_[static_cast<int>(listed_[finding].severity)],
                                               QString("%1 (%2)").arg(name, grouped(members.size())),
                                               shown(listed_[finding].message), finding);
            group->setData(name, groupRole);
            for (const int member : members) group->appendRow(rowFor(member));
            const bool isFixable =
                std::ranges::any_of(members, [this](int member) { return listed_[member].isFixable; });
            appendRow({group, buttonItem(isFixable ? "Fix" : "")});
        }
    }
    quiet.unblock();
    endResetModel();
}

} // namespace rigscope
