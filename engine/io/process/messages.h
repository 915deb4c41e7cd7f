#pragma once

#include "engine/io/draft/draft.h"
#include "engine/io/process/wire.h"

/// What the engine and `rigscope-import` say to each other. A request is `protocolVersion`, a Job and that job's
/// struct. A reply is true and the job's result, or false and the cause.
namespace rigscope {

constexpr std::uint32_t protocolVersion = 3;

/// For `hdrImage`, the request is a file's bytes, and the result an HdrImage.
enum class Job : std::uint8_t { scene, draco, hdrImage };

/// The result is a Draft.
struct SceneRequest {
    std::string file = {};      ///< Absolute. Only the files that it refers to are read from the disk.
    std::string extension = {}; ///< That of the format, whatever the file is called.
    std::string bytes = {};
};

struct DracoAttribute {
    std::uint32_t id = 0;
    int componentType = 0; ///< glTF's code.
    int width = 0;
};

/// A list of these is a request, and a list of DracoMesh its result.
struct DracoRequest {
    std::string bytes = {};
    std::vector<DracoAttribute> attributes = {};
};

struct DracoMesh {
    std::uint32_t vertexCount = 0;
    std::vector<std::uint32_t> indices = {};
    std::vector<std::string> attributes = {};
};

namespace wire {

// clang-format off
template <> inline constexpr int memberCount<SceneRequest> = 3;
template <> inline constexpr int memberCount<DracoAttribute> = 3;
template <> inline constexpr int memberCount<DracoRequest> = 2;
template <> inline constexpr int memberCount<DracoMesh> = 3;
template <> inline constexpr int memberCount<Draft> = 11;
template <> inline constexpr int memberCount<DraftChannel> = 3;
template <> inline constexpr int memberCount<DraftClip> = 4;
template <> inline constexpr int memberCount<DraftImage> = 2;
template <> inline constexpr int memberCount<DraftWarning> = 4;
template <> inline constexpr int memberCount<SourceInfo> = 7;
template <> inline constexpr int memberCount<Node> = 6;
template <> inline constexpr int memberCount<Transform> = 3;
template <> inline constexpr int memberCount<MorphSlot> = 2;
template <> inline constexpr int memberCount<Skin> = 3;
template <> inline constexpr int memberCount<Curve> = 5;
template <> inline constexpr int memberCount<Mesh> = 2;
template <> inline constexpr int memberCount<MeshInstance> = 4;
template <> inline constexpr int memberCount<Primitive> = 14;
template <> inline constexpr int memberCount<PrimitiveOrigin> = 3;
template <> inline constexpr int memberCount<MorphTarget> = 4;
template <> inline constexpr int memberCount<Material> = 16;
template <> inline constexpr int memberCount<Texture> = 9;
template <> inline constexpr int memberCount<HdrImage> = 3;

template <> inline constexpr auto lastValue<Job> = Job::hdrImage;
template <> inline constexpr auto lastValue<Severity> = Severity::error;
template <> inline constexpr auto lastValue<Property> = Property::weights;
template <> inline constexpr auto lastValue<Interpolation> = Interpolation::cubicSpline;
template <> inline constexpr auto lastValue<Topology> = Topology::triangles;
template <> inline constexpr auto lastValue<AlphaMode> = AlphaMode::blend;
template <> inline constexpr auto lastValue<TextureWrap> = TextureWrap::mirror;

template <int Size> inline constexpr bool isFlat<glm::vec<Size, float>> = true;
template <int Size> inline constexpr bool isFlat<glm::mat<Size, Size, float>> = true;
template <> inline constexpr bool isFlat<glm::quat> = true;
template <> inline constexpr bool isFlat<Influence> = true;
template <> inline constexpr bool isFlat<VariantMaterial> = true;
template <> inline constexpr bool isFlat<Layers> = true;
template <> inline constexpr bool isFlat<Toon> = true;
// clang-format on

} // namespace wire

template <typename... Parts>
[[nodiscard]] std::string encodeMessage(const Parts&... parts) {
    std::string bytes;
    (wire::append(bytes, parts), ...);
    return bytes;
}

/// Refuses with the importer's own cause if it gave one.
template <typename T>
[[nodiscard]] T decodeReply(std::string_view bytes) {
    wire::Reader reader(bytes);
    if (!reader.next<bool>()) refuse("{}", reader.last<std::string>());
    return reader.last<T>();
}

} // namespace rigscope
