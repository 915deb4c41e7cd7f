#pragma once

#include "engine/io/importer/collada/channels.h"

#include <string>

struct aiScene;

namespace rigscope::collada {

/// Assimp 5.2.5 loses a mesh that has a morph controller. So each target is passed to it as a mesh on a spare node, and
/// taken off that afterwards.
class Morphs {
public:
    /// Rewrites the document, whose nodes must all have ids.
    Morphs(const pugi::xml_node& root, const Index& index);

    /// Turns the spare nodes of the rewritten document's scene into morph targets.
    void restore(aiScene& scene) const;

    /// For each source of weights, the ids of the nodes that it shapes.
    std::multimap<pugi::xml_node, std::string> users;

private:
    struct Target {
        std::string spareNode;
        std::string name;
        float weight;
    };

    struct Controller {
        pugi::xml_node weights;
        bool isRelative;
        std::vector<Target> targets = {};
    };

    void addTargets(const pugi::xml_node& morph, const Index& index, pugi::xml_node scene);

    std::vector<Controller> controllers_;
};

} // namespace rigscope::collada
