#include "engine/io/gltf/decoded_size.h"

#include "engine/io/gltf/json_values.h"
#include "engine/io/refusal.h"

namespace rigscope::gltf {

void checkDecodedSize(const Document& document, bool sparseMorphs) {
    double bytes = 0;
    const auto add = [&](const Json& index, bool staysSparse = false) {
        if (!index.is_number()) return;
        const Json& accessor = document.json["accessors"][index.get<std::size_t>()];
        const bool isSparse = staysSparse && !accessor.contains("bufferView");
        const Json& count = member(isSparse ? member(accessor, "sparse") : accessor, "count");
        // One that is too long by itself gets a message of its own.
        if (count.is_number() && count <= limits::arrayElements && member(accessor, "type").is_string())
            bytes += count.get<double>() * sizeof(float) * componentCount(accessor["type"].get<std::string>());
    };
    for (const Json& mesh : member(document.json, "meshes"))
        for (const Json& primitive : member(mesh, "primitives")) {
            add(member(primitive, "indices"));
            for (const Json& attribute : member(primitive, "attributes")) add(attribute);
            for (const Json& target : member(primitive, "targets"))
                for (const char* name : {"POSITION", "NORMAL"}) add(member(target, name), sparseMorphs);
        }
    const std::size_t accessors = listIn(document.json, "accessors").size();
    std::set<std::pair<std::optional<int>, std::optional<int>>> curves;
    for (const Json& animation : member(document.json, "animations"))
        for (const Json& sampler : member(animation, "samplers"))
            if (curves
                    .emplace(indexUnder(member(sampler, "input"), accessors),
                             indexUnder(member(sampler, "output"), accessors))
                    .second)
                for (const char* name : {"input", "output"}) add(member(sampler, name));
    if (bytes > static_cast<double>(limits::decodedBytes))
        refuse("its meshes and keys would take {:.1f} GiB, over the limit of {} GiB", bytes / (1 << 30),
               limits::decodedBytes >> 30);
}

} // namespace rigscope::gltf
