#pragma once

#include "engine/core/limits.h"
#include "engine/io/draft/draft.h"
#include "engine/io/refusal.h"

#include <cstring>

namespace rigscope::iqm {

/// A count and the place where those items start.
struct Table {
    std::uint32_t count;
    std::uint32_t offset;
};

struct Header {
    std::array<char, 16> magic;
    std::uint32_t version, fileSize, flags;
    Table text, meshes;
    std::uint32_t vertexArrayCount, vertexCount, vertexArrays;
    Table triangles;
    std::uint32_t adjacency;
    Table joints, poses, clips;
    std::uint32_t frameCount, frameChannels, frames, bounds;
    Table comment, extensions;
};

/// The bytes of a file, with every access checked against their end and against the limits.
class File {
public:
    explicit File(std::string_view bytes) : bytes_(bytes), header_(items<Header>(1, 0, "header")[0]) {}

    [[nodiscard]] const Header& header() const { return header_; }

    template <typename Item>
    [[nodiscard]] std::vector<Item> items(std::size_t count, std::size_t offset, std::string_view what) {
        if (count > 0 && (offset > bytes_.size() || count > (bytes_.size() - offset) / sizeof(Item)))
            refuse("the file is cut short or damaged: it ends before its {}", what);
        claim(count * sizeof(Item));
        std::vector<Item> list(count);
        if (count > 0) std::memcpy(list.data(), bytes_.data() + offset, count * sizeof(Item));
        return list;
    }

    /// Counts memory that is about to be used. Tables may overlap, so the file's size is no bound on it.
    void claim(std::size_t byteCount) {
        claimed_ += byteCount;
        if (claimed_ > limits::decodedBytes)
            refuse("the file's data is over the limit of {} GiB", limits::decodedBytes >> 30);
    }

    /// A name from the text table.
    [[nodiscard]] std::string text(std::uint32_t at);

private:
    std::string_view bytes_;
    std::size_t claimed_ = 0;
    Header header_;
};

/// Adds a node for each mesh, after the joints.
void readMeshes(File& file, Draft& draft);

} // namespace rigscope::iqm
