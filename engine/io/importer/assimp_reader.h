#pragma once

#include "engine/io/process/messages.h"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

namespace rigscope {

/// Assimp's scene for the request's bytes, with polygons cut into triangles and nothing else tidied. Other files that
/// it reads or looks for are noted in `draft`.
///
/// The scene is never freed: the process is about to end, and freeing it is slow and one more place to crash.
[[nodiscard]] aiScene& readWithAssimp(const SceneRequest& request, Draft& draft);

[[nodiscard]] inline glm::vec3 toGlm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

[[nodiscard]] inline glm::mat4 toGlm(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

/// As UTF-8.
[[nodiscard]] std::string textOf(const aiString& text);

} // namespace rigscope
