#pragma once

#include "widgets/document/file_batch.h"

namespace rigscope {

/// The bone that a new attachment goes on: the selected one, or else the right hand or its socket.
[[nodiscard]] std::string defaultAttachmentBone(const Editor& editor);

/// Attaches each file to the bone, and shows the last in Attach mode.
void attachProps(Editor& editor, const Paths& files, const std::string& bone);
void replaceProp(Editor& editor, int attachment, const std::filesystem::path& file);

/// The selected attachment's grip; with none selected, the character's placement.
[[nodiscard]] Transform selectedTransform(const Editor& editor);
void setSelectedTransform(Editor& editor, const Transform& transform);

/// One edit of the selected attachment, if there is one.
void editAttachment(Editor& editor, const QString& name, const std::function<void(Attachment&)>& change);

/// Selects the workspace's last attachment in Attach mode, once it is shown.
void showNewAttachment(Editor& editor);

/// The file beside which more props are likely to lie: the selected prop, or else the last one, or else the character.
[[nodiscard]] std::filesystem::path nearestProp(const Editor& editor);

} // namespace rigscope
