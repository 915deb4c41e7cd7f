#pragma once

#include "engine/scene/export.h"
#include "widgets/document/editor.h"

#include <filesystem>
#include <vector>

/// What the user does with files. All reading happens in the background, and a failure leaves the document as it was.
namespace rigscope {

using Paths = std::vector<std::filesystem::path>;

/// Asks whether unsaved edits may be given up, and runs its argument if so.
using ConfirmReplace = std::function<void(const std::function<void()>& replace)>;

struct OpenOptions {
    ConfirmReplace confirm;
    bool mayAddAsClips = false;      ///< Files that look like clips for the open character are added to it.
    std::function<void()> then = {}; ///< Runs once they are open.
};

/// Opens a workspace, or models and folders of which one becomes the character and the others its clip files.
void openFiles(Editor& editor, const Paths& paths, const OpenOptions& options);

void addClipFiles(Editor& editor, const Paths& paths);

/// Attaches each file to the bone.
void attachProps(Editor& editor, const Paths& files, const std::string& bone);
void replaceProp(Editor& editor, int attachment, const std::filesystem::path& file);

/// Also finds the other missing files, if they moved along with this one.
void relinkFile(Editor& editor, const std::filesystem::path& missing, const std::filesystem::path& found);

/// Makes one of Character::sources the character.
void switchCharacter(Editor& editor, int source);

/// Writes a text or a picture that the user asked for, but never over one of the scene's files.
void saveBytes(Editor& editor, const std::filesystem::path& file, std::string_view bytes);

[[nodiscard]] bool saveWorkspace(Editor& editor, const std::filesystem::path& file);

/// The notice of its success offers the choices.
void exportFile(Editor& editor, const Scene& scene, const ExportOptions& options, const std::filesystem::path& output,
                const std::vector<Notice::Choice>& choices = {});

/// Shows two of the open files in Compare mode. The first becomes the character.
void compareFiles(Editor& editor, const std::filesystem::path& first, const std::filesystem::path& second);

} // namespace rigscope
