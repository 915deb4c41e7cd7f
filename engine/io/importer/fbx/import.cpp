
#include "engine/io/draft/space.h"
#include "engine/io/importer/assimp_reader.h"
#include "engine/io/importer/fbx/import_steps.h"
#include "engine/io/importer/jobs.h"

#include <set>

namespace rigscope::fbx {
namespace {

/// Takes the file's directions to ours: what it calls coord, up and front become x, y and z.
glm::dmat3 axesOf(const Properties& settings) {
    glm::dmat3 axes(0);
    int ours = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const std::int64_t theirs = settings.integer(name, ours);
        if (theirs >= 0 && theirs < 3)
            axes[static_cast<int>(theirs)][ours] = settings.integer(name + "Sign", 1) < 0 ? -1 : 1;
        ++ours;
    }
    if (glm::determinant(axes) == 0) refuse("its up, front and side axes are not three different ones");
    return axes;
}

SourceInfo sourceOf(const Document& document, const glm::dmat3& axes) {
    const Record& header = document.file.root["FBXHeaderExtension"];
    const double centimetres = document.settings.number("UnitScaleFactor", 1);
    if (!std::isnormal(centimetres) || centimetres < 0)
        refuse("its unit, {} cm, is not a positive number", centimetres);
    SourceInfo source{"FBX", fmt::format("{} {}", document.file.version, document.file.isBinary ? "binary" : "ASCII"),
                      document.decoded(header["Creator"].text()), centimetres / 100};
    const Record* application = Properties(header["SceneInfo"], header[{}]).find("Original|ApplicationName");
    if (application && !application->text(Properties::firstValue).empty())
        source.generator = document.decoded(application->text(Properties::firstValue));
    for (int axis = 0; axis < 3; ++axis)
        if (axes[axis].y != 0) source.upAxis = {axes[axis].y < 0 ? '-' : '+', static_cast<char>('X' + axis)};
    return source;
}

/// Assimp takes 0 for the scene, and reads no negative number in text. Such objects get spare ones, spelled as long.
void renumberOddObjects(const std::string& original, const Document& document, std::string& bytes) {
    const std::vector<Record>& objects = document.file.root["Objects"].children;
    std::set<std::int64_t> taken;
    for (const Record& object : objects) taken.insert(object.integer());
    std::map<std::int64_t, std::int64_t> spares;
    std::int64_t spare = 1;
    const auto renumber = [&](const Value& id) {
        while (!spares.contains(id.integer) && !taken.insert(spare).second) ++spare;
        const std::int64_t number = spares.try_emplace(id.integer, spare).first->second;
        const std::size_t length = id.spelling.size();
        const std::string spelling = document.file.isBinary
                                         ? std::string(reinterpret_cast<const char*>(&number), length)
                                         : fmt::format("{:0{}}", number, length);
        if (spelling.size() == length && length > 0)
            bytes.replace(id.spelling.data() - original.data(), length, spelling);
    };
    // 0 first, since it has only one digit to spare.
    for (const bool zero : {true, false})
        for (const Record& link : document.file.root["Connections"].children)
            for (const std::size_t end : {1, 2})
                if (end < link.values.size() &&
                    (zero ? document.meansObjectZero(link, end == 2) : link.integer(end) < 0))
                    renumber(link.values[end]);
    for (const Record& object : objects)
        if (!object.values.empty() && (object.integer() < 0 || spares.contains(object.integer())))
            renumber(object.values[0]);
}

/// Assimp passes over records of a name that it does not know. It need not spend time on these, or fail on them.
std::string forAssimp(const std::string& original, const Document& document) {
    std::string bytes = original.substr(0, document.file.length);
    const auto hide = [&](const Record& record) { bytes[record.name.data() - original.data()] = 'X'; };
    for (const Record& object : document.file.root["Objects"].children)
        if (object.name == "AnimationStack" || object.name == "Deformer" || object.name == "NodeAttribute")
            hide(object);
    // It misreads links from a property, which Daz Studio writes.
    for (const Record& link : document.file.root["Connections"].children)
        if (!link.name.empty() && !link.text().starts_with('O')) hide(link);
    // A layer that does not say what it maps to would cost the whole mesh.
    for (const Object* geometry : document.all("Geometry"))
        for (const Record& layer : geometry->record->children)
            if (layer.name.starts_with("LayerElement") &&
                (layer["MappingInformationType"].text().empty() || layer["ReferenceInformationType"].text().empty()))
                hide(layer);
    for (const auto& [at, spelling] : document.file.respellings) bytes.replace(at, spelling.size(), spelling);
    renumberOddObjects(original, document, bytes);
    constexpr std::size_t emptyRecord = 32;
    return document.file.isBinary ? bytes.append(emptyRecord, '\0') : bytes;
}

} // namespace
} // namespace rigscope::fbx

namespace rigscope {

Draft importFbx(SceneRequest request) {
    std::string bytes = std::move(request.bytes);
    Draft draft;
    if (!bytes.starts_with(fbx::binaryMagic)) bytes = draft.decodeUndeclared(bytes) + '\n';
    const fbx::Document document(fbx::readRecords(bytes));
    const glm::dmat3 axes = fbx::axesOf(document.settings);
    std::ignore = draft.encodingOf(document.rawNames);
    draft.source = fbx::sourceOf(document, axes);
    fbx::Import state{document, std::move(draft)};
    fbx::noteRepeatedIds(state);
    fbx::importHierarchy(state);
    if (std::ranges::any_of(document.all("Geometry"),
                            [](const fbx::Object* geometry) { return geometry->subkind == "Mesh"; })) {
        request.bytes = fbx::forAssimp(bytes, document);
        fbx::importMeshes(state, readWithAssimp(request, state.draft));
    }
    fbx::importSkins(state);
    fbx::noteMeshFeatures(state);
    convertSpace(state.draft, axes);
    return std::move(state.draft);
}

} // namespace rigscope
