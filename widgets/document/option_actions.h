#pragma once

#include "widgets/controls.h"
#include "widgets/document/view_state.h"

namespace rigscope {

/// A switch that sets one of the view's options, and follows it.
QAction* optionToggle(QObject* owner, ViewState& view, bool ViewOptions::*option, const ActionSpec& spec);

/// One of several that each give an option their value.
template <typename Value>
QAction* optionChoice(QObject* owner, ViewState& view, Value ViewOptions::*option, const Value& value,
                      const ActionSpec& spec) {
    QAction* action = makeToggle(owner, spec, [&view, option, value](bool) { view.set(option, value); });
    const auto follow = [action, &view, option, value] { action->setChecked(view.options().*option == value); };
    follow();
    QObject::connect(&view, &ViewState::changed, action, follow);
    QObject::connect(action, &QAction::triggered, action, follow);
    return action;
}

} // namespace rigscope
