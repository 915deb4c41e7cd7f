#include "resources/sample/clips.h"

#include "resources/sample/posture.h"

#include <glm/gtc/constants.hpp>

namespace rigscope::sample {
namespace {

constexpr std::array bothSides = {Side::left, Side::right};

float wave(float phase) {
    return std::sin(glm::two_pi<float>() * phase);
}

/// Rises from 0 to 1 between `a` and `b`, and falls back between `c` and `d`.
float pulse(float phase, float a, float b, float c, float d) {
    return glm::smoothstep(a, b, phase) - glm::smoothstep(c, d, phase);
}

void stand(Posture& body, const glm::vec3& hipsOffset, const glm::vec3& hipsAngles) {
    body.hips(hipsOffset + glm::vec3(0, -0.012F, 0), hipsAngles);
    for (const Side side : bothSides) {
        body.foot(side, {0.035F, 0, 0});
        body.arm(side, 11, 0, 14);
    }
}

void idle(Posture& body, float phase) {
    const float breath = wave(2 * phase);
    stand(body, {0.016F * wave(phase), 0.004F * breath - 0.003F, 0}, {0, 3 * wave(phase + 0.1F), 1.5F * wave(phase)});
    body.turn("spine", {1 - breath, 0, -1.5F * wave(phase)});
    body.turn("chest", {-1.5F * breath, -2 * wave(phase), -wave(phase)});
    body.turn("head", {2 + breath, 12 * wave(phase - 0.1F), 0});
    for (const Side side : bothSides)
        body.arm(side, 11 + 1.5F * breath, 2 * wave(2 * phase - 0.15F), 16 + 3 * wave(2 * phase - 0.2F));
    body.blink(pulse(phase, 0.6F, 0.625F, 0.635F, 0.67F));
}

struct Gait {
    float stance; ///< The share of the cycle that a foot spends on the ground.
    float front;
    float back;
    float lift;
    float heel;
};

void step(Posture& body, Side side, float phase, const Gait& gait) {
    phase = glm::fract(phase);
    const float stride = gait.front - gait.back;
    if (phase < gait.stance) {
        const float along = phase / gait.stance;
        body.foot(side, {-0.01F, 0, gait.front - stride * along}, gait.heel * glm::smoothstep(0.5F, 1.F, along));
        return;
    }
    // The foot leaves and meets the ground at the ground's own speed, as a planted foot must.
    const float t = (phase - gait.stance) / (1 - gait.stance);
    const float carry = stride * (1 - gait.stance) / gait.stance * t * (1 - t) * (1 - 2 * t);
    const float height = gait.lift * std::sin(glm::pi<float>() * std::pow(t, 0.75F));
    const float pitch = gait.heel * (pulse(t, -1, 0, 0.2F, 0.8F) + 0.5F * pulse(t, 0, 0.2F, 0.2F, 0.6F)) -
                        12 * pulse(t, 0.6F, 0.8F, 0.8F, 1);
    body.foot(side,
              {-0.01F, height + 0.03F * pulse(t, 0.6F, 0.8F, 0.8F, 1),
               gait.back + stride * glm::smoothstep(0.F, 1.F, t) - 0.6F * carry},
              pitch);
}

void walk(Posture& body, float phase) {
    const float twist = wave(phase + 0.25F);
    body.hips({0.018F * wave(phase - 0.03F), -0.032F - 0.019F * wave(2 * phase + 0.2F), 0},
              {2, -6 * twist, 2.5F * wave(phase)});
    body.turn("spine", {1, 5 * twist, -2 * wave(phase)});
    body.turn("chest", {0, 7 * twist, -wave(phase)});
    body.turn("head", {-1 + wave(2 * phase), -5 * twist, 0});
    for (const Side side : bothSides) {
        const float own = phase + (side == Side::left ? 0 : 0.5F);
        step(body, side, own, {0.6F, 0.27F, -0.42F, 0.06F, 38});
        body.arm(side, 10, -22 * wave(own + 0.22F), 24 - 12 * wave(own + 0.15F));
    }
}

void run(Posture& body, float phase) {
    const float twist = wave(phase + 0.33F);
    body.hips({0.008F * wave(phase), -0.05F - 0.035F * wave(2 * phase - 0.05F), 0.03F},
              {9, -9 * twist, 2 * wave(phase)});
    body.turn("spine", {4, 9 * twist, -2 * wave(phase)});
    body.turn("chest", {2, 12 * twist, 0});
    body.turn("head", {-10 + 2 * wave(2 * phase), -11 * twist, 0});
    for (const Side side : bothSides) {
        const float own = phase + (side == Side::left ? 0 : 0.5F);
        step(body, side, own, {0.32F, 0.26F, -0.42F, 0.27F, 48});
        body.arm(side, 14, -8 - 42 * wave(own + 0.33F), 88 - 16 * wave(own + 0.3F), -8);
    }
}

void jump(Posture& body, float phase) {
    body.turn("chest", glm::vec3(0)); // Keyed, so that it cannot stay as the clip before left it.
    const float flight = std::clamp((phase - 0.32F) / 0.36F, 0.F, 1.F);
    const float arc = 4 * flight * (1 - flight);
    const float crouch = pulse(phase, 0.02F, 0.2F, 0.22F, 0.34F) + pulse(phase, 0.66F, 0.76F, 0.78F, 0.98F);
    const float reach = pulse(phase, 0.22F, 0.42F, 0.5F, 0.85F);
    body.hips({0, 0.42F * arc - 0.24F * crouch - 0.012F, -0.09F * crouch}, {24 * crouch, 0, 0});
    body.turn("spine", {10 * crouch - 5 * arc, 0, 0});
    body.turn("head", {-18 * crouch - 8 * arc, 0, 0});
    for (const Side side : bothSides) {
        body.foot(side, {0.035F, (0.42F + 0.16F * arc) * arc, -0.08F * arc},
                  40 * pulse(phase, 0.28F, 0.38F, 0.58F, 0.72F));
        body.arm(side, 11 + 14 * arc, 140 * reach - 45 * pulse(phase, 0.02F, 0.2F, 0.2F, 0.3F),
                 14 + 22 * crouch + 14 * reach);
    }
}

void waveHand(Posture& body, float phase) {
    const float raised = pulse(phase, 0, 0.2F, 0.8F, 1);
    stand(body, {0.03F * raised, -0.004F * raised, 0}, {0, 0, 2 * raised});
    body.turn("spine", {0, 0, -3 * raised});
    body.turn("chest", {0, 0, -4 * raised});
    body.turn("head", {-3 * raised, -6 * raised, 8 * raised});
    body.arm(Side::right, 11 + 88 * raised, 0, 14 + raised * (58 + 26 * wave(5 * phase)), 82 * raised);
}

void kick(Posture& body, float phase) {
    const float ready = pulse(phase, 0, 0.25F, 0.7F, 1);
    const float strike = pulse(phase, 0.3F, 0.45F, 0.52F, 0.72F);
    stand(body, {0.1F * ready, -0.03F * ready, 0}, {-16 * strike, 10 * strike, 0});
    body.turn("chest", {8 * strike, -16 * strike, 0});
    body.turn("head", {8 * strike, 0, 0});
    const float knee = pulse(phase, 0.12F, 0.35F, 0.65F, 0.9F);
    body.foot(Side::right, {0.035F - 0.08F * knee, 0.36F * knee + 0.56F * strike, 0.14F * knee + 0.62F * strike},
              35 * knee - 95 * strike);
    body.arm(Side::left, 11 + 14 * ready, 40 * ready, 14 + 85 * ready);
    body.arm(Side::right, 11 + 20 * ready, -40 * strike, 14 + 40 * ready);
}

void point(Posture& body, float phase) {
    const float raised = pulse(phase, 0.02F, 0.25F, 0.75F, 0.98F);
    stand(body, {0, 0, 0.02F * raised}, {0, 8 * raised, 0});
    body.turn("chest", {0, 14 * raised, 0});
    body.turn("head", {-4 * raised, -4 * raised, 0});
    body.arm(Side::left, 11 + 8 * raised, 100 * raised, 14 - 10 * raised + 55 * raised * (1 - raised));
}

} // namespace

ClipSet everydayClips(const Rig& rig) {
    ClipSet clips;
    clips.add(Posture::bake(rig, "Idle", 120, idle));
    clips.add(Posture::bake(rig, "Walk", 32, walk));
    clips.add(Posture::bake(rig, "Run", 22, run));
    clips.add(Posture::bake(rig, "Jump", 48, jump));
    clips.add(Posture::bake(rig, "Wave", 75, waveHand));
    return clips;
}

ClipSet oneSidedClips(const Rig& rig) {
    ClipSet clips;
    clips.add(Posture::bake(rig, "Kick", 54, kick));
    clips.add(Posture::bake(rig, "Point", 60, point));
    return clips;
}

} // namespace rigscope::sample
