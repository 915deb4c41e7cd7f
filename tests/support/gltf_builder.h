#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <string>
#include <vector>

namespace rigscope::test {

/// Writes glTF by hand, with none of the engine's code, so that the reader is tested against the specification.
class GltfBuilder {
public:
    /// One triangle, (0,0,0) (1,0,0) (0,1,0), in accessor 0 of mesh 0 on node 0, "Triangle".
    GltfBuilder();

    /// Sets the value at a path such as "nodes/0/translation" from JSON text. The index after the last appends.
    GltfBuilder& set(const QString& path, const QByteArray& json);

    /// `more` holds further members as JSON text.
    int view(const std::string& bytes, const QByteArray& more = {});
    int accessor(int viewIndex, int componentType, const char* type, int count, const QByteArray& more = {});
    int floats(const std::vector<float>& numbers, const char* type);

    /// With the buffer embedded, or at `bufferUri`.
    [[nodiscard]] std::string gltf(const QString& bufferUri = {}) const;
    [[nodiscard]] std::string glb() const;
    [[nodiscard]] const std::string& buffer() const { return buffer_; }

private:
    int append(const QString& list, const QByteArray& members);

    QJsonValue root_ = QJsonObject();
    std::string buffer_;
};

template <typename Number>
std::string rawBytes(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// The JSON chunk of a GLB.
[[nodiscard]] QJsonObject jsonOfGlb(const std::string& bytes);

} // namespace rigscope::test
