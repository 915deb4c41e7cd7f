#pragma once

#include "engine/inspect/engines/node_poser.h"

/// Why an engine would not get as far as a picture. Each refusal is an error that names the engine.
namespace rigscope::engines {

/// A finding with the behaviour's id and fix, whose message is what the engine does and then `detail`.
[[nodiscard]] Finding findingOf(const EngineProfile& engine, Behaviour behaviour, const Model& file,
                                std::string_view detail, std::string bone = {});

[[nodiscard]] Findings characterRefusals(const EngineProfile& engine, const Model& character);

/// What stops any clip on a character that the engine has loaded. It may visit every vertex.
[[nodiscard]] Findings skinRefusals(const EngineProfile& engine, const Model& character);

/// For one clip on that character. `ofSkins` are its skinRefusals(), which hold once the clip's file has loaded.
[[nodiscard]] Findings clipRefusals(const EngineProfile& engine, const Model& character, const Delivery& delivery,
                                    const Findings& ofSkins);

/// What does not stop the engine or change the pose, but the game must see to: a decoder, units, a root bone.
[[nodiscard]] Findings loadingNotes(const EngineProfile& engine, const Model& file, bool isCharacter);

} // namespace rigscope::engines
