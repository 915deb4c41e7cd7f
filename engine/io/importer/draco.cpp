#include "engine/core/limits.h"
#include "engine/io/gltf/codes.h"
#include "engine/io/importer/jobs.h"

#include <draco/compression/decode.h>

namespace rigscope {
namespace {

template <typename Component>
std::string dracoValues(const draco::Mesh& mesh, const draco::PointAttribute& attribute, int width) {
    std::vector<Component> values(std::size_t{mesh.num_points()} * width);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point)
        if (!attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(point)), static_cast<std::int8_t>(width),
                                    &values[std::size_t{point} * width]))
            refuse("a Draco attribute does not fit its accessor's type");
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Component)};
}

DracoMesh decodeDracoMesh(const DracoRequest& request) {
    draco::DecoderBuffer buffer;
    buffer.Init(request.bytes.data(), request.bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) refuse("its Draco data is damaged: {}", decoded.status().error_msg());
    const draco::Mesh& mesh = *decoded.value();
    if (mesh.num_points() > limits::arrayElements)
        refuse("its Draco data claims {} vertices, over the limit of {}", mesh.num_points(), limits::arrayElements);

    // In the order of glTF's component types.
    constexpr std::array converters = {
        dracoValues<std::int8_t>,  dracoValues<std::uint8_t>,  dracoValues<std::int16_t>, dracoValues<std::uint16_t>,
        dracoValues<std::int32_t>, dracoValues<std::uint32_t>, dracoValues<float>};
    DracoMesh result{mesh.num_points()};
    for (const auto& [id, componentType, width] : request.attributes) {
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        if (!attribute) refuse("the Draco attribute id {} is out of range", id);
        result.attributes.push_back(converters.at(componentType - gltf::code::int8)(mesh, *attribute, width));
    }
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face)))
            result.indices.push_back(corner.value());
    return result;
}

} // namespace

std::vector<DracoMesh> decodeDraco(const std::vector<DracoRequest>& requests) {
    std::vector<DracoMesh> meshes(requests.size());
    std::ranges::transform(requests, meshes.begin(), decodeDracoMesh);
    return meshes;
}

} // namespace rigscope
