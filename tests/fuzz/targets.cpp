#include "tests/fuzz/targets.h"

#include "engine/io/bvh/read.h"
#include "engine/io/draft/finish.h"
#include "engine/io/gltf/import.h"
#include "engine/io/gltf/read_document.h"
#include "engine/io/importer/collada/clips.h"
#include "engine/io/importer/collada/document.h"
#include "engine/io/importer/fbx/import_steps.h"
#include "engine/io/iqm/read.h"
#include "engine/io/process/messages.h"
#include "engine/model/bounds.h"
#include "engine/workspace/workspace_file.h"

#include <unistd.h>

#include <fstream>

namespace rigscope::test {
namespace {

constexpr const char* nowhere = "/nonexistent/fuzzed/model";

void decodeEveryArray(const fbx::Record& record) {
    std::ignore = record.array<double>();
    std::ranges::for_each(record.children, decodeEveryArray);
}

/// Everything that is read from the records without Assimp.
Draft scanFbx(std::string_view bytes) {
    const fbx::Document document(fbx::readRecords(bytes));
    decodeEveryArray(document.file.root);
    // A take of years is slow but no fault; the import process has a time limit for it.
    for (const fbx::Object* stack : document.all("AnimationStack"))
        if (fbx::Take(document, *stack).duration * document.frameRate > 10'000) refuse("the take is long");
    fbx::Import state{document};
    fbx::importHierarchy(state);
    fbx::noteMeshFeatures(state);
    for (const std::vector<fbx::ShapeChannel>& channels : state.shapes)
        for (const fbx::ShapeChannel& channel : channels)
            std::ignore = fbx::readShape(channel, *channel.shapes[0].geometry, 3);
    return std::move(state.draft);
}

/// Likewise. The nodes, which are Assimp's part, stand side by side.
Draft scanCollada(std::string_view bytes) {
    Draft draft;
    const collada::Document document(bytes, draft);
    const collada::Index index(document.root);
    const collada::Morphs morphs(document.root, index);
    NodesByName nodes;
    for (const auto& [id, name] : document.nodeNames) {
        nodes.emplace(id, draft.nodes.size());
        draft.nodes.push_back({.name = name, .morphs = {{"a"}, {"b"}}});
    }
    collada::readClips(document.root, index, morphs, nodes, "fuzzed", draft);
    return draft;
}

Model readFuzzed(std::string_view target, std::string_view bytes) {
    if (target == "gltf") {
        const LoadOptions options{.sparseMorphs = bytes.size() % 2 == 0};
        gltf::Document document = gltf::readDocument(nowhere, bytes, options);
        return gltf::importModel(document, options);
    }
    if (target == "bvh") return finishDraft(bvh::read(bytes, "fuzzed"), nowhere, {});
    if (target == "collada") return finishDraft(scanCollada(bytes), nowhere, {});
    if (target == "iqm") return finishDraft(iqm::read(bytes), nowhere, {});
    return finishDraft(target == "fbx" ? scanFbx(bytes) : decodeReply<Draft>(bytes), nowhere, {});
}

bool fuzzWorkspace(std::string_view bytes) {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / fmt::format("rigscope-fuzz-{}.rigscope", getpid());
    std::ofstream(file, std::ios::binary) << bytes;
    const bool accepted = readWorkspace(file).has_value();
    std::filesystem::remove(file);
    return accepted;
}

} // namespace

bool fuzz(std::string_view target, std::string_view bytes) {
    if (target == "workspace") return fuzzWorkspace(bytes);
    const Result<Model> model = catchRefusal<Model>(nowhere, [&] { return readFuzzed(target, bytes); });
    if (!model) return false;
    Pose pose = restPose(model->skeleton);
    std::ignore = poseBounds(*model, pose);
    for (const Clip& clip : model->clips) evaluatePose(model->skeleton, &clip, clip.duration() / 3, pose);
    std::ignore = QuickBounds(*model).of(pose);
    return true;
}

} // namespace rigscope::test
