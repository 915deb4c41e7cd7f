#pragma once

#include "engine/io/gltf/document.h"

#include <map>

namespace rigscope::gltf {

/// A file's scenes, nodes, meshes and skins as they were written, since import repairs the JSON as it goes. Indices are
/// the file's, and -1 where it has none.
struct Outline {
    using Attributes = std::map<std::string, int>;

    struct Primitive {
        Attributes attributes;
        std::vector<Attributes> targets;
        int indices;
        int material;
        int mode;
    };

    struct Mesh {
        std::string name;
        std::vector<Primitive> primitives;
        std::vector<double> weights;
        std::vector<std::string> targetNames;
    };

    /// A list of numbers is empty where the file has none. With a matrix, the other parts of the transform are.
    struct Node {
        std::string name;
        std::vector<int> children;
        int mesh;
        int skin;
        std::vector<double> weights;
        std::vector<double> matrix;
        std::vector<double> translation;
        std::vector<double> rotation;
        std::vector<double> scale;
    };

    struct Skin {
        std::string name;
        std::vector<int> joints;
        int inverseBindMatrices;
    };

    struct Scene {
        std::string name;
        std::vector<int> nodes;
    };

    /// The JSON must have passed checkStructure().
    explicit Outline(const Json& json);

    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Scene> scenes;
    int defaultScene;
};

} // namespace rigscope::gltf
