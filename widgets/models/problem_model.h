#pragma once

#include "widgets/document/problems.h"

#include <QStandardItemModel>

namespace rigscope {

/// The findings that pass a filter, worst first. Those that share a kind, a clip or a file stand under one row.
class ProblemModel : public QStandardItemModel {
public:
    static constexpr int fixColumn = 1;
    /// What a row's findings share, which outlasts a new check.
    static constexpr int groupRole = Qt::UserRole + 1;

    enum class Grouping : std::uint8_t { kind, clip, file, none };

    struct Filter {
        QString text = {};
        Severity least = Severity::info;
        Grouping grouping = Grouping::kind;
        bool showsMuted = false;

        bool operator==(const Filter&) const = default;
    };

    ProblemModel(const Document& document, const Problems& problems, QObject* parent = nullptr);

    [[nodiscard]] const Filter& filter() const { return filter_; }
    void setFilter(const Filter& filter);
    [[nodiscard]] const Findings& listed() const { return listed_; }
    /// Those of the rows, each once. A group stands for all under it.
    [[nodiscard]] Findings findingsAt(const QModelIndexList& rows) const;

private:
    void refresh(bool isForced);
    [[nodiscard]] QList<QStandardItem*> rowFor(int finding) const;

    const Document& document_;
    const Problems& problems_;
    Filter filter_;
    Findings listed_;
    std::vector<bool> muted_;
    std::array<QIcon, 3> icons_;
};

} // namespace rigscope
