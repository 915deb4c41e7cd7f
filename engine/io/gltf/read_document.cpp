#include "engine/io/gltf/read_document.h"

#include "engine/core/files.h"
#include "engine/core/text_encoding.h"
#include "engine/io/file_kind.h"
#include "engine/io/gltf/decoded_size.h"
#include "engine/io/gltf/decompress.h"
#include "engine/io/gltf/resolve_pointers.h"
#include "engine/io/gltf/structure.h"
#include "engine/io/gltf/uri.h"
#include "engine/io/refusal.h"

#include <cstring>

namespace rigscope::gltf {
namespace {

constexpr std::string_view oldVersionAdvice = "this is glTF 1.0, which cannot be read. Export it again as glTF 2.0";

struct Chunks {
    std::string_view json;
    std::string_view binary = {};
};

std::uint32_t numberAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t number = 0;
    if (offset + sizeof number > bytes.size()) refuse("the file is cut short: it ends after {} bytes", bytes.size());
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

Chunks splitGlb(std::string_view bytes) {
    const std::uint32_t version = numberAt(bytes, 4);
    if (version == 1) refuse("{}", oldVersionAdvice);
    if (version != 2) refuse("this is GLB version {}; only version 2 can be read", version);
    const std::size_t length = numberAt(bytes, 8);
    if (length > bytes.size()) refuse("the file is cut short: it has {} of its {} bytes", bytes.size(), length);

    Chunks chunks;
    for (std::size_t offset = 12; offset + 8 <= length;) {
        const std::size_t size = numberAt(bytes, offset);
        const std::uint32_t type = numberAt(bytes, offset + 4);
        if (size > length - offset - 8) refuse("the file is cut short or damaged: a chunk reaches past its end");
        if (type == jsonChunk && chunks.json.empty()) chunks.json = bytes.substr(offset + 8, size);
        if (type == binaryChunk && chunks.binary.empty()) chunks.binary = bytes.substr(offset + 8, size);
        offset += 8 + size;
    }
    if (chunks.json.empty()) refuse("the GLB has no JSON chunk");
    return chunks;
}

/// Python writes NaN and Infinity as bare words, which JSON lacks. They become a number that no float can hold.
/// Copying and printing JSON recurse, so depth is limited too, before there is any to copy.
void prepareJson(std::string& text) {
    int depth = 0;
    bool inString = false;
    std::string prepared;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\') ++i;
        if (c == '"') inString = !inString;
        if (inString) continue;
        if (c == ']' || c == '}') --depth;
        if ((c == '[' || c == '{') && ++depth > limits::jsonDepth)
            refuse("its JSON is nested deeper than the limit of {}", limits::jsonDepth);
        if (c != 'N' && c != 'I' && c != 'n' && c != 'i') continue;
        for (const std::string_view word : {"NaN", "nan", "Infinity", "inf"})
            if (i >= copied && std::string_view(text).substr(i).starts_with(word)) {
                prepared += text.substr(copied, i - copied) + std::to_string(beyondFloats);
                copied = i + word.size();
            }
    }
    if (copied > 0) text = prepared + text.substr(copied);
}

Json parseJson(std::string& text) {
    text.erase(text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string::npos) refuse("the file is empty");
    if (text[first] != '{') refuse("this is not a glTF or GLB file");
    prepareJson(text);
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size()) refuse("the file is cut short: its JSON ends early");
        const std::size_t place = std::max<std::size_t>(error.byte, 2) - 2;
        const auto line = std::ranges::count(std::string_view(text).substr(0, place), '\n') + 1;
        refuse("its JSON is damaged in line {}, at byte {}", line, error.byte);
    } catch (const Json::out_of_range&) {
        refuse("its JSON has an infinite number");
    }
}

void checkVersion(const Json& json) {
    const Json& version = member(member(json, "asset"), "version");
    if (version.is_null()) refuse("this is JSON, but not glTF: it has no asset version");
    const std::string text = version.is_string() ? version.get<std::string>() : version.dump();
    if (text.starts_with('1')) refuse("{}", oldVersionAdvice);
    if (!text.starts_with('2')) refuse("this is glTF {}; only version 2 can be read", text);
}

void readBuffers(Document& document, std::string_view binary) {
    const std::set<std::size_t> fallbacks = meshoptFallbacks(document.json);
    for (const Json& buffer : member(document.json, "buffers")) {
        const Json& uri = member(buffer, "uri");
        std::string name = fmt::format("buffer {}", document.buffers.size());
        std::string& bytes = document.buffers.emplace_back();
        if (fallbacks.contains(document.buffers.size() - 1)) continue;
        if (uri.is_string()) {
            const auto& text = uri.get_ref<const std::string&>();
            Result<std::string> read = readUri(document.file, text);
            if (!read) refuse("its {} cannot be read: {}", name, read.error().message());
            bytes = std::move(*read);
            if (std::filesystem::path file = fileOfUri(document.file, text); !file.empty()) {
                name = file.filename().string();
                document.bufferFiles.push_back(std::move(file));
            }
        } else if (document.buffers.size() == 1) {
            bytes = binary;
        }
        const std::size_t claimed = buffer.value("byteLength", std::size_t{0});
        if (bytes.size() < claimed)
            refuse("its data in {} is cut short: {}", name,
                   explainForeignFile(bytes).value_or(fmt::format("it has {} of its {} bytes", bytes.size(), claimed)));
    }
}

} // namespace

Document readDocument(const std::filesystem::path& file, std::string_view bytes, const LoadOptions& options,
                      const Progress& progress) {
    const Chunks chunks = bytes.starts_with("glTF") ? splitGlb(bytes) : Chunks{bytes};
    advanceOrCancel(progress, 0.1F);

    // glTF is UTF-8, but an editor may have saved it as UTF-16.
    const std::string encoding = evidentEncoding(chunks.json);
    Document document{.file = absolutePath(file),
                      .jsonText = decodeText(chunks.json, encoding.empty() ? "UTF-8" : encoding)};
    // Decoding leaves valid UTF-8 as it is, but for a byte order mark.
    document.hasStrayBytes = !encoding.starts_with("UTF-16") && !chunks.json.ends_with(document.jsonText);
    document.json = parseJson(document.jsonText);
    checkVersion(document.json);
    checkStructure(document.json);
    advanceOrCancel(progress, 0.2F);
    for (const Json& name : member(document.json, "extensionsRequired")) document.requiredAsWritten.push_back(name);
    checkDecodedSize(document, options.sparseMorphs);
    readBuffers(document, chunks.binary);
    decompressMeshopt(document);
    decompressDraco(document, options, progress);
    resolvePointers(document);
    return document;
}

} // namespace rigscope::gltf
