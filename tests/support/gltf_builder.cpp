#include "tests/support/gltf_builder.h"

#include <QJsonDocument>
#include <QtEndian>

namespace rigscope::test {
namespace {

QJsonValue replaced(const QJsonValue& within, QStringList path, const QJsonValue& value) {
    if (path.empty()) return value;
    const QString step = path.takeFirst();
    bool isIndex = false;
    const int index = step.toInt(&isIndex);
    if (!isIndex) {
        QJsonObject object = within.toObject();
        object[step] = replaced(object.value(step), path, value);
        return object;
    }
    QJsonArray array = within.toArray();
    if (index == array.size()) array.append(QJsonValue());
    array[index] = replaced(array.at(index), path, value);
    return array;
}

QJsonValue withBuffer(const QJsonValue& root, const std::string& bytes, const QString& uri) {
    QJsonObject entry{{"byteLength", static_cast<qint64>(bytes.size())}};
    if (!uri.isEmpty()) entry["uri"] = uri;
    return replaced(root, {"buffers", "0"}, entry);
}

} // namespace

GltfBuilder::GltfBuilder() {
    floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3");
    set("asset/version", R"("2.0")")
        .set("scenes", R"([{"nodes": [0]}])")
        .set("nodes", R"([{"name": "Triangle", "mesh": 0}])");
    set("meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}}]}])").set("buffers", "[{}]");
}

GltfBuilder& GltfBuilder::set(const QString& path, const QByteArray& json) {
    const QJsonDocument parsed = QJsonDocument::fromJson("[" + json + "]");
    if (parsed.isNull()) qFatal("Not JSON: %s", json.constData());
    root_ = replaced(root_, path.split('/'), parsed[0]);
    return *this;
}

int GltfBuilder::append(const QString& list, const QByteArray& members) {
    const auto index = static_cast<int>(root_[list].toArray().size());
    set(QString("%1/%2").arg(list).arg(index), "{" + members + "}");
    return index;
}

int GltfBuilder::view(const std::string& bytes, const QByteArray& more) {
    const std::size_t offset = buffer_.size();
    buffer_ += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
    return append("bufferViews",
                  QString(R"("buffer": 0, "byteOffset": %1, "byteLength": %2)").arg(offset).arg(bytes.size()).toUtf8() +
                      (more.isEmpty() ? "" : "," + more));
}

int GltfBuilder::accessor(int viewIndex, int componentType, const char* type, int count, const QByteArray& more) {
    const QString where = viewIndex < 0 ? "" : QString(R"("bufferView": %1,)").arg(viewIndex);
    return append(
        "accessors",
        (where + QString(R"("componentType": %1, "type": "%2", "count": %3)").arg(componentType).arg(type).arg(count))
                .toUtf8() +
            (more.isEmpty() ? "" : "," + more));
}

int GltfBuilder::floats(const std::vector<float>& numbers, const char* type) {
    const std::map<std::string, int> widths = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    return accessor(view(rawBytes(numbers)), 5126, type, static_cast<int>(numbers.size()) / widths.at(type));
}

std::string GltfBuilder::gltf(const QString& bufferUri) const {
    const QString embedded = "data:application/octet-stream;base64," + QByteArray::fromStdString(buffer_).toBase64();
    return QJsonDocument(withBuffer(root_, buffer_, bufferUri.isEmpty() ? embedded : bufferUri).toObject())
        .toJson()
        .toStdString();
}

std::string GltfBuilder::glb() const {
    std::string text =
        QJsonDocument(withBuffer(root_, buffer_, {}).toObject()).toJson(QJsonDocument::Compact).toStdString();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto number = [](std::size_t value) { return rawBytes(std::vector{static_cast<std::uint32_t>(value)}); };
    return "glTF" + number(2) + number(28 + text.size() + buffer_.size()) + number(text.size()) + "JSON" + text +
           number(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
}

QJsonObject jsonOfGlb(const std::string& bytes) {
    return QJsonDocument::fromJson(
               QByteArray::fromStdString(bytes.substr(20, qFromLittleEndian<quint32>(bytes.data() + 12))))
        .object();
}

} // namespace rigscope::test
