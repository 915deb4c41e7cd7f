#include "engine/core/limits.h"
#include "engine/io/gltf/decompress.h"
#include "engine/io/gltf/json_values.h"
#include "engine/io/refusal.h"

#include <meshoptimizer.h>

namespace rigscope::gltf {
namespace {

constexpr std::array meshoptExtensions = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

// meshoptimizer asserts on sizes that its specification forbids, so each is checked before the call.

void undoFilter(std::string_view filter, std::string& bytes, std::size_t count, std::size_t stride) {
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (filter == "EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    else if (filter != "NONE")
        refuse("the meshopt filter {} with stride {} cannot be decoded", filter, stride);
}

std::string decodeView(const Document& document, const Json& packing) {
    const std::string_view packed =
        document.bytesIn(packing.at("buffer"), packing.value("byteOffset", std::size_t{0}), packing.at("byteLength"));
    const std::size_t count = packing.at("count");
    const std::size_t stride = packing.at("byteStride");
    const std::string mode = packing.at("mode");
    // The codecs pack at most 64 to 1, so twice that is damage, and need not be allocated to find that out.
    if (count > limits::arrayElements || stride == 0 || stride > 256 || count * stride > 128 * packed.size())
        refuse("a meshopt view claims {} elements of {} bytes, more than it can hold", count, stride);

    std::string bytes(count * stride, '\0');
    const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
    const bool indexSized = stride == 2 || stride == 4;
    int status = -1;
    if (mode == "ATTRIBUTES" && stride % 4 == 0)
        status = meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, packed.size());
    else if (mode == "TRIANGLES" && indexSized && count % 3 == 0)
        status = meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, packed.size());
    else if (mode == "INDICES" && indexSized)
        status = meshopt_decodeIndexSequence(bytes.data(), count, stride, source, packed.size());
    if (status != 0) refuse("its meshopt data is damaged, or is of a codec version newer than EXT_meshopt_compression");
    undoFilter(packing.value("filter", "NONE"), bytes, count, stride);
    return bytes;
}

} // namespace

std::set<std::size_t> meshoptFallbacks(const Json& json) {
    std::set<std::size_t> fallbacks;
    std::set<Json> holdingData;
    for (const Json& view : member(json, "bufferViews")) {
        const Json* stored = &view;
        for (const char* name : meshoptExtensions)
            if (const Json& packing = extensionIn(view, name); !packing.is_null()) stored = &packing;
        holdingData.insert(member(*stored, "buffer"));
        if (stored != &view && view.contains("buffer")) fallbacks.insert(view["buffer"].get<std::size_t>());
    }
    for (std::size_t index = 0; index < member(json, "buffers").size(); ++index)
        for (const char* name : meshoptExtensions)
            if (member(extensionIn(json["buffers"][index], name), "fallback") == true) fallbacks.insert(index);
    std::erase_if(fallbacks, [&](std::size_t buffer) { return holdingData.contains(buffer); });
    return fallbacks;
}

void decompressMeshopt(Document& document) {
    for (Json& view : elements(document.json, "bufferViews"))
        for (const char* name : meshoptExtensions) {
            const Json& packing = extensionIn(view, name);
            if (packing.is_null()) continue;
            const int buffer = document.addBuffer(decodeView(document, packing));
            view.update({{"buffer", buffer}, {"byteOffset", 0}, {"byteLength", document.buffers[buffer].size()}});
            view["extensions"].erase(name);
            if (view["extensions"].empty()) view.erase("extensions");
            document.markUnpacked(name);
        }
}

} // namespace rigscope::gltf
