#pragma once

#include "engine/core/name_suggestions.h"
#include "widgets/controls.h"
#include "widgets/document/document.h"

#include <QStringListModel>

namespace rigscope {

/// A bone's name, completed as it is typed. An unknown one turns red, and the nearest names are offered under it.
class BoneField : public QWidget {
public:
    BoneField(const Document& document, std::function<void(const std::string&)> onEdit);

    void setBone(const std::string& bone);

private:
    void judge();

    const Document& document_;
    std::function<void(const std::string&)> onEdit_;
    QLineEdit* field_ = new QLineEdit;
    QStringListModel* names_ = new QStringListModel(this);
    QLabel* complaint_ = hint();
    QList<QPushButton*> offers_;
    std::optional<NameSuggester> suggester_;
};

} // namespace rigscope
