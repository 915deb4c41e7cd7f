#pragma once

#include "engine/crowd/crowd_model.h"

#include <map>

namespace rigscope {

/// A primitive whose influences name slots, and whose material is one of the PartList's.
struct CrowdPart {
    Primitive primitive;
    int firstMorph = 0;
};

/// The parts of a character and its props on one palette, with one list of materials. Private to engine/crowd.
class PartList {
public:
    explicit PartList(const CrowdLook& look);

    PaletteLayout layout;
    std::vector<CrowdPart> parts;
    std::vector<Material> materials;
    std::vector<std::shared_ptr<const Image>> images;

private:
    void addCharacter(const CrowdLook& look);
    void addProp(const CrowdLook::Prop& prop);
    int addSlot(int node, const glm::mat4& offset);
    int materialFor(const Model& model, const Material& material);

    /// `firstSlot` is that of the skin's first joint, or with no influences the one that carries the whole part.
    void addPart(CrowdPart part, int firstSlot);

    Pose rest_;
    std::map<const Material*, int> materialIndices_;
};

} // namespace rigscope
