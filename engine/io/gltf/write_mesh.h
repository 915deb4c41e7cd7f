#pragma once

#include "engine/io/gltf/document.h"
#include "engine/model/mesh.h"

/// Each adds the data to the document, and names it in an entry of a mesh's "primitives".
namespace rigscope::gltf {

[[nodiscard]] Json writePrimitive(Document& document, const Primitive& primitive);
/// With the mode.
void writeIndices(Document& document, const Primitive& primitive, Json& entry);
/// In place of all sets that `attributes` has.
void writeInfluences(Document& document, const Primitive& primitive, Json& attributes);

void writeAttribute(Document& document, Json& attributes, const std::string& name, std::span<const float> numbers,
                    int width);

/// Writes nothing for no values.
template <typename Vector>
void writeAttribute(Document& document, Json& attributes, const std::string& name, const std::vector<Vector>& values) {
    if (!values.empty())
        writeAttribute(document, attributes, name, {&values[0][0], values.size() * Vector::length()}, Vector::length());
}

/// Into an entry of a primitive's "targets", in place of what that has. A sparse target stays sparse.
void writeMorph(Document& document, const MorphTarget& target, std::size_t vertexCount, Json& entry);

/// Adds the accessor for JOINTS_`set`. If given, `newIndex` renumbers the joints.
[[nodiscard]] int writeJointSet(Document& document, const Primitive& primitive, int set,
                                std::span<const int> newIndex = {});
[[nodiscard]] int writeInverseBinds(Document& document, const std::vector<glm::mat4>& matrices);

} // namespace rigscope::gltf
