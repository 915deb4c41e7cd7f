#include "engine/render/gpu_model.h"

#include "engine/model/bounds.h"
#include "engine/render/program.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <set>

namespace rigscope {
namespace {

gl::Texture uploadImage(const Upload& upload) {
    const Image& image = *upload.image;
    if (const int most = gl::limit(GL_MAX_TEXTURE_SIZE); image.width > most || image.height > most)
        throw gl::Failure(fmt::format("a texture has {} by {} pixels, but the graphics driver allows {} a side",
                                      image.width, image.height, most));
    gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    for (int level = 0; level <= std::ssize(upload.mipmaps); ++level) {
        const Image& mipmap = level == 0 ? image : upload.mipmaps[level - 1];
        glTexImage2D(GL_TEXTURE_2D, level, upload.isColor ? GL_SRGB8_ALPHA8 : GL_RGBA8, mipmap.width, mipmap.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, mipmap.rgba.data());
    }
    return texture;
}

/// A texel for each vertex says where its entries start and end. An entry is an offset with its target, and a normal.
std::vector<glm::vec4> morphsByVertex(const Primitive& primitive) {
    const std::size_t vertices = primitive.positions.size();
    std::vector<std::size_t> starts(vertices + 1);
    for (const MorphTarget& target : primitive.morphTargets)
        for (std::size_t entry = 0; entry < target.entryCount(); ++entry) ++starts[target.vertexOf(entry) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    if (starts.back() >= std::size_t{1} << std::numeric_limits<float>::digits)
        throw gl::Failure("a mesh has too many morph offsets for a crowd");
    std::vector<glm::vec4> texels(vertices + 2 * starts.back(), glm::vec4(0));
    for (std::size_t vertex = 0; vertex < vertices; ++vertex)
        texels[vertex] = {starts[vertex], starts[vertex + 1], 0, 0};
    for (std::size_t index = 0; const MorphTarget& target : primitive.morphTargets) {
        for (std::size_t entry = 0; entry < target.entryCount(); ++entry) {
            const std::size_t at = vertices + 2 * starts[target.vertexOf(entry)]++;
            texels[at] = {target.positions.empty() ? glm::vec3(0) : target.positions[entry], index};
            if (!target.normals.empty()) texels[at + 1] = {target.normals[entry], 0};
        }
        ++index;
    }
    return texels;
}

std::array<GLint, 4> samplerSettings(const Texture& texture, bool blendMipmaps) {
    constexpr std::array wraps = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const GLint magnify = texture.nearest ? GL_NEAREST : GL_LINEAR;
    GLint minify = texture.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : magnify;
    if (texture.minFilter != 0) minify = texture.minFilter;
    if (!blendMipmaps && minify == GL_LINEAR_MIPMAP_LINEAR) minify = GL_LINEAR_MIPMAP_NEAREST;
    return {wraps[static_cast<int>(texture.wrapU)], wraps[static_cast<int>(texture.wrapV)], magnify, minify};
}

} // namespace

template <typename Vector>
void GpuPrimitive::addAttribute(int location, const std::vector<Vector>& values, unsigned enables) {
    if (values.empty()) return;
    gl::upload(buffers_.emplace_back(), GL_ARRAY_BUFFER, values);
    gl::floatAttribute(location, static_cast<int>(sizeof(Vector)) / 4);
    features_ |= enables;
}

GpuPrimitive::GpuPrimitive(const Model& /*model*/, const Primitive& primitive, const PackedInfluences& influences)
    : extraTexelsPerVertex_(influences.extraTexelsPerVertex) {
    glBindVertexArray(vertexArray_.name());
    gl::upload(buffers_.emplace_back(), GL_ELEMENT_ARRAY_BUFFER, primitive.indices);
    addAttribute(attribute::position, primitive.positions, 0);
    addAttribute(attribute::normal, primitive.normals, feature::normals);
    if (!primitive.normals.empty()) addAttribute(attribute::tangent, primitive.tangents, feature::tangents);
    addAttribute(attribute::color, primitive.colors, feature::colors);
    for (int set = 0; set < std::min<std::ptrdiff_t>(std::ssize(primitive.uvSets), mostDrawnUvSets); ++set)
        addAttribute(attribute::firstUv + set, primitive.uvSets[set], 0);
    features_ |= feature::baseColorMap | feature::otherMaps;
    addAttribute(attribute::dualShare, primitive.dualQuaternionShares, 0);

    addAttribute(attribute::joints, influences.joints,
                 feature::skinned | (primitive.influencesPerVertex <= 2 ? feature::twoInfluences : 0));
    addAttribute(attribute::weights, influences.weights, extraTexelsPerVertex_ > 0 ? feature::extraInfluences : 0);
    if (extraTexelsPerVertex_ > 0) data_.emplace().upload(influences.extraTexels, GL_STATIC_DRAW);
    if (!primitive.morphTargets.empty()) features_ |= feature::morphs;

    Bounds bounds;
    for (const glm::vec3& position : primitive.positions) bounds.add(position);
    center_ = bounds.center();
}

void GpuPrimitive::bindMorphs(const Primitive& primitive) {
    if (primitive.morphTargets.empty()) return;
    glActiveTexture(GL_TEXTURE0 + unit::morphData);
    if (!morphs_) {
        const std::vector<glm::vec4> texels = morphsByVertex(primitive);
        morphs_.emplace().upload(texels, GL_STATIC_DRAW);
    }
    morphs_->bind(unit::morphData);
}

void GpuPrimitive::bind() const {
    glBindVertexArray(vertexArray_.name());
    if (data_) data_->bind(unit::vertexData);
}

void GpuPrimitive::bindOrder(std::span<const std::uint32_t> indices) {
    if (indices.empty())
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[0].name());
    else
        gl::upload(orderBuffer_ ? *orderBuffer_ : orderBuffer_.emplace(), GL_ELEMENT_ARRAY_BUFFER, indices,
                   GL_STREAM_DRAW);
}

void GpuPrimitive::bindPaint(const std::shared_ptr<const VertexPaint>& paint, PrimitiveId id) {
    if (paint_.lock() == paint && paintedInstance_ == id.instance) return;
    paint_ = paint;
    paintedInstance_ = id.instance;
    gl::upload(paintBuffer_.emplace(), GL_ARRAY_BUFFER, paint->values[id.instance][id.primitive]);
    gl::floatAttribute(attribute::paint, 1);
}

std::vector<TextureRole> drawnMaps(const Model& model, const Primitive& primitive, const Material& material) {
    std::vector<TextureRole> roles;
    for (const TextureRole role : allTextureRoles) {
        const Texture& texture = material.texture(role);
        if (texture.image < 0 || !model.images[texture.image] || roles.size() == mostDrawnMaps) continue;
        if (role == TextureRole::matcap ||
            (texture.uvSet < std::ssize(primitive.uvSets) && texture.uvSet < mostDrawnUvSets))
            roles.push_back(role);
    }
    return roles;
}

std::vector<Upload> GpuModels::lacking(const Frame& frame) const {
    std::vector<Upload> uploads;
    std::set<std::pair<const void*, bool>> listed;
    for (const Figure& figure : frame.figures)
        forEachPrimitive(*figure.model, [&](const MeshInstance&, const Primitive& primitive, PrimitiveId id) {
            if (!figure.shows(id.instance) || primitive.indices.empty()) return;
            if (!primitives_.contains(&primitive) && listed.emplace(&primitive, false).second)
                uploads.push_back({figure.model, &primitive});
            const Material& material = figure.materialOf(primitive);
            for (const TextureRole role : drawnMaps(*figure.model, primitive, material)) {
                const auto& image = figure.model->images[material.texture(role).image];
                if (const bool isColor = infoOf(role).isColor;
                    !textures_.contains({image.get(), isColor}) && listed.emplace(image.get(), isColor).second)
                    uploads.push_back({figure.model, nullptr, image, isColor});
            }
        });
    return uploads;
}

void GpuModels::add(Upload upload) {
    upload.prepare();
    if (!upload.primitive || !upload.influences) {
        textures_.emplace(std::pair(upload.image.get(), upload.isColor),
                          Entry<Image, gl::Texture>{upload.image, uploadImage(upload)});
        return;
    }
    const Model& model = *upload.model;
    const auto mesh = std::ranges::find_if(model.meshes, [&](const Mesh& candidate) {
        const Primitive* first = candidate.primitives.data();
        return !std::less()(upload.primitive, first) &&
               std::less()(upload.primitive, first + candidate.primitives.size());
    });
    assert(mesh != model.meshes.end());
    primitives_.emplace(upload.primitive, Entry<void, GpuPrimitive>{mesh->primitives.storage(),
                                                                    {model, *upload.primitive, *upload.influences}});
}

GpuPrimitive& GpuModels::primitive(const ModelPtr& model, const Primitive& primitive) {
    if (!primitives_.contains(&primitive)) add({model, &primitive});
    return primitives_.at(&primitive).value;
}

void GpuModels::bindTexture(const Model& model, const Texture& texture, TextureRole role, bool blendMipmaps, int slot) {
    const int unit = unit::ofMap(slot < 0 ? static_cast<int>(role) : slot);
    const std::shared_ptr<const Image>& image = model.images[texture.image];
    const std::pair key(image.get(), infoOf(role).isColor);
    glActiveTexture(GL_TEXTURE0 + unit);
    if (!textures_.contains(key)) add({.image = image, .isColor = key.second});
    glBindTexture(GL_TEXTURE_2D, textures_.at(key).value.name());

    const auto [entry, isNew] = samplers_.try_emplace(samplerSettings(texture, blendMipmaps));
    constexpr std::array parameters = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_MAG_FILTER,
                                       GL_TEXTURE_MIN_FILTER};
    for (std::size_t i = 0; isNew && i < parameters.size(); ++i)
        glSamplerParameteri(entry->second.name(), parameters[i], entry->first[i]);
    glBindSampler(unit, entry->second.name());
}

void GpuModels::dropExpired() {
    const auto expired = [](const auto& entry) { return entry.second.owner.expired(); };
    std::erase_if(primitives_, expired);
    std::erase_if(textures_, expired);
}

} // namespace rigscope
