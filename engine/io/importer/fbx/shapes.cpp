#include "engine/io/importer/fbx/shapes.h"

#include "engine/io/importer/fbx/animated_value.h"
#include "engine/io/importer/fbx/bake.h"
#include "engine/io/refusal.h"

#include <algorithm>

namespace rigscope::fbx {
namespace {

ShapeChannel readShapeChannel(const Object& slider) {
    ShapeChannel channel{&slider};
    const std::vector<const Object*> shapes = slider.parts("Geometry", "Shape");
    std::vector weights = slider["FullWeights"].array<double>();
    if (shapes.size() == 1 && weights.size() > 1) {
        if (std::ranges::any_of(weights, [](double weight) { return weight != 100; })) channel.mask = weights;
        weights.clear();
    }
    for (std::size_t i = 0; i < shapes.size(); ++i)
        channel.shapes.push_back({shapes[i], i < weights.size() && std::isnormal(weights[i]) ? weights[i] : 100});
    std::ranges::stable_sort(channel.shapes, {}, &ShapeChannel::Shape::fullAt);
    return channel;
}

/// The slider moves from shape to shape, with the plain mesh at 0, and past the outermost it goes straight on.
void spreadOverShapes(const ShapeChannel& channel, double slider, std::span<float> weights) {
    std::vector<std::pair<double, float*>> stops;
    stops.reserve(channel.shapes.size() + 1);
    for (std::size_t i = 0; i < channel.shapes.size(); ++i) stops.emplace_back(channel.shapes[i].fullAt, &weights[i]);
    float ofPlainMesh = 0;
    stops.emplace(std::ranges::find_if(stops, [](const auto& stop) { return stop.first > 0; }), 0, &ofPlainMesh);
    std::size_t upper = 1;
    while (upper + 1 < stops.size() && stops[upper].first < slider) ++upper;
    const double gap = stops[upper].first - stops[upper - 1].first;
    const auto share = static_cast<float>(gap > 0 ? (slider - stops[upper - 1].first) / gap : 1);
    std::ranges::fill(weights, 0.F);
    *stops[upper].second = share;
    *stops[upper - 1].second = 1 - share;
}

} // namespace

std::vector<ShapeChannel> shapeChannelsOf(const Object& model) {
    std::vector<ShapeChannel> channels;
    for (const Object* geometry : model.parts("Geometry", "Mesh"))
        for (const Object* deformer : geometry->parts("Deformer", "BlendShape"))
            for (const Object* slider : deformer->parts("Deformer", "BlendShapeChannel"))
                if (ShapeChannel channel = readShapeChannel(*slider); !channel.shapes.empty())
                    channels.push_back(std::move(channel));
    return channels;
}

std::vector<MorphSlot> morphSlotsOf(std::span<const ShapeChannel> channels) {
    std::vector<MorphSlot> slots;
    for (const ShapeChannel& channel : channels) {
        std::vector<float> weights(channel.shapes.size());
        const Object& slider = *channel.slider;
        spreadOverShapes(channel, slider.properties.number("DeformPercent", slider["DeformPercent"].number()), weights);
        // Maya puts the deformer's name first: "blendShape1.smile".
        std::string name = slider.name;
        for (const Link& owner : slider.destinations)
            if (name.starts_with(owner.object->name + ".")) name.erase(0, owner.object->name.size() + 1);
        for (std::size_t i = 0; i < weights.size(); ++i)
            slots.push_back(
                {i + 1 == weights.size() ? name : fmt::format("{} {:g}%", name, channel.shapes[i].fullAt), weights[i]});
    }
    return slots;
}

Curve bakeMorphWeights(std::span<const ShapeChannel> channels, const Take& take) {
    std::vector<AnimatedValue> sliders;
    KeyTimes times;
    int width = 0;
    for (const ShapeChannel& channel : channels) {
        sliders.emplace_back(take, *channel.slider, "DeformPercent", (*channel.slider)["DeformPercent"].number());
        times.add(sliders.back().keyTimes());
        width += static_cast<int>(channel.shapes.size());
    }
    if (std::ranges::none_of(sliders, &AnimatedValue::isKeyed)) return {};
    return bakeNumbers(take, times, width, [&](double time, std::span<float> weights) {
        for (std::size_t i = 0; i < channels.size(); ++i) {
            spreadOverShapes(channels[i], sliders[i].at(time).x, weights.first(channels[i].shapes.size()));
            weights = weights.subspan(channels[i].shapes.size());
        }
    });
}

MorphTarget readShape(const ShapeChannel& channel, const Object& shape, std::size_t pointCount) {
    const std::vector points = shape["Indexes"].array<std::int64_t>();
    const auto spread = [&](const std::vector<double>& numbers) {
        std::vector<glm::vec3> offsets;
        if (std::ranges::all_of(numbers, [](double number) { return number == 0; })) return offsets;
        if (numbers.size() < 3 * points.size()) refuse("the shape '{}' has fewer offsets than vertices", shape.name);
        offsets.resize(pointCount, glm::vec3(0));
        for (std::size_t i = 0; i < points.size(); ++i)
            if (points[i] >= 0 && points[i] < std::ssize(offsets))
                offsets[points[i]] = glm::dvec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]) *
                                     (i < channel.mask.size() ? channel.mask[i] / 100 : 1);
        return offsets;
    };
    return {spread(shape["Vertices"].array<double>()), spread(shape["Normals"].array<double>())};
}

} // namespace rigscope::fbx
