
#include "engine/io/draft/space.h"
#include "engine/io/importer/assimp_reader.h"
#include "engine/io/importer/fbx/import_steps.h"
#include "engine/io/importer/jobs.h"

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

/// Assimp takes 0 for the scene, so an object of that number gets a spare one that is spelled as long.
void renumberObjectZero(const std::string& original, const Document& document, std::string& bytes) {
    const std::vector<Record>& objects = document.file.root["Objects"].children;
    char spare = 1;
    while (spare < 9 && std::ranges::any_of(objects, [&](const Record& object) { return object.integer() == spare; }))
        ++spare;
    const auto renumber = [&](const Value& id) {
        if (!id.spelling.empty())
            bytes[id.spelling.data() - original.data()] = static_cast<char>(spare + (document.file.isBinary ? 0 : '0'));
    };
    bool isLinked = false;
    for (const Record& link : document.file.root["Connections"].children)
        for (const std::size_t end : {1, 2})
            if (end < link.values.size() && document.meansObjectZero(link, end == 2)) {
                renumber(link.values[end]);
                isLinked = true;
            }
    for (const Record& object : objects)
        if (isLinked && !object.values.empty() && object.integer() == 0) renumber(object.values[0]);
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
    for (const std::size_t at : document.file.newTypeCodes) bytes[at] = 'C';
    renumberObjectZero(original, document, bytes);
    return bytes;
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
