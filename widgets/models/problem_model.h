#pragma once

#include "widgets/document/problems.h"
#include "widgets/models/table_model.h"

#include <QIcon>

namespace rigscope {

class ProblemModel : public TableModel<Finding> {
public:
    static constexpr int fixColumn = 3;

    ProblemModel(const Document& document, const Problems& problems, QObject* parent = nullptr);

    void setShowMuted(bool show);

protected:
    [[nodiscard]] QVariant cell(const Finding& finding, int column, int role) const override;

private:
    void refresh();

    const Document& document_;
    const Problems& problems_;
    std::array<QIcon, 3> icons_;
    bool showMuted_ = false;
};

} // namespace rigscope
