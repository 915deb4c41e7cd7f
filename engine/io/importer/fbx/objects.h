#pragma once

#include "engine/io/importer/fbx/records.h"

#include <glm/glm.hpp>

#include <map>

namespace rigscope::fbx {

/// The named settings of a record, over the defaults that the file gives for its kind.
class Properties {
public:
    Properties() = default;
    Properties(const Record& owner, const Record& defaults);

    /// Null if neither has it. A property's values start at `firstValue`.
    [[nodiscard]] const Record* find(std::string_view name) const;
    static constexpr std::size_t firstValue = 4;

    [[nodiscard]] double number(std::string_view name, double otherwise) const;
    [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise) const;
    [[nodiscard]] glm::dvec3 vector(std::string_view name, double otherwise) const;

private:
    const Record* own_ = nullptr;
    const Record* defaults_ = nullptr;
};

struct Object;

struct Link {
    const Object* object = nullptr;
    std::string_view property = {}; ///< Of the destination; empty if the link is to the object itself.
};

struct Object {
    const Record* record = nullptr;
    std::string_view kind = {};    ///< Such as "Model" or "Deformer".
    std::string_view subkind = {}; ///< Such as "LimbNode" or "Skin".
    std::string name = {};
    Properties properties = {};
    std::vector<Link> sources = {}; ///< What is connected to it, in the file's order.
    std::vector<Link> destinations = {};

    [[nodiscard]] const Record& operator[](std::string_view child) const { return (*record)[child]; }

    /// The sources of that kind, and subkind if one is given, that are linked to the object itself.
    [[nodiscard]] std::vector<const Object*> parts(std::string_view partKind, std::string_view partSubkind = {}) const;
};

/// A file's objects and the links between them.
class Document {
public:
    explicit Document(RecordFile records);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Object& sceneRoot() const { return root_; }
    /// Whether the link is from or to an object that the file numbers 0, which is otherwise the scene.
    [[nodiscard]] bool meansObjectZero(const Record& link, bool ofDestination) const;
    /// Text of a binary file as UTF-8.
    [[nodiscard]] std::string decoded(std::string_view text) const;

    /// In the file's order.
    [[nodiscard]] std::vector<const Object*> all(std::string_view kind) const;

    const RecordFile file;
    Properties settings;
    double ticksPerSecond = 46'186'158'000;
    double frameRate = 30;
    std::string rawNames; ///< Those of a binary file that are not UTF-8, to tell their encoding by.

private:
    void readTiming();

    Object root_;
    std::string encoding_ = "UTF-8";
    std::map<std::int64_t, Object> objects_;
    std::vector<const Object*> ordered_;
};

} // namespace rigscope::fbx
