#include "engine/core/json.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

#include <algorithm>

namespace rigscope {
namespace {

std::string compact(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void format(const Json& json, std::size_t indent, std::string& out) {
    if (!json.is_structured() || json.empty()) {
        out += compact(json);
    } else if (json.is_array() && std::ranges::all_of(json, &Json::is_number)) {
        for (const char c : compact(json)) out += c == ',' ? std::string_view(", ") : std::string_view(&c, 1);
    } else {
        out += json.is_array() ? '[' : '{';
        for (auto item = json.begin(); item != json.end(); ++item) {
            out += item == json.begin() ? "\n" : ",\n";
            out.append(indent + 2, ' ');
            if (json.is_object()) out += compact(item.key()) + ": ";
            format(*item, indent + 2, out);
        }
        out += '\n' + std::string(indent, ' ') + (json.is_array() ? ']' : '}');
    }
}

} // namespace

std::string formatJson(const Json& json) {
    std::string text;
    format(json, 0, text);
    return text + '\n';
}

Result<Json> readJsonFile(const std::filesystem::path& file) {
    const Result<std::string> bytes = readFile(file);
    if (!bytes) return errorOf(bytes);
    if (bytes->empty()) return failIn(file, "the file is empty");
    bool tooDeep = false;
    const auto limitDepth = [&](int depth, Json::parse_event_t, const Json&) {
        return !(tooDeep |= depth > limits::jsonDepth);
    };
    try {
        Json json = Json::parse(decodeText(*bytes), limitDepth, true, true);
        if (tooDeep) return failIn(file, "its JSON is nested deeper than the limit of {}", limits::jsonDepth);
        if (!json.is_object()) return failIn(file, "it does not hold a JSON object");
        return json;
    } catch (const Json::exception& error) {
        return failIn(file, "it is not valid JSON: {}", describe(error));
    }
}

std::string describe(const Json::exception& error) {
    const std::string text = error.what();
    return text.substr(text.find("] ") + 2, 200);
}

Json toJson(const Findings& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        Json entry = {{"id", finding.id}, {"severity", toString(finding.severity)}, {"file", finding.file.string()}};
        if (!finding.bone.empty()) entry["bone"] = finding.bone;
        if (!finding.clip.empty()) entry["clip"] = finding.clip;
        if (finding.time) entry["time"] = *finding.time;
        if (!finding.suggestions.empty() || finding.id == "missing-bone") entry["suggestions"] = finding.suggestions;
        if (!finding.engine.empty()) entry["engine"] = finding.engine;
        if (finding.distance) entry["distance"] = *finding.distance;
        entry["message"] = finding.message;
        entry["fix"] = finding.fix;
        if (finding.isFixable) entry["fixable"] = true;
        list.push_back(std::move(entry));
    }
    return list;
}

} // namespace rigscope
