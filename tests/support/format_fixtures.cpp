#include "tests/support/format_fixtures.h"

#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

/// Lays tables out after IQM's header of 27 words.
struct IqmLayout {
    std::vector<std::uint32_t> header = std::vector<std::uint32_t>(27);
    std::string body = {};

    std::uint32_t place(const std::string& bytes) {
        body += bytes;
        return static_cast<std::uint32_t>(124 + body.size() - bytes.size());
    }

    void table(std::size_t countWord, std::uint32_t count, const std::string& bytes) {
        header[countWord] = count;
        header[countWord + 1] = place(bytes);
    }
};

} // namespace

std::string colladaSource(const char* id, const char* type, int count, int stride, const char* params,
                          const char* data) {
    return fmt::format(
        "<source id='{0}'><{1}_array id='{0}-a' count='{2}'>{3}</{1}_array><technique_common>"
        "<accessor source='#{0}-a' count='{4}' stride='{5}'>{6}</accessor></technique_common></source>\n",
        id, type, count * stride, data, count, stride, params);
}

std::string colladaArm() {
    const char* number = "<param name='X' type='float'/>";
    const char* matrix = "<param name='TRANSFORM' type='float4x4'/>";
    const char* name = "<param name='JOINT' type='name'/>";
    return "<?xml version='1.0' encoding='utf-8'?>\n<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' "
           "version='1.4.1'>\n"
           "<asset><unit name='centimeter' meter='0.01'/><up_axis>Z_UP</up_axis></asset>\n"
           "<library_geometries><geometry id='shape'><mesh>\n" +
           colladaSource("points", "float", 3, 3,
                         "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>",
                         "100 0 0 200 0 0 100 0 100") +
           "<vertices id='corners'><input semantic='POSITION' source='#points'/></vertices>\n"
           "<triangles count='1'><input semantic='VERTEX' source='#corners' offset='0'/><p>0 1 2</p></triangles>\n"
           "</mesh></geometry></library_geometries>\n<library_controllers><controller id='skin'><skin "
           "source='#shape'>\n" +
           colladaSource("joints", "Name", 3, 1, name, "b c a") +
           colladaSource("binds", "float", 3, 16, matrix,
                         "1 0 0 -100 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 -200 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1 "
                         "0 0 0 0 1") +
           colladaSource("weights", "float", 1, 1, number, "1") +
           "<joints><input semantic='JOINT' source='#joints'/><input semantic='INV_BIND_MATRIX' "
           "source='#binds'/></joints>\n"
           "<vertex_weights count='3'><input semantic='JOINT' source='#joints' offset='0'/>"
           "<input semantic='WEIGHT' source='#weights' offset='1'/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v>"
           "</vertex_weights></skin></controller></library_controllers>\n<library_animations><animation id='bend'>\n" +
           colladaSource("times", "float", 2, 1, number, "0 1") +
           colladaSource("poses", "float", 2, 16, matrix,
                         "1 0 0 100 0 1 0 0 0 0 1 0 0 0 0 1 0 0 -1 100 0 1 0 0 1 0 0 0 0 0 0 1") +
           colladaSource("kinds", "Name", 2, 1, name, "LINEAR LINEAR") +
           "<sampler id='keys'><input semantic='INPUT' source='#times'/><input semantic='OUTPUT' source='#poses'/>"
           "<input semantic='INTERPOLATION' source='#kinds'/></sampler><channel source='#keys' target='n2/m'/>\n"
           "</animation></library_animations>\n<library_visual_scenes><visual_scene id='scene'>\n"
           "<node id='n0' name='elbow'><instance_controller url='#skin'/></node>\n"
           "<node id='n1' sid='a' name='shoulder' type='JOINT'><node id='n2' sid='b' name='elbow' type='JOINT'>\n"
           "<matrix sid='m'>1 0 0 100 0 1 0 0 0 0 1 0 0 0 0 1</matrix>\n"
           "<node sid='c' name='hand' type='JOINT'><translate>100 0 0</translate></node></node></node>\n"
           "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene></COLLADA>\n";
}

std::string bvhArm() {
    return "HIERARCHY\nROOT shoulder\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation "
           "Yrotation\n"
           "JOINT elbow\n{\nOFFSET 1.0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
           "JOINT hand\n{\nOFFSET 1.0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0.5 0 "
           "0\n}\n}\n}\n}\n"
           "MOTION\nFrames: 3\nFrame Time: 0.5\n"
           "0 0 0 0 0 0 0 0 0 0 0 0\n0 0 0 0 0 0 45 0 0 0 0 0\n0 0 0 0 0 0 90 0 0 0 0 0\n";
}

std::string iqmArm(IqmParts parts) {
    using Words = std::vector<std::uint32_t>;
    using Floats = std::vector<float>;
    IqmLayout file;
    const std::string text("\0shoulder\0elbow\0hand\0Sleeve\0sleeve.png\0Bend\0", 44);
    const auto nameAt = [&](const char* name) { return static_cast<std::uint32_t>(text.find(name)); };
    file.table(3, text.size(), text);
    std::string joints;
    std::string poses;
    for (std::uint32_t joint = 0; joint < 3; ++joint) {
        // The elbow's frames hold y and w of its rotation, each as a fraction of 65535.
        const bool turns = joint == 1;
        const Floats rest = {joint == 0 ? 0.F : 1.F, 0, 0, 0, 0, 0, 1, 1, 1, 1};
        Floats offsets = rest;
        offsets[6] = turns ? 0 : 1;
        joints += rawBytes(Words{nameAt(std::array{"shoulder", "elbow", "hand"}[joint]), joint - 1}) + rawBytes(rest);
        poses += rawBytes(Words{joint - 1, turns ? 0x50U : 0}) + rawBytes(offsets) +
                 rawBytes(Floats{0, 0, 0, 0, -1.F / 65535, 0, 1.F / 65535, 0, 0, 0});
    }
    if (parts.joints) file.table(13, 3, joints);
    if (parts.mesh) {
        file.table(5, 1, rawBytes(Words{nameAt("Sleeve"), nameAt("sleeve.png"), 0, 3, 0, 1}));
        const Words arrays = {0, 0, 7, 3, file.place(rawBytes(Floats{1, 0, 0, 2, 0, 0, 1, 0, 1})),
                              4, 0, 1, 4, file.place(rawBytes(Words(3, 1))),
                              5, 0, 1, 4, file.place(rawBytes(Words(3, 255)))};
        file.header[7] = 3;
        file.table(8, 3, rawBytes(arrays));
        file.table(10, 1, rawBytes(Words{0, 2, 1}));
    }
    if (parts.clip) {
        file.table(15, 3, poses);
        file.table(17, 1, rawBytes(Words{nameAt("Bend"), 0, 3}) + rawBytes(Floats{2}) + rawBytes(Words{1}));
        file.header[19] = 3;
        file.table(20, 2, rawBytes<std::uint16_t>({0, 65535, 25079, 60546, 46340, 46340}));
    }
    file.header[0] = 2;
    file.header[1] = file.place({});
    return std::string("INTERQUAKEMODEL\0", 16) + rawBytes(file.header) + file.body;
}

std::vector<std::pair<std::string, std::string>> triangleProps() {
    return {{".obj", "v 0 0 0\nv 1.0 0 0\nv 0 1.0 0\nf 1 2 3\n"},
            {".stl", "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.0 0 0\nvertex 0 1.0 "
                     "0\nendloop\nendfacet\nendsolid t\n"},
            {".stl", std::string(80, ' ') + rawBytes<int>({1}) + rawBytes<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) +
                         std::string(2, '\0')},
            {".ply",
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
             "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1.0 0 0\n0 1.0 0\n3 0 1 2\n"}};
}

std::string redAndBlueTga() {
    return rawBytes<std::uint8_t>({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, 0, 0, 255, 255, 0, 0});
}

Image redAndBlue() {
    return {2, 1, {255, 0, 0, 255, 0, 0, 255, 255}};
}

Result<Model> loadBytes(std::string_view bytes, const std::string& name) {
    const Folder folder;
    return loadModel(folder.write(name, bytes));
}

std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

double cloudGap(const std::vector<glm::vec3>& points, const std::vector<glm::vec3>& expected) {
    if (points.size() != expected.size()) return INFINITY;
    double worst = 0;
    for (const glm::vec3& wanted : expected)
        worst = std::max(worst, gap(wanted, std::ranges::min(points, {}, [&](const glm::vec3& point) {
                                        return gap(point, wanted);
                                    })));
    return worst;
}

} // namespace rigscope::test
