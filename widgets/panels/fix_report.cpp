#include "widgets/panels/fix_report.h"

#include "engine/core/text.h"
#include "widgets/document/fix_actions.h"
#include "widgets/panels/dialogs.h"
#include "widgets/panels/export_dialog.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QDialog>

namespace rigscope {
namespace {

std::string verdictSentence(const EngineVerdict& verdict) {
    const std::size_t total = verdict.atRest ? 1 : verdict.clips.size();
    std::size_t same = 0;
    for (std::size_t row = 0; row < total; ++row) same += verdict.atRow(row).plays == engines::Plays::same ? 1 : 0;
    std::string what = fmt::format("plays {} of {} as authored", same, counted(total, "clip"));
    if (same == total)
        what = total == 1 ? "plays the clip as authored" : fmt::format("plays all {} clips as authored", total);
    if (verdict.atRest)
        what = same == total ? "shows the character as authored" : "does not show the character as authored";
    return fmt::format("{} {} (simulated; {}).", verdict.engine.title, what,
                       verdict.basis == Basis::tested ? "tested against the real engine" : describe(verdict.basis));
}

void showFixReport(QWidget* parent, Editor& editor, const QString& title, const FixedScene& fixed,
                   const Scene& before) {
    auto* list = new QListWidget;
    list->setObjectName("fixReport");
    list->setWordWrap(true);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto add = [list](const QIcon& icon, const std::string& text) {
        list->addItem(new QListWidgetItem(icon, shown(text)));
    };
    float furthest = 0;
    for (const AppliedFix& fix : fixed.applied) {
        add(theme::icon("ok", &theme::Tones::good), fmt::format("{}: {}", fix.message, describeDistance(fix.distance)));
        furthest = std::max(furthest, fix.distance);
    }
    for (const std::string& refusal : fixed.refused) add(theme::icon(Severity::warning), refusal);
    std::size_t errors = 0;
    for (const Finding& finding : fixed.report.findings)
        if (finding.severity == Severity::error && !fixed.scene.workspace.isMuted(finding)) {
            add(theme::icon(Severity::error),
                finding.message + " " + (finding.isFixable ? "Its fix changes the look; see Problems." : finding.fix));
            ++errors;
        }
    if (list->count() == 0) add(theme::icon("ok", &theme::Tones::good), "Nothing needed fixing.");
    QStringList lines;
    for (const EngineVerdict& verdict : fixed.report.engines) lines << shown(verdictSentence(verdict));
    lines << (errors == 0 ? "No error remains."
                          : qs(counted(errors, "error") + (errors == 1 ? " remains." : " remain.")));
    QLabel* verdict = heading(lines.join('\n'));
    verdict->setObjectName("fixVerdict");
    verdict->setWordWrap(true);

    QDialogButtonBox* buttons = openDialog(
        parent, title,
        column(
            {verdict, list,
             hint(fixed.applied.empty()
                      ? "Nothing was changed."
                      : "The fixes are edits: adjust or remove them on the Edits tab. Export writes the fixed file.")},
            12),
        [parent, &editor] { askToExport(parent, editor); });
    buttons->button(QDialogButtonBox::Ok)->setText("Export…");
    buttons->button(QDialogButtonBox::Cancel)->setText("Close");
    QWidget* dialog = buttons->window();
    if (!fixed.applied.empty())
        QObject::connect(buttons->addButton("Before and After", QDialogButtonBox::ResetRole), &QPushButton::clicked,
                         dialog, [dialog, &editor, title, before, furthest] {
                             showBeforeAndAfter(editor, title, before, furthest);
                             dialog->close();
                         });
    dialog->resize(600, 340);
}

} // namespace

QAction* fixAllAction(QWidget* owner, Editor& editor) {
    return makeAction(owner, {"Fix &All", "Make every fix that keeps the look"}, [owner, &editor] {
        fixAll(editor, [owner, &editor](const FixedScene& fixed, const Scene& before) {
            showFixReport(owner, editor, "Fix All", fixed, before);
        });
    });
}

void makeItWork(QWidget* parent, Editor& editor, const std::string& engine) {
    makeItWorkIn(editor, engine, [parent, &editor](const FixedScene& fixed, const Scene& before) {
        const std::string name = fixed.report.engines.empty() ? "" : fixed.report.engines.front().engine.title;
        showFixReport(parent, editor, "Make It Work in " + shown(name), fixed, before);
    });
}

} // namespace rigscope
