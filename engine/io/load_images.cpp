#include "engine/io/load_images.h"

#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/io/image_codec.h"
#include "engine/io/refusal.h"

#include <future>
#include <thread>

namespace rigscope {
namespace {

std::vector<int> wantedImages(const std::vector<Material>& materials, TextureLoad textures) {
    std::set<int> wanted;
    for (const Material& material : materials)
        for (const TextureRole role : allTextureRoles) {
            const bool givesColor =
                role == TextureRole::baseColor || role == TextureRole::opacity || role == TextureRole::shade;
            if (textures == TextureLoad::all || (textures == TextureLoad::baseColor && givesColor))
                wanted.insert(material.texture(role).image);
        }
    wanted.erase(-1);
    return {wanted.begin(), wanted.end()};
}

Finding imageWarning(const Model& model, const ImageSource& source, const Error& error) {
    const bool missing = !error.file.empty();
    return {missing ? "missing-texture" : "unreadable-texture", Severity::warning, model.file,
            fmt::format("The texture {} cannot be shown: {}.", source.name, error.cause),
            missing ? "Put the image there, locate it on the Meshes tab, or export with the textures embedded."
                    : "Export the texture as PNG or JPEG."};
}

/// Each different image's bytes, with the sources that have them.
using EncodedImages = std::map<std::string, std::vector<int>>;

EncodedImages readImages(Model& model, std::span<const ImageSource> sources, TextureLoad textures,
                         const Progress& progress) {
    EncodedImages encoded;
    std::map<std::string, std::vector<int>*> byPlace;
    std::size_t total = 0;
    for (const int index : wantedImages(model.materials, textures)) {
        const ImageSource& source = sources[index];
        const std::string place = source.file.empty() ? source.place : source.file.string();
        if (const auto known = byPlace.find(place); known != byPlace.end()) {
            known->second->push_back(index);
            continue;
        }
        advanceOrCancel({progress.stop}, 0);
        Result<std::string> bytes = source.read();
        if (!bytes) {
            append(model.warnings, {imageWarning(model, source, bytes.error())});
            continue;
        }
        total += bytes->size();
        if (total > limits::imageBytes) refuse("its images are over the limit of {} GiB", limits::imageBytes >> 30);
        std::vector<int>& users = encoded[std::move(*bytes)];
        users.push_back(index);
        if (!place.empty()) byPlace[place] = &users;
    }
    return encoded;
}

/// Notes where the image is from, and has a missing one read from its stand-in.
void locateImage(Model& model, ImageSource& source, const LoadOptions& options) {
    std::error_code ignored;
    ImageOrigin& origin = model.imageOrigins.emplace_back(ImageOrigin{source.name, source.file});
    if (source.file.empty()) return;
    model.dependencies.push_back(source.file);
    origin.name = source.file.filename().string();
    origin.isMissing = !exists(source.file, ignored);
    const auto standIn = options.textureFiles.find(origin.name);
    if (!origin.isMissing || standIn == options.textureFiles.end()) return;
    origin.standIn = standIn->second;
    source = {origin.standIn.string(), origin.standIn, [file = origin.standIn] { return readFile(file); }};
    model.dependencies.push_back(origin.standIn);
}

} // namespace

void loadImages(Model& model, std::vector<ImageSource> sources, const LoadOptions& options, const Progress& progress,
                const std::function<void()>& meanwhile) {
    model.decoded = options.textures;
    model.images.resize(sources.size());
    for (ImageSource& source : sources) locateImage(model, source, options);
    const EncodedImages encoded = readImages(model, sources, options.textures, progress);
    std::size_t decodedBytes = 0;
    for (const auto& [bytes, users] : encoded) {
        const glm::ivec2 size = imageSizeOf(bytes).value_or(glm::ivec2(0));
        decodedBytes += std::size_t{4} * size.x * size.y;
    }
    if (decodedBytes > limits::imageBytes)
        refuse("its images would take {:.1f} GiB, over the limit of {} GiB",
               static_cast<double>(decodedBytes) / (1 << 30), limits::imageBytes >> 30);

    // Decoding takes most of the time for a textured model, so it runs on every core.
    std::vector<const EncodedImages::value_type*> inOrder;
    for (const auto& entry : encoded) inOrder.push_back(&entry);
    std::ranges::sort(inOrder, {}, [](const auto* entry) { return entry->second.front(); });
    const std::size_t ahead = std::max(std::thread::hardware_concurrency(), 1U);
    std::vector<std::future<Result<Image>>> decoding;
    const auto decodeUpTo = [&](std::size_t count) {
        while (decoding.size() < std::min(count, inOrder.size()))
            decoding.push_back(
                std::async(std::launch::async, decodeImage, std::string_view(inOrder[decoding.size()]->first)));
    };
    decodeUpTo(ahead);
    if (meanwhile) meanwhile();
    for (std::size_t i = 0; i < inOrder.size(); ++i) {
        decodeUpTo(i + ahead);
        const auto image =
            decoding[i].get().map([](Image&& pixels) { return std::make_shared<const Image>(std::move(pixels)); });
        for (const int user : inOrder[i]->second)
            if (image)
                model.images[user] = *image;
            else
                append(model.warnings, {imageWarning(model, sources[user], image.error())});
        advanceOrCancel(progress, 0.7F + 0.3F * static_cast<float>(i) / static_cast<float>(inOrder.size()));
    }
}

void listCompanions(Model& model, std::set<std::filesystem::path> lookedFor) {
    lookedFor.insert(model.companions.begin(), model.companions.end());
    lookedFor.insert(model.dependencies.begin(), model.dependencies.end());
    lookedFor.erase(model.file);
    model.companions.assign(lookedFor.begin(), lookedFor.end());
}

} // namespace rigscope
