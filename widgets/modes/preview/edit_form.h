#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/modes/preview/reduction_plot.h"

class QFormLayout;

namespace rigscope {

/// Empty for an edit that is applied, or off.
[[nodiscard]] std::optional<std::string> whyNotApplied(const Editor& editor, const EditPlace& place);

/// The chosen edit's settings, and what it does to the character.
class EditForm : public QWidget {
public:
    explicit EditForm(Editor& editor);

private:
    void refresh();
    void rebuild();
    void addHeightField(QFormLayout* rows);
    void showEffect();
    /// One edit of the chosen edit's setting with that key, if it has that type.
    template <typename Value>
    void set(std::string_view key, const Value& value);

    Editor& editor_;
    std::string kind_; ///< That the fields were made for.
    QLabel* purpose_ = hint();
    QWidget* fields_ = new QWidget;
    QLabel* effect_ = label();
    ReductionPlot* plot_;
    std::vector<std::function<void()>> followers_;
};

} // namespace rigscope
