#include "engine/workspace/grip_code.h"

#include "engine/anim/transform_json.h"
#include "engine/core/text.h"
#include "engine/inspect/engines/naming.h"
#include "engine/inspect/remap_table.h"

#include <fmt/ranges.h>

#include <iomanip>
#include <sstream>

namespace rigscope {
namespace {

struct Dialect {
    std::string_view profile; ///< Whose spelling of the bone it uses.
    std::string_view pattern;
    std::string_view suffix = {};
    bool needsPoint = true;
    bool scalarFirst = false;
    bool byRows = false; ///< Whether the translation is written in the 4th, 8th and 12th places.
};

/// A list of float literals that read back exactly, but for the rounding noise that turning leaves on 0 and 1.
std::string literals(std::initializer_list<float> numbers, const Dialect& dialect) {
    std::vector<std::string> texts;
    for (const float number : numbers) {
        const std::string digits =
            fmt::format("{}", (std::abs(number - std::round(number)) < 3e-7F ? std::round(number) : number) + 0.F);
        const bool whole = digits.find_first_of(".e") == std::string::npos;
        texts.push_back(fmt::format("{}{}{}", digits, whole && dialect.needsPoint ? ".0" : "", dialect.suffix));
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

/// The matrix as four lines, one for each of glm's columns.
std::string columnLines(const glm::mat4& m, const Dialect& dialect) {
    std::string text;
    for (int i = 0; i < 4; ++i)
        text += fmt::format("\n    {}{}", literals({m[i].x, m[i].y, m[i].z, m[i].w}, dialect), i < 3 ? "," : "");
    return text;
}

constexpr Dialect glmDialect{.pattern = R"(const glm::vec3 gripTranslation({t});
const glm::quat gripRotation({r}); // w, x, y, z
const glm::vec3 gripScale({s});
const glm::mat4 grip({m});
// world = instance * boneModel * grip
)",
                             .suffix = "f",
                             .scalarFirst = true};

constexpr Dialect raylibDialect{.profile = "raylib",
                                .pattern = R"(const Vector3 gripTranslation = {{ {t} }};
const Quaternion gripRotation = {{ {r} }}; // x, y, z, w
const Vector3 gripScale = {{ {s} }};
const Matrix grip = {{{m} }};
// boneModel is the matrix of model.currentPose[bone]: its scale, then rotation, then translation.
// It is not model.boneMatrices[bone], which has the inverse bind pose in it.
// world = MatrixMultiply(MatrixMultiply(grip, boneModel), instance)
)",
                                .suffix = "f",
                                .byRows = true};

constexpr Dialect monogameDialect{.profile = "monogame",
                                  .pattern = R"(var gripTranslation = new Vector3({t});
var gripRotation = new Quaternion({r}); // x, y, z, w
var gripScale = new Vector3({s});
var grip = new Matrix({m});
// world = grip * boneModel * instance
)",
                                  .suffix = "f"};

constexpr Dialect threejsDialect{.profile = "threejs",
                                 .pattern = R"(const gripTranslation = new THREE.Vector3({t});
const gripRotation = new THREE.Quaternion({r}); // x, y, z, w
const gripScale = new THREE.Vector3({s});
const grip = new THREE.Matrix4().set({m});
character.getObjectByName({bone}).add(prop);
grip.decompose(prop.position, prop.quaternion, prop.scale);
)",
                                 .needsPoint = false,
                                 .byRows = true};

constexpr Dialect unityDialect{
    .profile = "unity",
    .pattern = R"(var bone = character.GetComponentsInChildren<Transform>().First(node => node.name == {bone});
prop.SetParent(bone, false);
prop.localPosition = new Vector3({t});
prop.localRotation = new Quaternion({r});
prop.localScale = new Vector3({s});
)",
    .suffix = "f"};

constexpr Dialect unrealDialect{
    .profile = "unreal",
    .pattern = R"(Prop->AttachToComponent(Mesh, FAttachmentTransformRules::KeepRelativeTransform, TEXT({bone}));
Prop->SetRelativeLocation(FVector({t}));
Prop->SetRelativeRotation(FQuat({r}));
Prop->SetRelativeScale3D(FVector({s}));
)"};

constexpr Dialect godotDialect{.profile = "godot", .pattern = R"(var socket := BoneAttachment3D.new()
skeleton.add_child(socket)
socket.bone_name = {bone}
socket.add_child(prop)
prop.position = Vector3({t})
prop.quaternion = Quaternion({r})
prop.scale = Vector3({s})
)"};

constexpr Dialect bevyDialect{.profile = "bevy",
                              .pattern = R"(// bone is the character's descendant whose Name is {bone}.
let grip = Transform::from_xyz({t})
    .with_rotation(Quat::from_xyzw({r}))
    .with_scale(Vec3::new({s}));
commands.entity(prop).insert((grip, ChildOf(bone)));
)"};

/// In the order of GripFormat, after JSON.
constexpr std::array dialects = {glmDialect,   raylibDialect, monogameDialect, threejsDialect,
                                 unityDialect, unrealDialect, godotDialect,    bevyDialect};

/// The same transform in axes that are a mirror image: `axes` takes a vector into them.
Transform inMirroredAxes(const Transform& grip, const glm::mat3& axes) {
    const glm::vec3 axis = -(axes * glm::vec3(grip.rotation.x, grip.rotation.y, grip.rotation.z));
    const glm::mat3 order(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
    return {axes * grip.translation, {grip.rotation.w, axis}, order * grip.scale};
}

Transform inEngine(Transform grip, GripFormat format, const SourceInfo& source) {
    const bool isFbx = source.format == "FBX";
    // three.js leaves an FBX in its units. Unity and Unreal convert those, but keep a scale of 100 on the armature.
    double boneSize = 1;
    if (isFbx && format == GripFormat::threejs) boneSize = source.boneUnit;
    if (isFbx && source.metresPerUnit > 0 && (format == GripFormat::unity || format == GripFormat::unreal))
        boneSize = source.boneUnit / source.metresPerUnit;
    grip.translation = glm::dvec3(grip.translation) * (format == GripFormat::unreal ? 100.0 : 1.0) / boneSize;
    grip.scale = glm::dvec3(grip.scale) / boneSize;
    if (format == GripFormat::unity) return inMirroredAxes(grip, {-1, 0, 0, 0, 1, 0, 0, 0, 1});
    if (format != GripFormat::unreal) return grip;
    return inMirroredAxes(grip, isFbx ? glm::mat3(1, 0, 0, 0, -1, 0, 0, 0, 1) : glm::mat3(1, 0, 0, 0, 0, 1, 0, 1, 0));
}

std::string boneIn(const Dialect& dialect, const Model& character, const std::string& bone) {
    const Result<EngineProfile> engine = EngineProfiles().find(dialect.profile);
    if (!engine) return bone;
    const std::optional<int> node = character.skeleton.find(bone);
    const std::string spelled = node ? engines::Naming(*engine, character).names[*node] : "";
    return spelled.empty() ? engine->spell(bone) : spelled;
}

std::string stringLiteral(const std::string& text) {
    std::ostringstream literal;
    literal << std::quoted(text);
    return printable(literal.str());
}

} // namespace

std::string formatGrip(const Attachment& attachment, GripFormat format, const Model& character) {
    const Transform grip = inEngine(attachment.grip, format, character.source);
    const glm::mat4 matrix = toMatrix(grip);
    if (format == GripFormat::json) {
        Json json = {{"bone", attachment.bone}};
        json.update(toJson(grip));
        json["matrix"] = toJson(matrix);
        return formatJson(json);
    }
    const auto& [t, r, s] = grip;
    const Dialect& dialect = dialects.at(static_cast<std::size_t>(format) - 1);
    const std::string bone = boneIn(dialect, character, attachment.bone);
    const std::string rotation =
        dialect.scalarFirst ? literals({r.w, r.x, r.y, r.z}, dialect) : literals({r.x, r.y, r.z, r.w}, dialect);
    const std::string_view remark = format == GripFormat::godot ? "#" : "//";
    return fmt::format("{} Grip on the bone {}\n", remark, commentText(attachment.bone)) +
           (bone == attachment.bone ? "" : fmt::format("{} The engine calls it {}\n", remark, commentText(bone))) +
           fmt::format(fmt::runtime(dialect.pattern), fmt::arg("bone", stringLiteral(bone)),
                       fmt::arg("t", literals({t.x, t.y, t.z}, dialect)), fmt::arg("r", rotation),
                       fmt::arg("s", literals({s.x, s.y, s.z}, dialect)),
                       fmt::arg("m", columnLines(dialect.byRows ? glm::transpose(matrix) : matrix, dialect)));
}

} // namespace rigscope
