#include "engine/io/importer/fbx/objects.h"

#include "engine/core/text_encoding.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace rigscope::fbx {
namespace {

/// Binary files write "name\0\1Model", and ASCII files "Model::name".
std::string objectName(std::string_view text, bool isBinary) {
    if (isBinary) return std::string(text.substr(0, text.find('\0')));
    if (const std::size_t colons = text.find("::"); colons != std::string_view::npos) text.remove_prefix(colons + 2);
    std::string name;
    for (constexpr std::string_view quote = "&quot;"; !text.empty();
         text.remove_prefix(text.starts_with(quote) ? quote.size() : 1))
        name += text.starts_with(quote) ? '"' : text[0];
    return name;
}

bool hasLinkFromZero(const Record& root) {
    return std::ranges::any_of(root["Connections"].children,
                               [](const Record& link) { return link.text() == "OO" && link.integer(1) == 0; });
}

} // namespace

Properties::Properties(const Record& owner, const Record& defaults)
    : own_(&owner["Properties70"]), defaults_(&defaults["Properties70"]) {}

const Record* Properties::find(std::string_view name) const {
    for (const Record* list : {own_, defaults_})
        if (list)
            for (const Record& property : std::views::reverse(list->children))
                if (property.text() == name && property.values.size() > firstValue) return &property;
    return nullptr;
}

double Properties::number(std::string_view name, double otherwise) const {
    const Record* property = find(name);
    return property ? property->number(firstValue) : otherwise;
}

std::int64_t Properties::integer(std::string_view name, std::int64_t otherwise) const {
    const Record* property = find(name);
    return property ? property->integer(firstValue) : otherwise;
}

glm::dvec3 Properties::vector(std::string_view name, double otherwise) const {
    const Record* property = find(name);
    if (!property) return glm::dvec3(otherwise);
    return {property->number(firstValue), property->number(firstValue + 1), property->number(firstValue + 2)};
}

std::vector<const Object*> Object::parts(std::string_view partKind, std::string_view partSubkind) const {
    std::vector<const Object*> found;
    for (const auto& [object, property] : sources)
        if (property.empty() && object->kind == partKind && (partSubkind.empty() || object->subkind == partSubkind))
            found.push_back(object);
    return found;
}

Document::Document(RecordFile records) : file(std::move(records)) {
    const Record& nothing = file.root[{}];
    std::map<std::string_view, const Record*> templates;
    for (const Record& type : file.root["Definitions"].children) templates[type.text()] = &type["PropertyTemplate"];
    settings = Properties(file.root["GlobalSettings"], nothing);
    readTiming();

    root_.record = &nothing;
    for (const Record& record : file.root["Objects"].children)
        if (const std::string name = objectName(record.text(1), file.isBinary); !isUtf8(name)) rawNames += name + ' ';
    if (!rawNames.empty()) encoding_ = guessEncoding(rawNames);
    for (const Record& record : file.root["Objects"].children) {
        const auto defaults = templates.find(record.name);
        // Without a number it cannot be linked, and a model of number 0 with no parent is the scene itself.
        if (record.values.empty() || record.values[0].kind != Value::Kind::number ||
            (record.integer() == 0 && record.name == "Model" && !hasLinkFromZero(file.root)))
            continue;
        const auto [entry, isNew] = objects_.try_emplace(record.integer());
        entry->second = {&record, record.name, record.text(2), decoded(objectName(record.text(1), file.isBinary)),
                         Properties(record, defaults == templates.end() ? nothing : *defaults->second)};
        if (isNew) ordered_.push_back(&entry->second);
    }

    for (const Record& link : file.root["Connections"].children) {
        const auto source = objects_.find(link.integer(1));
        const auto found = objects_.find(link.integer(2));
        Object* destination = found == objects_.end() ? nullptr : &found->second;
        if (link.integer(2) == 0 && !meansObjectZero(link, true)) destination = &root_;
        if (!link.text().starts_with('O') || source == objects_.end() || !destination) continue;
        const std::string_view property = link.text() == "OP" ? link.text(3) : std::string_view();
        destination->sources.push_back({&source->second, property});
        source->second.destinations.push_back({destination, property});
    }
}

bool Document::meansObjectZero(const Record& link, bool ofDestination) const {
    const auto zero = objects_.find(0);
    if (zero == objects_.end() || link.integer(ofDestination ? 2 : 1) != 0) return false;
    const auto source = objects_.find(link.integer(1));
    // Only models hang from the scene.
    return !ofDestination || link.text() == "OP" || source == objects_.end() || source->second.kind != "Model" ||
           zero->second.kind == "Deformer";
}

std::string Document::decoded(std::string_view text) const {
    return isUtf8(text) ? std::string(text) : decodeText(text, encoding_);
}

void Document::readTiming() {
    // From FBX 2019.5 on, a file may count in longer ticks.
    constexpr int oldTicks = 127;
    const Record& header = file.root["FBXHeaderExtension"];
    const Record& definition = header["OtherFlags"]["TCDefinition"];
    const bool says = header["FBXHeaderVersion"].integer() >= 1004 && !definition.values.empty();
    if (says ? definition.integer() != oldTicks : file.version >= 8000) ticksPerSecond = 141'120'000;

    const double custom = settings.number("CustomFrameRate", 0);
    const std::array<double, 19> ratesOfModes = {30,         120,        100,        60, 50,   48,         30,     30,
                                                 30 / 1.001, 30 / 1.001, 25,         24, 1000, 24 / 1.001, custom, 96,
                                                 72,         60 / 1.001, 120 / 1.001};
    const auto mode = static_cast<std::size_t>(settings.integer("TimeMode", 0));
    if (mode < ratesOfModes.size() && ratesOfModes[mode] >= 1 && ratesOfModes[mode] <= 1000)
        frameRate = ratesOfModes[mode];
}

std::vector<const Object*> Document::all(std::string_view kind) const {
    std::vector<const Object*> found;
    for (const Object* object : ordered_)
        if (object->kind == kind) found.push_back(object);
    return found;
}

} // namespace rigscope::fbx
