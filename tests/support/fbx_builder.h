#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <deque>
#include <string>
#include <variant>
#include <vector>

namespace rigscope::test {

struct FbxName {
    std::string kind;
    std::string name;
};

struct FbxBlob {
    std::string bytes;
};

using FbxValue = std::variant<int, std::int64_t, double, std::string, FbxName, FbxBlob, std::vector<int>,
                              std::vector<std::int64_t>, std::vector<float>, std::vector<double>>;

struct FbxRecord {
    std::string name;
    std::vector<FbxValue> values = {};
    std::vector<FbxRecord> children = {};
};

[[nodiscard]] std::string asciiFbx(const std::vector<FbxRecord>& sections);
[[nodiscard]] std::string binaryFbx(const std::vector<FbxRecord>& sections, int version);

struct FbxKey {
    static constexpr int stepped = 0x2;
    static constexpr int linear = 0x4;
    static constexpr int cubic = 0x408;

    double seconds = 0;
    float value = 0;
    int flags = linear;
    float slope = 0; ///< With which a cubic key is left. The next is reached level.
};

/// Writes FBX by hand, with none of the engine's code. Its unit is the centimetre, and it has 30 frames a second.
class FbxBuilder {
public:
    using Id = std::int64_t;

    /// An object, linked to `owner` unless that is negative. 0 is the scene.
    Id add(const std::string& kind, const std::string& name, const std::string& subkind, Id owner,
           std::vector<FbxRecord> children = {});
    void link(Id source, Id destination, const std::string& property = {});

    /// One number makes a property of the type that FBX gives that name; three make a vector.
    void set(Id object, const std::string& property, const std::vector<double>& numbers);
    void setGlobal(const std::string& property, double number);

    Id model(const std::string& name, Id parent, const glm::dvec3& translation = {},
             const std::string& subkind = "LimbNode");

    /// The last corner of each polygon has its bits inverted. Returns the geometry.
    Id mesh(Id owner, const std::vector<double>& points, const std::vector<int>& corners,
            std::vector<FbxRecord> layers = {});

    /// The bone was at `boundAt`, unturned, and the mesh at the origin.
    void cluster(Id skin, Id bone, const glm::dvec3& boundAt, const std::vector<int>& points,
                 const std::vector<double>& weights);

    /// A slider with a shape for each offset, all of which move `points`. Returns the slider.
    Id shapes(Id geometry, const std::string& name, const std::vector<int>& points,
              const std::vector<glm::dvec3>& offsets, const std::vector<double>& fullWeights);

    /// A material with that colour map, embedded if there are `bytes`.
    void texture(Id owner, const std::string& path, const std::string& bytes = {});

    /// Returns its first layer, whose id is one more than its own.
    Id take(const std::string& name, double start, double stop);

    /// Keys one number of a property; the others keep the object's values.
    void animate(Id layer, Id object, const std::string& property, char axis, const std::vector<FbxKey>& keys);

    [[nodiscard]] std::string ascii() const { return asciiFbx(sections(7400)); }
    [[nodiscard]] std::string binary(int version = 7400) const { return binaryFbx(sections(version), version); }

    std::string creator = "Tests";

private:
    [[nodiscard]] std::vector<FbxRecord> sections(int version) const;

    std::deque<FbxRecord> objects_;
    std::vector<FbxRecord> links_;
    std::vector<FbxRecord> settings_;
};

/// armPlan()'s joints and its clip "Bend", with a mesh "Sleeve": the triangle (1,0,0) (2,0,0) (1,1,0) in metres, wholly
/// on the elbow.
struct FbxArm : FbxBuilder {
    explicit FbxArm(bool withMesh = true);

    Id shoulder = model("shoulder", 0);
    Id elbow = model("elbow", shoulder, {100, 0, 0});
    Id hand = model("hand", elbow, {100, 0, 0});
    Id bend = take("Bend", 0, 1);
    Id sleeve = 0;
    Id geometry = 0;
};

} // namespace rigscope::test
