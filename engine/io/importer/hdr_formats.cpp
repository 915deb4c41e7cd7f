#include "engine/core/limits.h"
#include "engine/io/importer/jobs.h"

// clang-tidy reads this file as one with image_codec.cpp, which has the definitions.
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_HDR
#endif
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <stb_image.h>

namespace rigscope {
namespace {

/// Averages rows, as they arrive, into an image of a size that lighting can use.
class RowShrinker {
public:
    RowShrinker(std::int64_t width, std::int64_t height) : size_(width, height) {
        if (width < 1 || height < 1) refuse("the image is damaged or cut short");
        if (width > limits::imageSide || height > limits::imageSide / 2)
            refuse("at {} by {} pixels it is over the limit of {} by {}", width, height, limits::imageSide,
                   limits::imageSide / 2);
        kept_ = glm::min(size_, {2048, 1024});
        sums_.resize(std::size_t{1} * kept_.x * kept_.y, glm::dvec4(0));
    }

    void add(int y, std::span<const glm::vec3> row) {
        for (int x = 0; x < size_.x; ++x) {
            if (!isFinite(std::span(&row[x].r, 3))) refuse("its pixel at {}, {} is a NaN or an infinite number", x, y);
            sums_[y * kept_.y / size_.y * kept_.x + x * kept_.x / size_.x] += glm::dvec4(glm::max(row[x], 0.F), 1);
        }
    }

    [[nodiscard]] HdrImage finish() const {
        HdrImage image{kept_.x, kept_.y};
        for (const glm::dvec4& sum : sums_) image.rgb.emplace_back(sum / sum.w);
        return image;
    }

private:
    glm::ivec2 size_;
    glm::ivec2 kept_{0};
    std::vector<glm::dvec4> sums_;
};

/// stb takes the end of a file for black, or waits for more for ever.
int readOrRefuse(void* user, char* out, int size) {
    auto& rest = *static_cast<std::string_view*>(user);
    const auto count = static_cast<int>(rest.copy(out, size));
    // Filling its buffer, it asks for more than it needs.
    if (count < size && (count == 0 || size != sizeof stbi__context::buffer_start))
        refuse("the image is damaged or cut short");
    rest.remove_prefix(count);
    return count;
}

HdrImage decodeRadiance(std::string_view bytes) {
    static constexpr stbi_io_callbacks callbacks = {readOrRefuse, nullptr, [](void* /*user*/) { return 0; }};
    glm::ivec2 size(0);
    if (std::string_view header = bytes; stbi_info_from_callbacks(&callbacks, &header, &size.x, &size.y, nullptr) == 0)
        refuse("its header is damaged, or its pixels are not RGBE from the top row down");
    RowShrinker shrinker(size.x, size.y);
    const std::unique_ptr<float, void (*)(void*)> pixels(
        stbi_loadf_from_callbacks(&callbacks, &bytes, &size.x, &size.y, nullptr, 3), &stbi_image_free);
    if (!pixels) refuse("the image is damaged or cut short");
    const std::span all(reinterpret_cast<const glm::vec3*>(pixels.get()), std::size_t{1} * size.x * size.y);
    for (int y = 0; y < size.y; ++y) shrinker.add(y, all.subspan(std::size_t{1} * y * size.x, size.x));
    return shrinker.finish();
}

/// OpenEXR 3.3 and later fill in zeros where an uncompressed file ends early, so the stream has to notice.
class WatchedStream : public Imf::IStream {
public:
    explicit WatchedStream(std::string_view bytes) : Imf::IStream(""), bytes_(bytes) {}

    bool read(char* out, int count) override {
        const std::size_t copied = place_ < bytes_.size() ? bytes_.copy(out, count, place_) : 0;
        place_ += copied;
        if (std::cmp_equal(copied, count)) return place_ < bytes_.size();
        ranOut = true;
        throw Iex::InputExc("early end");
    }
    std::uint64_t tellg() override { return place_; }
    void seekg(std::uint64_t place) override { place_ = place; }

    bool ranOut = false;

private:
    std::string_view bytes_;
    std::uint64_t place_ = 0;
};

HdrImage decodeOpenExr(const std::string& bytes) try {
    WatchedStream stream(bytes);
    Imf::InputFile file(stream);
    // The header is read in blocks, which may reach past the end.
    stream.ranOut = false;
    const Imath::Box2i window = file.header().dataWindow();
    RowShrinker shrinker(std::int64_t{window.max.x} - window.min.x + 1, std::int64_t{window.max.y} - window.min.y + 1);
    const Imf::ChannelList& channels = file.header().channels();
    const bool isGrey = channels.findChannel("R") == nullptr;
    if (isGrey && (!channels.findChannel("Y") || channels.findChannel("RY")))
        refuse("it has no R, G and B channels. Save it as a plain RGB image, with no layers");

    std::vector<glm::vec3> row(window.max.x - window.min.x + 1, glm::vec3(0));
    for (int y = window.min.y; y <= window.max.y; ++y) {
        Imf::FrameBuffer slices;
        for (int channel = 0; channel < (isGrey ? 1 : 3); ++channel)
            slices.insert(isGrey ? "Y" : std::array{"R", "G", "B"}[channel],
                          Imf::Slice::Make(Imf::FLOAT, &row[0][channel], {window.min.x, y}, std::ssize(row), 1,
                                           sizeof(glm::vec3)));
        file.setFrameBuffer(slices);
        file.readPixels(y);
        if (stream.ranOut) refuse("the image is damaged or cut short");
        for (std::size_t x = 0; isGrey && x < row.size(); ++x) row[x] = glm::vec3(row[x].r);
        shrinker.add(y - window.min.y, row);
    }
    return shrinker.finish();
} catch (const Iex::BaseExc&) {
    refuse("the image is damaged or cut short");
}

} // namespace

HdrImage decodeHdrImage(const std::string& bytes) {
    if (bytes.starts_with("#?")) return decodeRadiance(bytes);
    if (bytes.starts_with("v/1\x01")) return decodeOpenExr(bytes);
    refuse("it is not a Radiance HDR or OpenEXR image");
}

} // namespace rigscope
