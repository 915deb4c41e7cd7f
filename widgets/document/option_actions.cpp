#include "widgets/document/option_actions.h"

namespace rigscope {

QAction* optionToggle(QObject* owner, ViewState& view, bool ViewOptions::*option, const ActionSpec& spec) {
    QAction* action = makeToggle(owner, spec, [&view, option](bool on) { view.set(option, on); });
    const auto follow = [action, &view, option] { action->setChecked(view.options().*option); };
    follow();
    QObject::connect(&view, &ViewState::changed, action, follow);
    return action;
}

} // namespace rigscope
