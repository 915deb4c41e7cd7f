#pragma once

#include "engine/scene/frame.h"
#include "widgets/document/editor.h"

#include <QString>

namespace rigscope {

/// What the viewport shows at one moment.
struct Picture {
    struct Caption {
        QString text;
        glm::vec4 color;
        std::optional<glm::vec3> under = {}; ///< A point in the world; with none, it goes in the corner.
        float drop = 30;                     ///< How many pixels under it.
    };

    Frame frame;
    std::vector<std::size_t> characters = {}; ///< The figures that are the character. The first is the main one.
    std::vector<Caption> captions = {};
    bool showsSkeleton = false;
};

/// What a camera should take in: the picture, and the room that its clip needs if that stays in place.
[[nodiscard]] Bounds roomFor(const Editor& editor, const Picture& picture);

/// Composes the picture for the current mode from the editor's state.
class Stage : public QObject {
public:
    explicit Stage(const Editor& editor);

    [[nodiscard]] Picture compose();

private:
    void composeSingle(Picture& picture, const Pose& pose);
    void composeSideBySide(Picture& picture, const Pose& byName);
    void composeRestOverlay(Picture& picture);
    void markLimbEnds(Picture& picture, const std::vector<int>& wrong) const;
    void paintCharacter(Picture& picture);
    void addBones(Picture& picture, std::size_t figure, std::span<const int> wrong = {}) const;

    const Editor& editor_;

    // Made when first needed, and dropped when what they come from changes.
    std::shared_ptr<const VertexPaint> selectionPaint_;
    std::shared_ptr<const VertexPaint> misdrivenPaint_;
    std::optional<Clip> clipByIndex_;
    std::optional<Character> comparedCharacter_;
};

} // namespace rigscope
