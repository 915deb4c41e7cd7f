#include "app/look_request.h"

#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/io/hdr_image.h"

#include <charconv>

namespace rigscope {

Result<std::shared_ptr<const Environment>> requestedEnvironment(const RenderArguments& arguments) {
    if (std::isnan(arguments.look.exposure) || std::abs(arguments.look.exposure) > Look::mostStops)
        return fail("--exposure must be from -{0} to {0} stops", Look::mostStops);
    if (!std::isfinite(arguments.look.rotation)) return fail("--rotation must be a finite number of degrees");
    if (!arguments.environment) return nullptr;
    if (arguments.environment->empty()) return fail("--environment needs a file name");
    return loadHdrImage(utf8Path(*arguments.environment)).map([](const HdrImage& image) {
        return std::make_shared<const Environment>(image);
    });
}

Result<Scene> withRequestedLook(const Scene& scene, const RenderArguments& arguments) {
    const Model& model = *scene.character->model;
    const auto lacks = [&](const char* kind, const std::string& name, const std::vector<std::string>& known) {
        return failIn(model.file, "there is no {} '{}': it has {}", kind, name,
                      known.empty() ? "none" : quotedList(known, known.size()));
    };
    Workspace workspace = scene.workspace;
    workspace.variant = arguments.variant.value_or(workspace.variant);
    if (arguments.variant && model.findVariant(workspace.variant) < 0)
        return lacks("variant", workspace.variant, model.variants);

    std::vector<std::string> names;
    names.reserve(model.avatar.expressions.size());
    for (const Expression& expression : model.avatar.expressions) names.push_back(expression.name);
    for (const std::string& text : arguments.expressions) {
        const std::size_t equals = text.rfind('=');
        const std::string name = text.substr(0, equals);
        const std::string number = equals == std::string::npos ? "1" : text.substr(equals + 1);
        float weight = -1;
        if (std::from_chars(number.data(), number.data() + number.size(), weight).ptr !=
                number.data() + number.size() ||
            std::isnan(weight) || weight < 0 || weight > 1)
            return fail("--expression takes NAME=WEIGHT with a weight from 0 to 1, not '{}'", text);
        if (std::ranges::count(names, name) == 0) return lacks("expression", name, names);
        workspace.expressions[name] = weight;
    }
    return scene.with(workspace);
}

} // namespace rigscope
