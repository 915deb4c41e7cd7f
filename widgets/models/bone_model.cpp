#include "widgets/models/bone_model.h"

#include "engine/view/colors.h"
#include "widgets/assign.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {

BoneModel::BoneModel(const Document& document, const BoneFilter& bones, QObject* parent) : QAbstractItemModel(parent) {
    rebuild(document, bones);
    const auto update = [this, &document, &bones] { follow(document, bones); };
    connect(&document, &Document::rigChanged, this, update);
    connect(&bones, &BoneFilter::namesChanged, this, update);
}

void BoneModel::follow(const Document& document, const BoneFilter& bones) {
    const Character& now = document.character();
    if (CharacterChange(*character_, now).nodes || character_->joints != now.joints) {
        rebuild(document, bones);
        return;
    }
    // Only names differ, so the tree stays as it is folded and scrolled.
    character_ = document.scene().character;
    for (int node = 0; node < std::ssize(rows_); ++node)
        if (const QModelIndex row = indexOfNode(node);
            row.isValid() && assignChanges(rows_[node].name, bones.nameOf(node)))
            emit dataChanged(row, row);
}

void BoneModel::rebuild(const Document& document, const BoneFilter& bones) {
    // Qt's tree views recurse, and no indentation could show more. Deeper nodes are listed one after another.
    constexpr int deepest = 24;
    beginResetModel();
    character_ = document.scene().character;
    const Skeleton& skeleton = character_->skeleton();
    rows_.assign(skeleton.size(), {});
    roots_.clear();
    depth_ = 0;
    for (int node = 0; node < skeleton.size(); ++node) {
        if (skeleton.node(node).hidden) continue;
        int above = skeleton.visibleParent(node);
        if (above != noNode && rows_[above].depth == deepest) above = rows_[above].parent;
        std::vector<int>& siblings = above == noNode ? roots_ : rows_[above].children;
        rows_[node] = {bones.nameOf(node), above, static_cast<int>(siblings.size()),
                       above == noNode ? 0 : rows_[above].depth + 1};
        siblings.push_back(node);
        depth_ = std::max(depth_, rows_[node].depth);
    }
    for (int index = 0; index < std::ssize(character_->joints); ++index)
        rows_[character_->joints[index]].jointIndex = index;
    endResetModel();
}

void BoneModel::showMask(const std::optional<std::set<std::string>>& maskedOut) {
    if (!assignChanges(maskedOut_, maskedOut)) return;
    for (int node = 0; node < std::ssize(rows_); ++node)
        if (const QModelIndex row = indexOfNode(node); row.isValid()) emit dataChanged(row, row, {Qt::CheckStateRole});
}

Qt::ItemFlags BoneModel::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index) | (index.column() == name ? Qt::ItemIsEditable : Qt::NoItemFlags) |
           (maskedOut_ && index.column() == name ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

bool BoneModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role == Qt::EditRole && index.column() == name) {
        emit nameEdited(static_cast<int>(index.internalId()), value.toString().trimmed().toStdString());
        return true;
    }
    if (!maskedOut_ || role != Qt::CheckStateRole || !index.isValid()) return false;
    const Skeleton& skeleton = character_->skeleton();
    std::set<std::string> edited = *maskedOut_;
    std::vector<bool> below(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node) {
        const int above = skeleton.node(node).parent;
        below[node] = node == nodeAt(index) || (above != noNode && below[above]);
        if (!below[node]) continue;
        edited.erase(skeleton.label(node));
        if (value.toInt() == Qt::Unchecked) edited.insert(skeleton.label(node));
    }
    emit maskEdited(edited);
    return true;
}

QModelIndex BoneModel::indexOfNode(int node) const {
    const Skeleton& skeleton = character_->skeleton();
    return skeleton.contains(node) && !skeleton.node(node).hidden ? createIndex(rows_[node].position, 0, node)
                                                                  : QModelIndex();
}

std::optional<int> BoneModel::nodeAt(const QModelIndex& index) {
    return index.isValid() ? std::optional(static_cast<int>(index.internalId())) : std::nullopt;
}

const std::vector<int>& BoneModel::childrenOf(const QModelIndex& parent) const {
    return parent.isValid() ? rows_[parent.internalId()].children : roots_;
}

QModelIndex BoneModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, childrenOf(parent)[row]) : QModelIndex();
}

QModelIndex BoneModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOfNode(rows_[child.internalId()].parent) : QModelIndex();
}

int BoneModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(parent).size());
}

QVariant BoneModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const auto node = static_cast<int>(index.internalId());
    const Row& entry = rows_[node];
    const bool isName = index.column() == name;
    switch (role) {
    case Qt::DisplayRole:
        if (isName) return entry.name;
        return entry.jointIndex < 0 ? QVariant() : QString::number(entry.jointIndex);
    case Qt::EditRole: return qs(character_->skeleton().label(node));
    case Qt::CheckStateRole:
        if (!maskedOut_ || !isName) return {};
        return maskedOut_->contains(character_->skeleton().label(node)) ? Qt::Unchecked : Qt::Checked;
    case Qt::ForegroundRole:
        return isName && character_->isBone[node] ? theme::color(colors::ofSide(character_->sides[node]))
                                                  : theme::tones().dimText;
    case Qt::TextAlignmentRole: return static_cast<int>((isName ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    case Qt::ToolTipRole:
        return plainTip(shown(character_->skeleton().path(node)) + (character_->isBone[node] ? "" : "\nNot a joint"));
    default: return {};
    }
}

QVariant BoneModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole && section == jointIndex)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::ToolTipRole && section == jointIndex) return "The joint's place in the file's skin";
    return role == Qt::DisplayRole && section < columnTotal ? std::array{"Name", "Index"}[section] : QVariant();
}

} // namespace rigscope
