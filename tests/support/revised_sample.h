#pragma once

#include "resources/sample/sample.h"
#include "tests/support/fixtures.h"

#include <glm/gtc/type_ptr.hpp>

namespace rigscope::test {

/// The mannequin's next export. In Run the left upper arm is rotated by 46 degrees more, and the eyes are 20% wider,
/// which moves their outer corners, at x = 0.049, by 9.8 mm.
inline Model revisedMannequin() {
    Model model = sample::mannequin();
    ClipSet clips;
    for (const Clip& clip : model.clips) {
        std::vector<Channel> channels(clip.channels().begin(), clip.channels().end());
        for (Channel& channel : channels) {
            if (clip.name() != "Run" || channel.property != Property::rotation ||
                model.skeleton.label(channel.node) != "upperarm.l")
                continue;
            std::vector<glm::quat> keys;
            for (std::size_t at = 0; at < channel.curve->values.size(); at += 4) {
                const glm::vec4 key = glm::make_vec4(&channel.curve->values[at]);
                keys.push_back(glm::quat(key.w, key.x, key.y, key.z) * aboutZ(46));
            }
            channel = turns(channel.node, channel.curve->times, keys);
        }
        clips.add(must(clip.withChannels(model.skeleton, channels)));
    }
    model.clips = clips;
    for (glm::vec3& position : model.meshes[1].primitives[0].positions) position.x *= 1.2F;
    return model;
}

} // namespace rigscope::test
