#pragma once

#include "engine/anim/transform_json.h"
#include "engine/core/files.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <stdexcept>

/// Turns plain data into JSON and back, led by a function `fields(archive, value)` for each struct, and by
/// `enumNames(value)` for each enum.
namespace rigscope {

template <typename T>
concept NamedItems = requires {
    typename T::mapped_type;
};

template <typename T>
concept ListedItems = std::ranges::range<T> && !NamedItems<T>;

template <typename T>
concept MaybeAbsent = requires(T value) {
    value.has_value();
};

class ArchiveWriter {
public:
    explicit ArchiveWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Fields that are absent or empty are left out.
    template <typename T>
    ArchiveWriter& operator()(const std::string& key, const T& value) {
        if (Json json = write(value); !json.empty()) object_[key] = std::move(json);
        return *this;
    }

    /// For what most files never change: it would clutter them, and freeze today's default into them.
    template <typename T>
    void unlessUsual(const std::string& key, const T& value, const T& usual = {}) {
        if (value != usual) (*this)(key, value);
    }

    void requiredText(const std::string& key, const std::string& text) { (*this)(key, text); }
    void require(bool /*holds*/, const char* /*otherwise*/) const {}

    template <typename T>
    [[nodiscard]] Json write(const T& value) const {
        if constexpr (std::is_same_v<T, std::filesystem::path>) {
            return value.empty() ? Json() : Json(relativePath(value).generic_string());
        } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
            return value;
        } else if constexpr (std::is_enum_v<T>) {
            return enumNames(value)[static_cast<std::size_t>(value)];
        } else if constexpr (requires { T::length(); }) {
            return writeComponents(value);
        } else if constexpr (MaybeAbsent<T>) {
            return value ? write(*value) : Json();
        } else if constexpr (NamedItems<T>) {
            Json object = Json::object();
            for (const auto& [name, item] : value) object[name] = write(item);
            return object;
        } else if constexpr (ListedItems<T>) {
            Json list = Json::array();
            for (const auto& item : value) list.push_back(write(item));
            return list;
        } else {
            ArchiveWriter members(folder_);
            T copy = value;
            fields(members, copy);
            return members.object_;
        }
    }

private:
    static Json writeComponents(const glm::vec2& v) { return {v.x, v.y}; }
    static Json writeComponents(const glm::vec3& v) { return {v.x, v.y, v.z}; }
    static Json writeComponents(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }

    /// Where the folder is reached through a link, ".." leaves the link's target, so the path has to start there.
    [[nodiscard]] std::filesystem::path relativePath(const std::filesystem::path& file) const {
        const std::filesystem::path absolute = absolutePath(file);
        std::filesystem::path plain = absolute.lexically_proximate(folder_);
        std::error_code error;
        if (!exists(absolute, error) || isSameFile(folder_ / plain, absolute)) return plain;
        return proximate(absolute, folder_, error);
    }

    std::filesystem::path folder_;
    Json object_ = Json::object();
};

/// Throws std::invalid_argument, naming the field, on a value of the wrong kind. Absent fields keep their defaults.
class ArchiveReader {
public:
    ArchiveReader(const Json& json, std::filesystem::path folder, std::string place = {})
        : json_(json), folder_(std::move(folder)), place_(std::move(place)) {}

    template <typename T>
    ArchiveReader& operator()(const std::string& key, T& value) {
        if (const auto found = json_.find(key); found != json_.end() && !found->is_null())
            child(*found, key).read(value);
        return *this;
    }

    template <typename T>
    void unlessUsual(const std::string& key, T& value, const T& /*usual*/ = {}) {
        (*this)(key, value);
    }

    /// It is empty if the field is absent.
    void requiredText(const std::string& key, std::string& text) {
        text.clear();
        (*this)(key, text);
    }

    void require(bool holds, const char* otherwise) const {
        if (!holds) throw std::invalid_argument(place_.empty() ? otherwise : place_ + ": " + otherwise);
    }

    template <typename T>
    void readFields(T& value) {
        require(json_.is_object(), "an object is expected");
        fields(*this, value);
    }

private:
    [[nodiscard]] ArchiveReader child(const Json& json, const std::string& key) const {
        return {json, folder_, place_.empty() ? key : place_ + "/" + key};
    }

    template <typename T>
    T as() {
        T value{};
        read(value);
        return value;
    }

    void read(bool& value) {
        require(json_.is_boolean(), "true or false is expected");
        value = json_;
    }

    void read(int& value) {
        require(json_.is_number_integer() && json_ >= 0 && json_ <= 1'000'000'000,
                "a whole number from 0 up is expected");
        value = json_;
    }

    void read(float& value) {
        require(json_.is_number(), "a number is expected");
        value = json_;
    }

    void read(double& value) { value = as<float>(); }

    void read(std::string& value) {
        require(json_.is_string(), "text is expected");
        value = json_;
    }

    void read(std::filesystem::path& file) {
        auto text = as<std::string>();
        std::ranges::replace(text, '\\', '/');
        if (!text.empty()) file = absolutePath(folder_ / utf8Path(text));
    }

    void read(glm::vec2& v) { readComponents({&v.x, &v.y}); }
    void read(glm::vec3& v) { readComponents({&v.x, &v.y, &v.z}); }

    void read(glm::quat& q) {
        readComponents({&q.x, &q.y, &q.z, &q.w});
        require(glm::length(q) > 0 && std::isfinite(glm::length(q)), "this is not a rotation");
        if (std::abs(glm::length(q) - 1) > 1e-5F) q = glm::normalize(q);
    }

    void readComponents(const std::vector<float*>& components) {
        const auto numbers = as<std::vector<float>>();
        require(numbers.size() == components.size(), "the list has the wrong number of numbers");
        for (std::size_t i = 0; i < numbers.size(); ++i) *components[i] = numbers[i];
    }

    template <typename T>
    void read(T& value) {
        if constexpr (std::is_enum_v<T>) {
            const auto names = enumNames(value);
            const auto found = std::ranges::find(names, as<std::string>());
            require(found != names.end(), "this is none of the known words");
            value = static_cast<T>(found - names.begin());
        } else if constexpr (MaybeAbsent<T>) {
            read(value.emplace());
        } else if constexpr (NamedItems<T>) {
            require(json_.is_object(), "an object is expected");
            for (auto item = json_.begin(); item != json_.end(); ++item)
                child(*item, item.key()).read(value[item.key()]);
        } else if constexpr (ListedItems<T>) {
            require(json_.is_array(), "a list is expected");
            value.clear();
            for (std::size_t i = 0; i < json_.size(); ++i)
                value.insert(value.end(), child(json_[i], std::to_string(i)).template as<typename T::value_type>());
        } else {
            readFields(value);
        }
    }

    const Json& json_;
    std::filesystem::path folder_;
    std::string place_;
};

} // namespace rigscope
