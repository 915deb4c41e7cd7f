#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

namespace rigscope {

/// `wanted`, with a number if a node or a socket has that name already.
[[nodiscard]] std::string freeSocketName(const Editor& editor, const std::string& wanted);

/// The selected attachment's name as a socket, and its trail.
class SocketFields : public QWidget {
public:
    explicit SocketFields(Editor& editor);

private:
    void rename();
    void refresh();

    Editor& editor_;
    QLineEdit* name_ = new QLineEdit;
    QAction* trail_;
};

} // namespace rigscope
