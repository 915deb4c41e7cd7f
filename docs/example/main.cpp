// Loads a character, merges a clip file, crossfades from one clip into another, and prints where a hand is.

#include "engine/anim/binding.h"
#include "engine/anim/player.h"
#include "engine/io/load.h"

#include <iostream>

int main(int argc, char** argv) try {
    using namespace rigscope;
    if (argc != 6) throw std::invalid_argument("Usage: crossfade CHARACTER CLIP_FILE FROM_CLIP TO_CLIP BONE");

    const auto load = [](const char* file) {
        Result<Model> model = loadModel(file, {.textures = TextureLoad::none, .importer = IMPORTER});
        if (!model) throw std::runtime_error(model.error().message());
        return std::move(*model);
    };
    Model hero = load(argv[1]);
    const Model moves = load(argv[2]);
    mergeClips(hero.clips, hero.skeleton, moves.clips, moves.skeleton);

    Player player;
    if (!player.play(hero.clips, argv[3]) || !player.blendTo(hero.clips, argv[4], 0.4))
        throw std::invalid_argument("There is no such clip");

    Pose pose;
    for (int frame = 1; frame <= 5; ++frame) {
        player.advance(0.1);
        evaluatePose(hero.skeleton, hero.clips, player, pose);
        const std::optional<glm::mat4> hand = modelTransform(hero.skeleton, pose, argv[5]);
        if (!hand) throw std::invalid_argument("There is no such bone");
        const glm::vec3 at = originOf(*hand);
        fmt::print("{:.1f} s: {:.4f} {:.4f} {:.4f}\n", frame * 0.1, at.x, at.y, at.z);
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
