#include "engine/core/text.h"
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
                      decodeText(header["Creator"].text()), centimetres / 100};
    const Record* application = Properties(header["SceneInfo"], header[{}]).find("Original|ApplicationName");
    if (application && !application->text(Properties::firstValue).empty())
        source.generator = decodeText(application->text(Properties::firstValue));
    for (int axis = 0; axis < 3; ++axis)
        if (axes[axis].y != 0) source.upAxis = {axes[axis].y < 0 ? '-' : '+', static_cast<char>('X' + axis)};
    return source;
}

/// Assimp passes over objects of a kind that it does not know. It need not spend time on these, or fail on them.
std::string withoutMotion(const std::string& original, const Document& document) {
    std::string bytes = original;
    for (const Record& object : document.file.root["Objects"].children)
        if (object.name == "AnimationStack" || object.name == "Deformer" || object.name == "NodeAttribute")
            bytes[object.name.data() - original.data()] = 'X';
    for (const std::size_t at : document.file.newTypeCodes) bytes[at] = 'C';
    return bytes;
}

} // namespace
} // namespace rigscope::fbx

namespace rigscope {

Draft importFbx(SceneRequest request) {
    std::string bytes = std::move(request.bytes);
    if (!bytes.starts_with(fbx::binaryMagic)) bytes = decodeText(bytes) + '\n';
    const fbx::Document document(fbx::readRecords(bytes));
    const glm::dmat3 axes = fbx::axesOf(document.settings);
    fbx::Import state{document, {fbx::sourceOf(document, axes)}};
    fbx::importHierarchy(state);
    if (std::ranges::any_of(document.all("Geometry"),
                            [](const fbx::Object* geometry) { return geometry->subkind == "Mesh"; })) {
        request.bytes = fbx::withoutMotion(bytes, document);
        fbx::importMeshes(state, readWithAssimp(request, state.draft));
    }
    fbx::importSkins(state);
    fbx::noteMeshFeatures(state);
    convertSpace(state.draft, axes);
    return std::move(state.draft);
}

} // namespace rigscope
