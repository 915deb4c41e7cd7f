#include "engine/io/gltf/shrink_images.h"

#include "engine/io/gltf/json_values.h"
#include "engine/io/gltf/material_fields.h"
#include "engine/io/image_codec.h"

#include <set>

namespace rigscope::gltf {
namespace {

std::vector<const Json*> colourMapsOf(const Json& material) {
    std::vector maps = {&member(member(material, "pbrMetallicRoughness"), "baseColorTexture"),
                        &member(material, "emissiveTexture"),
                        &member(extensionIn(material, "KHR_materials_pbrSpecularGlossiness"), "diffuseTexture")};
    for (const auto& [extension, key, role] : extensionMaps())
        if (infoOf(role).isColor) maps.push_back(&member(extensionIn(material, extension), key));
    return maps;
}

/// Colours are averaged as light, and other data as plain numbers.
std::set<int> colourImages(const Json& json) {
    std::set<int> images;
    for (const Json& material : member(json, "materials"))
        for (const Json* use : colourMapsOf(material)) {
            const auto index = indexUnder(member(*use, "index"), listIn(json, "textures").size());
            if (!index) continue;
            const Json& texture = json["textures"][*index];
            images.insert(texture.value("source", -1));
            for (const Json& extension : member(texture, "extensions"))
                if (extension.contains("source")) images.insert(extension["source"].get<int>());
        }
    return images;
}

} // namespace

Findings shrinkImages(Document& document, int largest) {
    const std::set<int> colours = colourImages(document.json);
    Findings warnings;
    for (int index = 0; index < std::ssize(elements(document.json, "images")); ++index) {
        Json& entry = document.json["images"][index];
        if (!entry.contains("bufferView")) continue;
        const std::string_view bytes = document.viewBytes(entry["bufferView"]);
        const Result<Image> image = decodeImage(bytes);
        if (!image)
            warnings.push_back({"export-texture-size", Severity::warning, document.file,
                                fmt::format("Image {} keeps its size: {}.", index, image.error().cause),
                                "Resize it in the source file."});
        if (!image || std::max(image->width, image->height) <= largest) continue;
        std::string smaller = encodeImage(shrunk(*image, largest, colours.contains(index)), imageMimeType(bytes));
        entry["mimeType"] = imageMimeType(smaller);
        entry["bufferView"] = document.addView(std::move(smaller));
    }
    return warnings;
}

} // namespace rigscope::gltf
