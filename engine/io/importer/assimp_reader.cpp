#include "engine/io/importer/assimp_reader.h"

#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/io/companion_finder.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace rigscope {
namespace {

/// Gives Assimp the model from memory, and of all else only regular files, found as textures are.
class CompanionFiles : public Assimp::IOSystem {
public:
    CompanionFiles(const SceneRequest& request, std::string modelName, Draft& draft)
        : request_(request), modelName_(std::move(modelName)), draft_(draft), finder_(utf8Path(request.file)) {}

    bool Exists(const char* name) const override { return contentOf(name) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        const std::string* bytes = *mode == 'r' ? contentOf(name) : nullptr;
        return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())
                     : nullptr;
    }

    void noteFilesLookedFor() {
        for (const std::filesystem::path& file : finder_.lookedFor()) draft_.filesLookedFor.push_back(file.string());
    }

private:
    const std::string* contentOf(const std::string& name) const {
        if (name == modelName_) return &request_.bytes;
        const std::filesystem::path file = finder_.find(name);
        const auto [entry, isNew] = contents_.try_emplace(file);
        Result<std::string>& bytes = entry->second;
        if (isNew) bytes = readFile(file);
        if (isNew && bytes) draft_.filesRead.push_back(file.string());
        if (isNew && bytes && extensionOf(file) == ".mtl") bytes = decodeText(*bytes) + '\n';
        return bytes ? &*bytes : nullptr;
    }

    const SceneRequest& request_;
    std::string modelName_;
    Draft& draft_;
    mutable CompanionFinder finder_;
    mutable std::map<std::filesystem::path, Result<std::string>> contents_;
};

} // namespace

aiScene& readWithAssimp(const SceneRequest& request, Draft& draft) {
    // Assimp goes by the extension, and would take a backslash in the name for a folder.
    std::string name = utf8Path(request.file).stem().string() + request.extension;
    std::ranges::replace(name, '\\', '_');
    Assimp::Importer importer;
    auto* files = new CompanionFiles(request, name, draft);
    importer.SetIOHandler(files);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    // The usual other steps drop joints that have no weights, cap influences at four, or reject a scene with no mesh.
    if (!importer.ReadFile(name, aiProcess_Triangulate)) {
        try {
            if (importer.GetException()) std::rethrow_exception(importer.GetException());
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the importer's own text says more.
        }
        // It quotes what it stumbled over, which may be any bytes.
        const std::string_view text = std::string_view(importer.GetErrorString()).substr(0, 300);
        const std::string_view plain(text.begin(),
                                     std::ranges::find_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }));
        refuse("it is damaged, or not valid {}: {}{}", draft.source.format, plain,
               plain.size() < text.size() ? "..." : "");
    }
    files->noteFilesLookedFor();
    return *importer.GetOrphanedScene();
}

std::string textOf(const aiString& text) {
    return decodeText(text.C_Str());
}

} // namespace rigscope
