#include "widgets/modes/preview/material_list.h"

#include "engine/core/files.h"
#include "widgets/assign.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/row_styles.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <glm/gtc/color_space.hpp>

namespace rigscope {
namespace {

constexpr int swatchSide = 30;

/// What the pixels use, whatever the file stores.
QString channelsOf(const Image& image) {
    bool hasColor = false;
    bool hasAlpha = false;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        hasColor |= image.rgba[at] != image.rgba[at + 1] || image.rgba[at] != image.rgba[at + 2];
        hasAlpha |= image.rgba[at + 3] != 255;
    }
    if (hasColor) return hasAlpha ? "RGBA" : "RGB";
    return hasAlpha ? "grey and alpha" : "grey";
}

QString shadingOf(const Material& material) {
    if (material.isToon)
        return material.toon.outlineWidth + material.toon.outlineScreenWidth > 0 ? "MToon, outline" : "MToon";
    if (material.unlit) return "Unlit";
    const Layers& layers = material.layers;
    QString text = qs(fmt::format("Metallic {:.2g}, roughness {:.2g}", material.metallic, material.roughness));
    for (const auto& [name, isOn] : {std::pair(", clearcoat", layers.clearcoat > 0),
                                     {", sheen", layers.sheenColor != glm::vec3(0)},
                                     {", transmission", layers.transmission > 0},
                                     {", anisotropy", layers.anisotropy > 0},
                                     {", iridescence", layers.iridescence > 0}})
        if (isOn) text += name;
    return text;
}

QIcon swatchOf(const Material& material) {
    const glm::vec3 srgb = glm::convertLinearToSRGB(glm::vec3(material.baseColor));
    QPixmap swatch(14, 14);
    swatch.fill(QColor::fromRgbF(srgb.r, srgb.g, srgb.b));
    return swatch;
}

} // namespace

MaterialList::MaterialList(Editor& editor) : MaterialList(editor, new QStandardItemModel(0, 2)) {}

MaterialList::MaterialList(Editor& editor, QStandardItemModel* rows)
    : ItemList("materials", rows), editor_(editor), rows_(rows) {
    rows_->setParent(this);
    useTwoLines(7);
    setIconSize({swatchSide, swatchSide});
    setItemsExpandable(false);
    setIndentation(8);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    setMinimumHeight(60);
    connect(&editor.document, &Document::meshesChanged, this, [this] {
        looks_.clear();
        pointedAt_.reset();
        rebuild();
    });
    connect(&editor.document, &Document::changed, this, [this] {
        if (assignChanges(variant_, editor_.character().model->findVariant(editor_.workspace().variant))) rebuild();
    });
    connect(this, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == 1) act(index);
    });
    connect(this, &QAbstractItemView::activated, this, [this](const QModelIndex& index) {
        if (index.column() == 0) act(index);
    });
}

void MaterialList::showMeshes(std::vector<int> instances) {
    pointedAt_.reset();
    if (assignChanges(instances_, std::move(instances))) rebuild();
}

void MaterialList::pointAt(int material) {
    pointedAt_ = material;
    for (int place = 0; place < rows_->rowCount(); ++place)
        if (const QModelIndex index = rows_->index(place, 0);
            uses_[index.data(Qt::UserRole).toInt()].material == material) {
            setCurrentIndex(index);
            scrollTo(index, PositionAtTop);
        }
}

void MaterialList::showEvent(QShowEvent* /*event*/) {
    rebuild();
}

void MaterialList::rebuild() {
    rows_->setRowCount(0);
    uses_.clear();
    if (!isVisible()) return;
    std::map<int, std::vector<PrimitiveId>> users;
    forEachPrimitive(*editor_.character().model, [&](const MeshInstance&, const Primitive& primitive, PrimitiveId id) {
        if (instances_.empty() || std::ranges::count(instances_, id.instance) > 0)
            users[primitive.materialIn(variant_)].push_back(id);
    });
    for (const auto& [material, primitives] : users) addMaterial(material, primitives);
    expandAll();
    if (pointedAt_) pointAt(*pointedAt_);
}

void MaterialList::addMaterial(int material, const std::vector<PrimitiveId>& users) {
    const Model& model = *editor_.character().model;
    const Primitive& first = primitiveOf(model, {users[0].instance, users[0].primitive});
    const Material& look = model.materialOf(first, variant_);
    QString name = look.name.empty() ? QString("(material %1)").arg(material) : shown(look.name);
    if (material < 0) name = "No material";
    const QString detail = shadingOf(look) +
                           std::array{"", ", alpha mask", ", alpha blend"}[static_cast<int>(look.alphaMode)] +
                           (look.doubleSided ? ", two-sided" : "");
    QStandardItem* item = twoLineItem(swatchOf(look), name, detail, static_cast<int>(uses_.size()));
    uses_.push_back({material, std::nullopt, users});
    for (const TextureRole role : allTextureRoles)
        if (look.has(role)) item->appendRow(mapRow({material, role, users}));
    rows_->appendRow({item, buttonItem(first.uvSets.empty() || item->hasChildren() ? "" : "UVs")});
}

QList<QStandardItem*> MaterialList::mapRow(const MapUse& map) {
    const Model& model = *editor_.character().model;
    const Texture texture = map.textureIn(model);
    const auto number = static_cast<int>(uses_.size());
    uses_.push_back(map);
    const Image* image = model.images[texture.image].get();
    if (!image) {
        const bool isMissing = map.originIn(model).isMissing;
        return {twoLineItem(theme::icon(Severity::warning), map.titleIn(model),
                            isMissing ? "The file is missing" : "It cannot be read", number),
                buttonItem(isMissing ? "Locate" : "")};
    }
    auto& [icon, channels] = looks_[image];
    if (icon.isNull()) {
        const QImage whole(image->rgba.data(), image->width, image->height, QImage::Format_RGBX8888);
        // Smoothing all of a large image would hold up the window.
        icon = QPixmap::fromImage(
            whole.scaled(8 * swatchSide, 8 * swatchSide)
                .scaled(2 * swatchSide, 2 * swatchSide, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        channels = channelsOf(*image);
    }
    const QString detail =
        QString("%1 × %2, %3, %4").arg(image->width).arg(image->height).arg(channels, inBytes(textureBytes(*image))) +
        (texture.uvSet > 0 ? QString(", UV set %1").arg(texture.uvSet) : "");
    return {twoLineItem(icon, map.titleIn(model), detail, number), buttonItem("View")};
}

void MaterialList::act(const QModelIndex& index) {
    const MapUse& use = uses_[index.siblingAtColumn(0).data(Qt::UserRole).toInt()];
    const ModelPtr& model = editor_.character().model;
    if (const QString button = index.siblingAtColumn(1).data().toString(); button == "Locate")
        locate(use.originIn(*model));
    else if (!button.isEmpty())
        showTexture(this, model, use);
}

void MaterialList::locate(const ImageOrigin& missing) {
    const auto use = [this, name = missing.name](const Paths& found) {
        editor_.document.edit("Locate Texture", [&](Workspace& workspace) {
            // The others most often lie beside it.
            std::error_code ignored;
            for (const ImageOrigin& other : editor_.character().model->imageOrigins)
                if (const std::filesystem::path guess = found[0].parent_path() / utf8Path(other.name);
                    other.isMissing && exists(guess, ignored))
                    workspace.textureFiles[other.name] = guess;
            workspace.textureFiles[name] = found[0];
        });
    };
    askForFiles(this, "Find " + shown(missing.name), "Images (*.png *.jpg *.jpeg *.webp *.tga *.bmp);;All files (*)",
                false, use, editor_.workspace().character);
}

} // namespace rigscope
