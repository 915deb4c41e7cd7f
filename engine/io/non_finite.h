#pragma once

#include "engine/model/model.h"

/// Replaces NaNs and infinities by harmless numbers, so that one of them does not hide a whole character. Each function
/// returns whether there was one, and then adds a `non-finite-value` to the model's warnings.
namespace rigscope {

/// Gives the number its default.
bool repairNode(Node& node, Model& model);
/// An inverse bind matrix becomes the identity.
bool repairSkin(Skin& skin, Model& model);
/// A vertex moves onto another of its triangle. A weight or a morph offset becomes 0.
bool repairPrimitive(Primitive& primitive, std::string_view meshName, Model& model);
/// Takes the default for the whole colour or factor.
bool repairMaterial(Material& material, Model& model);
/// Drops the key; with none left, the track rests. `model` has its skeleton by now.
bool repairCurve(Curve& curve, int node, Property property, const std::string& clipLabel, Model& model);

} // namespace rigscope
