#pragma once

#include "tests/support/fixtures.h"

/// FbxArm's joints, sleeve and clip in other formats, written by hand from their specifications.
namespace rigscope::test {

/// In centimetres, with Z up. Its skin lists elbow, hand, shoulder, and the mesh's node is named "elbow" too.
[[nodiscard]] std::string colladaArm();

/// `data` has `count` times `stride` words.
[[nodiscard]] std::string colladaSource(const char* id, const char* type, int count, int stride, const char* params,
                                        const char* data);

/// Three frames, and no mesh.
[[nodiscard]] std::string bvhArm();

struct IqmParts {
    bool joints = true;
    bool mesh = true;
    bool clip = true;
};

/// Three frames. Its material is "sleeve.png".
[[nodiscard]] std::string iqmArm(IqmParts parts = {});

/// One triangle, (0,0,0) (1,0,0) (0,1,0), each with its extension: OBJ, STL as text and binary, and PLY.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> triangleProps();

/// Two pixels side by side, red and blue.
[[nodiscard]] std::string redAndBlueTga();
[[nodiscard]] Image redAndBlue();

/// Writes the bytes to a file of that name, and loads it.
[[nodiscard]] Result<Model> loadBytes(std::string_view bytes, const std::string& name = "model.fbx");

/// With the first `from` replaced, which must be there.
[[nodiscard]] std::string edited(std::string text, std::string_view from, std::string_view to);

/// How far the worst of `expected` is from its nearest among `points`; infinite if their numbers differ.
[[nodiscard]] double cloudGap(const std::vector<glm::vec3>& points, const std::vector<glm::vec3>& expected);

} // namespace rigscope::test
