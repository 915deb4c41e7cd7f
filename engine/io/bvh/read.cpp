#include "engine/io/bvh/read.h"

#include "engine/core/text.h"
#include "engine/io/bvh/words.h"

namespace rigscope::bvh {
namespace {

/// One number in each row of the motion.
struct Column {
    Property property;
    int axis;
};

struct Joint {
    int node = noNode;
    std::size_t firstColumn = 0;
    std::vector<Column> columns = {};
};

class Reader {
public:
    Reader(std::string_view text, Draft& draft) : words_(text), draft_(draft) {}

    void readHierarchy() {
        words_.accept("hierarchy");
        // The open blocks, each with its place in `joints_`. An end site has -1.
        std::vector<std::pair<int, int>> open;
        while (!open.empty() || draft_.nodes.empty() || !words_.accept("motion")) {
            const auto [node, joint] = open.empty() ? std::pair(noNode, -1) : open.back();
            if (words_.accept("root") || words_.accept("joint")) {
                open.emplace_back(addNode(std::string(words_.restOfName()), node), joints_.size());
                joints_.push_back({open.back().first});
            } else if (open.empty()) {
                words_.refuseNext(draft_.nodes.empty() ? "ROOT" : "ROOT or MOTION");
            } else if (words_.accept("end") || words_.accept("endsite") || words_.accept("end_site")) {
                std::ignore = words_.restOfName();
                open.emplace_back(addNode("EndSite_" + draft_.nodes[node].name, node), -1);
            } else if (words_.accept("offset")) {
                words_.accept(":");
                for (int axis = 0; axis < 3; ++axis)
                    draft_.nodes[node].rest.translation[axis] = static_cast<float>(words_.number());
            } else if (words_.accept("channels")) {
                // Some writers animate their end sites too.
                readChannels(joint < 0 ? joints_.emplace_back(Joint{node}) : joints_[joint]);
            } else if (words_.accept("}")) {
                open.pop_back();
            } else {
                words_.refuseNext("OFFSET, CHANNELS, JOINT, End Site or '}'");
            }
        }
    }

    void readMotion(const std::string& clipName) {
        std::optional<double> declared;
        std::optional<double> frameTime;
        while (!words_.peek().empty() && !words_.isAtNumber()) {
            const bool isCount = words_.accept("frames");
            if (!isCount && !words_.accept("frametime") && !(words_.accept("frame") && words_.accept("time")))
                words_.refuseNext("'Frames:', 'Frame Time:' or a number");
            words_.accept(":");
            (isCount ? declared : frameTime) = words_.number();
        }
        if (!frameTime) refuse("the file is cut short or damaged: it has no 'Frame Time:'");
        readRows(declared);
        const bool isPlausible = *frameTime > 0 && *frameTime < 1e6;
        if (rows_ > 1 && !isPlausible) refuse("its frame time, {}, is not a positive number of seconds", *frameTime);
        if (columnCount_ > 0 && (numbers_.size() % columnCount_ != 0 || declared != static_cast<double>(rows_)))
            warnOfCount(declared);

        DraftClip& clip = draft_.clips.emplace_back(DraftClip{clipName});
        for (const Joint& joint : joints_)
            for (const Property property : {Property::translation, Property::rotation, Property::scale})
                clip.channels.push_back({joint.node, property, curveOf(joint, property, rows_ > 1 ? *frameTime : 0)});
    }

private:
    int addNode(std::string name, int parent) {
        checkRoomForNode(draft_.nodes.size());
        words_.expect("{");
        const auto index = static_cast<int>(draft_.nodes.size());
        draft_.nodes.push_back({.name = std::move(name), .parent = parent, .sourceIndex = index});
        return index;
    }

    void readChannels(Joint& joint) {
        if (!joint.columns.empty()) refuse("line {} gives a joint a second list of channels", words_.line());
        words_.accept(":");
        joint.firstColumn = columnCount_;
        for (const double count = words_.number(); static_cast<double>(joint.columns.size()) < count; ++columnCount_) {
            const std::string name = lowerCase(words_.peek());
            const std::size_t axis = name.empty() ? std::string::npos : std::string_view("xyz").find(name[0]);
            const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
            if (axis == std::string::npos || !(has("pos") || has("trans") || has("rot") || has("scal")))
                words_.refuseNext("a channel such as Xrotation");
            const Property other = has("scal") ? Property::scale : Property::translation;
            joint.columns.push_back({has("rot") ? Property::rotation : other, static_cast<int>(axis)});
            words_.next();
        }
    }

    /// A row is a line. Rows may be wrapped or joined only if their count leaves no doubt where each one starts.
    void readRows(std::optional<double> declared) {
        std::optional<std::pair<std::size_t, std::size_t>> oddLine;
        while (!words_.peek().empty()) {
            const std::size_t line = words_.line();
            const std::size_t before = numbers_.size();
            while (words_.lineGoesOn()) numbers_.push_back(static_cast<float>(words_.number()));
            checkArrayLength(numbers_.size());
            const std::size_t count = numbers_.size() - before;
            const bool isCutOff = count < columnCount_ && words_.peek().empty();
            if (count != columnCount_ && !isCutOff && !oddLine) oddLine = {line, count};
        }
        rows_ = columnCount_ == 0 ? 0 : numbers_.size() / columnCount_;
        if (oddLine && (rows_ * columnCount_ != numbers_.size() || declared != static_cast<double>(rows_)))
            refuse("line {} has {}, but the hierarchy has {}", oddLine->first, counted(oddLine->second, "number"),
                   counted(columnCount_, "channel"));
    }

    void warnOfCount(std::optional<double> declared) {
        const std::string header = declared ? fmt::format("says {:.0f} frames", *declared) : "has no frame count";
        draft_.warnings.push_back(
            {"bvh-frame-count", Severity::warning,
             fmt::format("The header {}, and the file has {}{}. Every whole row plays.", header, counted(rows_, "row"),
                         rows_ * columnCount_ < numbers_.size() ? " and part of another" : ""),
             "Correct 'Frames:', or export the take again if it is cut short."});
    }

    /// Positions replace the offset, axis by axis. Rotations apply in the order listed, the last one first.
    [[nodiscard]] Curve curveOf(const Joint& joint, Property property, double frameTime) const {
        const bool isKeyed = rows_ > 0 && std::ranges::count(joint.columns, property, &Column::property) > 0;
        Curve curve{Interpolation::linear, property == Property::rotation ? 4 : 3};
        glm::vec4 last(0, 0, 0, 1);
        for (std::size_t row = 0; row < (isKeyed ? rows_ : 1); ++row) {
            glm::vec4 value(property == Property::scale ? glm::vec3(1) : draft_.nodes[joint.node].rest.translation, 0);
            glm::quat rotation(1, 0, 0, 0);
            for (std::size_t i = 0; isKeyed && i < joint.columns.size(); ++i) {
                if (joint.columns[i].property != property) continue;
                const float number = numbers_[row * columnCount_ + joint.firstColumn + i];
                value[joint.columns[i].axis] = number;
                if (property == Property::rotation)
                    rotation *= glm::angleAxis(glm::radians(number), glm::mat3(1)[joint.columns[i].axis]);
            }
            if (property == Property::rotation) {
                // The file has angles, so a flip of the sign would not be the artist's doing.
                value = {rotation.x, rotation.y, rotation.z, rotation.w};
                if (glm::dot(value, last) < 0) value = -value;
                if (std::isfinite(value.w)) last = value;
            }
            curve.times.push_back(static_cast<float>(static_cast<double>(row) * frameTime));
            std::copy_n(&value[0], curve.width, back_inserter(curve.values));
        }
        return curve;
    }

    Words words_;
    Draft& draft_;
    std::vector<Joint> joints_;
    std::size_t columnCount_ = 0;
    std::vector<float> numbers_;
    std::size_t rows_ = 0;
};

} // namespace

Draft read(std::string_view bytes, const std::string& clipName) {
    Draft draft{.source = {.format = "BVH", .metresPerUnit = 0, .upAxis = {}}};
    const std::string text = draft.decodeUndeclared(bytes);
    Reader reader(text, draft);
    reader.readHierarchy();
    reader.readMotion(clipName);
    return draft;
}

} // namespace rigscope::bvh
