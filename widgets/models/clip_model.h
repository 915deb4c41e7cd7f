#pragma once

#include "widgets/document/clip_thumbnails.h"
#include "widgets/document/playback.h"
#include "widgets/document/problems.h"

#include <QAbstractItemModel>
#include <QIcon>

namespace rigscope {

/// Files at the top, each with its clips under it; then, if there are any, the subclips as one more group.
class ClipModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { name, mark, problems, seconds, frames, columnTotal };
    /// Sorted by it, what needs attention comes first in the columns of marks and problems.
    static constexpr int sortRole = Qt::UserRole;

    ClipModel(const Document& document, const Problems& checked, QObject* parent = nullptr);

    /// With null, clips have no pictures.
    void setThumbnails(ClipThumbnails* thumbnails);

    [[nodiscard]] QModelIndex indexOfClip(int clip) const;

    /// Empty for a file's row.
    [[nodiscard]] std::optional<int> clipAt(const QModelIndex& index) const;

    /// The index in Character::sources, for a file or one of its clips. For subclips it is one past the last.
    [[nodiscard]] static int sourceAt(const QModelIndex& index);

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return columnTotal; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void nameEdited(int clip, const std::string& name);

private:
    struct Badge {
        QIcon icon;
        QString meaning;
    };

    [[nodiscard]] bool isFile(int group) const { return group < std::ssize(character_->sources); }
    [[nodiscard]] int firstClipOf(int group) const {
        return isFile(group) ? character_->sources[group].firstClip : character_->firstSequence();
    }
    [[nodiscard]] const Badge& badgeOf(int source) const;
    [[nodiscard]] QVariant fileData(int source, int column, int role) const;
    [[nodiscard]] QVariant clipData(int clip, int column, int role) const;
    [[nodiscard]] QString tipOf(int clip) const;

    [[nodiscard]] QVariant markData(int clip, int role) const;
    [[nodiscard]] QVariant problemData(int clip, int role) const;
    void repaintColumn(Column column);

    std::shared_ptr<const Character> character_;
    Review review_;
    std::map<ClipRef, Findings> findings_;
    mutable std::map<int, Badge> badges_;
    ClipThumbnails* thumbnails_ = nullptr;
};

} // namespace rigscope
