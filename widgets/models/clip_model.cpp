#include "widgets/models/clip_model.h"

#include "engine/anim/clip_timing.h"
#include "engine/edit/edit_info.h"
#include "engine/inspect/diff.h"
#include "widgets/assign.h"
#include "widgets/images.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QFont>

namespace rigscope {
namespace {

/// Under its file's heading, a clip with a real name of its own needs no more.
std::string rowTitle(const Character& character, int clip) {
    const ClipRef ref = character.refOf(clip);
    const std::string& name = character.clips[clip].name();
    return name != ref.name || (ref.occurrence == 0 && !isStockClipName(name)) ? character.clips[clip].label()
                                                                               : character.clipTitle(clip);
}

/// A line for each edit.
QString describeEdits(const Character& character, int clip) {
    const ClipEntry& entry = character.entries[clip];
    QString text;
    if (character.clips[clip].name() != entry.id.name) text += "\nRenamed from " + shown(entry.id.name);
    // A subclip's first trimming is what makes it one.
    bool isOwnRange = entry.isSubclip();
    for (const ClipEdit& edit : entry.recipe)
        if (!edit.isOff && !std::holds_alternative<RenameClip>(edit) &&
            !(std::holds_alternative<Trim>(edit) && std::exchange(isOwnRange, false)))
            text += "\n" + qs(titleOf(edit));
    return text;
}

} // namespace

// A file's row has the internal id 0, and a clip's has its file's row plus 1.

ClipModel::ClipModel(const Document& document, const Problems& checked, QObject* parent)
    : QAbstractItemModel(parent), character_(document.scene().character) {
    connect(&document, &Document::changed, this, [this, &document] {
        if (assignChanges(review_, document.workspace().review)) repaintColumn(mark);
    });
    connect(&checked, &Problems::changed, this, [this, &checked] {
        std::map<ClipRef, Findings> found;
        for (Finding& finding : checked.unmuted())
            if (const std::optional<int> clip = finding.clip.empty() ? std::nullopt : character_->clipOf(finding))
                found[character_->refOf(*clip)].push_back(std::move(finding));
        if (assignChanges(findings_, std::move(found))) repaintColumn(problems);
    });
    connect(&document, &Document::clipListChanged, this, [this, &document] {
        beginResetModel();
        character_ = document.scene().character;
        badges_.clear();
        endResetModel();
    });
    connect(&document, &Document::clipsEdited, this, [this, &document](const std::vector<int>& clips) {
        character_ = document.scene().character;
        for (const int clip : clips) emit dataChanged(indexOfClip(clip), indexOfClip(clip).siblingAtColumn(frames));
    });
    connect(&document, &Document::bindingsChanged, this, [this, &document] {
        character_ = document.scene().character;
        badges_.clear();
        if (rowCount() > 0) emit dataChanged(index(0, 0), index(rowCount() - 1, 0));
    });
}

Qt::ItemFlags ClipModel::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index) |
           (clipAt(index) && index.column() == name ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool ClipModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const std::optional<int> clip = clipAt(index);
    if (!clip || role != Qt::EditRole) return false;
    emit nameEdited(*clip, value.toString().trimmed().toStdString());
    return true;
}

void ClipModel::setThumbnails(ClipThumbnails* thumbnails) {
    if (thumbnails_) thumbnails_->disconnect(this);
    beginResetModel();
    thumbnails_ = thumbnails;
    endResetModel();
    if (!thumbnails) return;
    connect(thumbnails, &ClipThumbnails::ready, this,
            [this](int clip) { emit dataChanged(indexOfClip(clip), indexOfClip(clip), {Qt::DecorationRole}); });
}

QModelIndex ClipModel::indexOfClip(int clip) const {
    if (!character_->clips.at(clip)) return {};
    const int group =
        clip < character_->firstSequence() ? character_->sourceOf(clip) : static_cast<int>(character_->sources.size());
    return createIndex(clip - firstClipOf(group), 0, group + 1);
}

std::optional<int> ClipModel::clipAt(const QModelIndex& index) const {
    if (index.internalId() == 0) return {};
    return firstClipOf(sourceAt(index)) + index.row();
}

int ClipModel::sourceAt(const QModelIndex& index) {
    return index.internalId() == 0 ? index.row() : static_cast<int>(index.internalId()) - 1;
}

QModelIndex ClipModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, parent.row() + 1) : QModelIndex();
}

QModelIndex ClipModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex() : createIndex(sourceAt(child), 0);
}

int ClipModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(character_->sources.size()) + (character_->sequences.empty() ? 0 : 1);
    if (parent.internalId() != 0 || parent.column() != 0) return 0;
    return isFile(parent.row()) ? character_->sources[parent.row()].clipCount
                                : static_cast<int>(character_->sequences.size());
}

QVariant ClipModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const std::optional<int> clip = clipAt(index);
    return clip ? clipData(*clip, index.column(), role) : fileData(index.row(), index.column(), role);
}

QVariant ClipModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (section >= columnTotal) return {};
    if (role == Qt::TextAlignmentRole && section >= seconds) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::DecorationRole && (section == mark || section == problems))
        return theme::icon(section == mark ? "ok" : "warning", &theme::Tones::dimText);
    if (role == Qt::ToolTipRole)
        return QString("Sort by %1").arg(std::array{"name", "mark", "problems", "length", "frames"}[section]);
    return role == Qt::DisplayRole ? std::array{"Name", "", "", "Length", "Frames"}[section] : QVariant();
}

const ClipModel::Badge& ClipModel::badgeOf(int source) const {
    const auto [entry, isNew] = badges_.try_emplace(source);
    Badge& badge = entry->second;
    const ClipSource& file = character_->sources[source];
    if (!isNew) return badge;
    if (!file.model) return badge = {theme::icon(Severity::error), "This file cannot be opened. Use File > Relink."};
    if (source == 0) return badge = {theme::icon("skeleton"), "The character"};

    if (file.retargeter || !file.retargetFindings.empty()) {
        const Findings& doubts = file.retargetFindings;
        badge = {theme::icon("retarget", doubts.empty() ? &theme::Tones::good : &theme::Tones::warning),
                 shown(file.report.summary) + "."};
        if (!file.retargeter) badge = {theme::icon(Severity::error), "Bound by name."};
        for (const Finding& doubt : doubts) badge.meaning += '\n' + shown(doubt.message);
        return badge;
    }
    const RigDiff diff = diffRigs(*character_->namedModel, *file.model, {character_->skin, file.boneMap});
    const bool bent = std::ranges::any_of(diff.findings, [](const Finding& finding) {
        return finding.severity == Severity::error && bendsPose(finding);
    });
    const bool doubtful = std::ranges::any_of(diff.findings, [](const Finding& finding) {
        return finding.severity > Severity::info && finding.id != "joint-order";
    });
    badge = {theme::icon("ok", &theme::Tones::good), shown(file.report.summary) + ".\n" + shown(diff.verdict)};
    if (doubtful) badge.icon = theme::icon(Severity::warning);
    if (bent || file.report.quality == BindQuality::none) badge.icon = theme::icon(Severity::error);
    return badge;
}

QVariant ClipModel::fileData(int source, int column, int role) const {
    if (column != name) return {};
    if (role == Qt::ForegroundRole) return theme::tones().dimText;
    if (role == Qt::FontRole) {
        QFont bold;
        bold.setWeight(QFont::DemiBold);
        return bold;
    }
    if (!isFile(source)) return role == Qt::DisplayRole ? "Subclips" : QVariant();
    const ClipSource& file = character_->sources[source];
    switch (role) {
    case Qt::DisplayRole: {
        if (file.retargeter) return fileNameOf(file.file) + "  retargeted";
        const bool incomplete = source > 0 && file.report.boundCount < std::ssize(file.report.tracks);
        return fileNameOf(file.file) +
               (incomplete ? QString("  %1/%2").arg(file.report.boundCount).arg(file.report.tracks.size()) : "");
    }
    case Qt::DecorationRole: return badgeOf(source).icon;
    case Qt::ToolTipRole: return plainTip(shown(file.file.string()) + '\n' + badgeOf(source).meaning);

    default: return {};
    }
}

QString ClipModel::tipOf(int clip) const {
    const QString text =
        plainTip(QString("%1\nClip %2").arg(shown(character_->clipTitle(clip)), QString::number(clip)) +
                 describeEdits(*character_, clip));
    const QImage picture = thumbnails_ ? thumbnails_->of(clip) : QImage();
    return picture.isNull() ? text
                            : QString("<img src='data:image/png;base64,%1'>").arg(toPng(picture).toBase64()) + text;
}

void ClipModel::repaintColumn(Column column) {
    for (int group = 0; group < rowCount(); ++group)
        if (const QModelIndex file = index(group, 0); rowCount(file) > 0)
            emit dataChanged(index(0, column, file), index(rowCount(file) - 1, column, file));
}

QVariant ClipModel::markData(int clip, int role) const {
    const ClipRef id = character_->refOf(clip);
    const Mark marked = review_.markOf(id);
    QStringList lines(
        std::array{"Not marked. Shift+O marks it OK, and Shift+X Redo.", "OK", "Redo"}[static_cast<int>(marked)]);
    for (const Note& note : review_.notes)
        if (note.clip == id) lines << shown(note.text);
    if (role == sortRole) return std::array{lines.size() > 1 ? 1 : 2, 3, 0}[static_cast<int>(marked)];
    if (role == Qt::ToolTipRole) return plainTip(lines.join('\n'));
    if (role != Qt::DecorationRole || (marked == Mark::none && lines.size() == 1)) return {};
    return marked == Mark::none ? theme::icon("note", &theme::Tones::accent) : theme::icon(marked);
}

QVariant ClipModel::problemData(int clip, int role) const {
    const auto found = findings_.find(character_->refOf(clip));
    if (found == findings_.end()) return role == sortRole ? 1 : QVariant();
    const Severity worst = found->second.front().severity;
    if (role == sortRole) return -1000 * static_cast<int>(worst) - static_cast<int>(found->second.size());
    if (role == Qt::DecorationRole) return theme::icon(worst);
    if (role != Qt::ToolTipRole) return {};
    QStringList lines;
    for (const Finding& finding : found->second) lines << shown(finding.message);
    return plainTip(lines.join('\n'));
}

QVariant ClipModel::clipData(int clip, int column, int role) const {
    const double duration = character_->clips[clip].duration();
    if (column == mark) return markData(clip, role);
    if (column == problems) return problemData(clip, role);
    if (role == sortRole) return column == name ? QVariant(qs(rowTitle(*character_, clip))) : duration;
    if (role == Qt::ToolTipRole) return tipOf(clip);
    if (role == Qt::DecorationRole && column == name && thumbnails_) {
        // An empty picture keeps the name in its place until the real one is drawn.
        QPixmap picture = QPixmap::fromImage(thumbnails_->of(clip));
        if (picture.isNull()) {
            picture = QPixmap(ClipThumbnails::side, ClipThumbnails::side);
            picture.fill(Qt::transparent);
        }
        return QIcon(picture);
    }
    if (role == Qt::EditRole && column == name) return qs(character_->clips[clip].name());
    if (role == Qt::FontRole && column == name && !describeEdits(*character_, clip).isEmpty()) {
        QFont italic;
        italic.setItalic(true);
        return italic;
    }
    if (column == name) return role == Qt::DisplayRole ? shown(rowTitle(*character_, clip)) : QVariant();
    if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::ForegroundRole) return theme::tones().dimText;
    if (role != Qt::DisplayRole) return {};
    return column == seconds ? fixed(duration, duration < 100 ? 2 : 0) + " s"
                             : fixed(duration * detectFrameRate(character_->authored(clip)), 0);
}

} // namespace rigscope
