#include "tests/support/takes.h"

#include "resources/sample/sample.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {

Model mocapTake(float pace) {
    Model model = sample::mannequin();
    const Skeleton& skeleton = model.skeleton;
    const Clip walk = model.clips[must(model.clips.find("Walk"))];
    const glm::quat alongX = glm::angleAxis(glm::half_pi<float>(), glm::vec3(0, 1, 0));
    std::vector<float> times;
    for (int frame = 0; frame <= 180; ++frame) times.push_back(static_cast<float>(frame) / 30);

    std::vector<Channel> channels;
    for (int node = 0; node < skeleton.size(); ++node) {
        std::vector<glm::vec3> places;
        std::vector<glm::quat> rotations;
        const std::string& name = skeleton.node(node).name;
        for (const float time : times) {
            const double walked = std::max(time - takeWalksFrom, 0.0);
            Transform local = must(sampleBone(skeleton, &walk, std::fmod(walked, takeCycle), node));
            if (name == "hips")
                local = {alongX * local.translation + glm::vec3(pace * takeSpeed * walked, 0.2, 2),
                         alongX * local.rotation};
            if (name == "spine")
                local.rotation *= glm::angleAxis(static_cast<float>(0.01 * walked), glm::vec3(1, 0, 0));
            places.push_back(local.translation);
            rotations.push_back(local.rotation);
        }
        if (name == "hips") channels.push_back(moves(node, times, places));
        if (walk.curveOf(node, Property::rotation)) channels.push_back(turns(node, times, rotations));
    }
    model.file = "take.glb";
    model.clips = {};
    model.clips.add(must(Clip::create(skeleton, "Take", channels)));
    return model;
}

} // namespace rigscope::test
