#include "widgets/modes/crowd/advice_panel.h"

#include "widgets/controls.h"
#include "widgets/text.h"

#include <QStandardItemModel>

namespace rigscope {
namespace {

QList<QStandardItem*> trialRow(const CrowdTrial& trial, const CrowdTrial* before) {
    const QString time = (trial.isScaled ? "~" : "") +
                         (trial.frameMs < 100 ? fixed(trial.frameMs, 1) : grouped(qRound64(trial.frameMs)));
    QList<QStandardItem*> items = {new QStandardItem((before ? "+ " : "") + qs(trial.title)), new QStandardItem(time),
                                   new QStandardItem(before ? fixed(before->frameMs / trial.frameMs, 1) + "×" : "")};
    for (QStandardItem* number : items.mid(1)) number->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    if (trial.isScaled) items[1]->setToolTip("Scaled up from fewer instances");
    return items;
}

} // namespace

AdvicePanel::AdvicePanel(CrowdRun& run) {
    QAction* measure =
        makeAction(this, {"Time the Techniques", "Find what limits this crowd, and what each technique gains"},
                   [&run] { run.advise(); });
    addAction(measure);
    QLabel* limit = heading();
    limit->setObjectName("crowdLimit");
    QLabel* reason = label();
    reason->setWordWrap(true);
    auto* trials = new QStandardItemModel(0, 3, this);
    trials->setHorizontalHeaderLabels({"Technique", "ms a frame", "Gain"});
    for (const int number : {1, 2})
        trials->horizontalHeaderItem(number)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* list = new ItemList("techniques", trials);
    list->setColumnDigits({11, 7});
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list->setEmptyText("Each technique is added to the one before, and timed on this crowd.");
    setLayout(column({limit, reason, list, row({Stretch(), pushButton(measure)})}, 8));

    const auto follow = [=, &run] {
        const std::optional<CrowdAdvice>& advice = run.advice();
        measure->setEnabled(run.crowd() && !run.isSearching() && !run.isAdvising());
        limit->setText(advice ? "Limited by " + qs(advice->limit) : "What limits this crowd?");
        reason->setText(advice ? qs(advice->reason) : "");
        reason->setVisible(advice.has_value());
        trials->setRowCount(0);
        if (!advice) return;
        for (const CrowdTrial* before = nullptr; const CrowdTrial& trial : advice->ladder)
            trials->appendRow(trialRow(trial, std::exchange(before, &trial)));
        trials->appendRow(trialRow(advice->asSetUp, nullptr));
    };
    follow();
    connect(&run, &CrowdRun::changed, this, follow);
}

} // namespace rigscope
