#include "engine/edit/recipe.h"
#include "engine/inspect/check.h"
#include "engine/inspect/engine_limits.h"
#include "engine/io/encode_glb.h"
#include "engine/io/rewrite_glb.h"
#include "engine/model/hierarchy.h"
#include "engine/model/skinning.h"
#include "engine/rig/conventions.h"
#include "tests/support/faulty_rig.h"
#include "tests/support/fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

Model faultyModel(unsigned seed, const std::set<Fault>& faults) {
    return must(decodeGlb(faultyRig(seed, faults), "faulty.glb"));
}

Model writtenAndRead(const Model& model) {
    return must(decodeGlb(must(rewriteGlb(model, {{model.clips.begin(), model.clips.end()}})).bytes, "written.glb"));
}

/// The furthest that a vertex of either model, times `scale` for the first, is from all of the other's in the first
/// clip.
double restGap(const Model& a, const Model& b, float scale = 1) {
    double furthest = 0;
    for (const double time : {0.0, 0.31, 0.77, 1.0}) {
        std::array clouds = {verticesOf(a, a.clips.at(0), time), verticesOf(b, b.clips.at(0), time)};
        for (glm::vec3& point : clouds[0]) point *= scale;
        for (const int side : {0, 1})
            for (const glm::vec3& point : clouds.at(side)) {
                double nearest = 1e9;
                for (const glm::vec3& other : clouds.at(1 - side)) nearest = std::min(nearest, gap(point, other));
                furthest = std::max(furthest, nearest);
            }
    }
    return furthest;
}

/// The biped with a strip of 40 quads along its left arm, wholly on the upper arm.
Model sleevedBiped() {
    const RigPlan plan = bipedPlan();
    Model model = plan.build();
    Primitive strip{.influencesPerVertex = 4};
    for (std::uint32_t vertex = 0; vertex < 82; ++vertex) {
        const std::uint32_t column = vertex / 2;
        strip.positions.emplace_back(0.25F + 0.0125F * static_cast<float>(column), vertex % 2 == 0 ? 1.5F : 1.55F,
                                     0.1F);
        strip.influences.insert(strip.influences.end(),
                                {{static_cast<std::uint32_t>(plan["upperarm.l"] - 1), 1}, {}, {}, {}});
        if (vertex >= 2) strip.indices.insert(strip.indices.end(), {vertex - 2, vertex - 1, vertex});
    }
    model.meshes[0].primitives.push_back(strip);
    return model;
}

std::span<Influence> sleeveWeights(Model& model, std::size_t vertex) {
    return std::span(model.meshes[0].primitives[1].influences).subspan(4 * vertex, 4);
}

class ModelEditsTest : public QObject {
    Q_OBJECT

private slots:
    static void editsThatKeepTheLookMoveNoVertexInAnyOrderOnAnyRig() {
        for (unsigned seed = 0; seed < 120; ++seed) {
            std::mt19937 random(seed);
            std::set<Fault> faults;
            while (faults.size() < 1 + seed % 6) faults.insert(static_cast<Fault>(random() % characterFaults));
            ModelRecipe recipe = {Repack(),          ApplyTransforms(), NormalizeWeights(), LiftSkinnedMeshes(),
                                  SkinRigidMeshes(), MergeSkins(),      AddJoints(),        AddRoot(),
                                  AddArmature(),     RestToBind(),      OrderJoints(),      UniqueNames(),
                                  KeyAllBones(),     SplitPrimitives{9}};
            std::ranges::shuffle(recipe, random);
            recipe.resize(seed % 2 == 0 ? recipe.size() : 2);
            const auto model = std::make_shared<const Model>(faultyModel(seed, faults));
            const DerivedModel edited = applyRecipe(recipe, model);
            QVERIFY2(edited.skipped.empty(), qPrintable(QString::number(seed)));
            for (const Model& result : {*edited.model, writtenAndRead(*edited.model)})
                QVERIFY2(restGap(*model, result) < 2e-4,
                         qPrintable(QString("seed %1: %2").arg(seed).arg(restGap(*model, result))));
        }
    }

    static void scalingLeavesNoScaleOnANode() {
        const Model model =
            faultyModel(3, {Fault::armatureMoved, Fault::propOnJoint, Fault::cubicKeys, Fault::morphTarget});
        const Model scaled = writtenAndRead(must(applyEdit(Rescale{0.25F}, model)));
        QVERIFY(restGap(model, scaled, 0.25F) < 1e-5);
        for (const Node& node : scaled.skeleton.nodes()) QCOMPARE(node.rest.scale, glm::vec3(1));
        QVERIFY(scaled.skeleton.node(must(scaled.skeleton.find("Armature"))).rest == Transform());
        CHECK_CONTAINS(failure(applyEdit(Rescale{0}, model)), "above 0");
    }

    static void aStretchedBoneHandsItsScaleToALeaf() {
        const RigPlan plan = bipedPlan();
        Model model = sleevedBiped();
        const Curve stretch{Interpolation::linear, 3, {0, 1}, {1, 1, 1, 1.5F, 0.8F, 0.8F}};
        model.clips = {};
        model.clips.add(must(Clip::create(model.skeleton, "Stretch",
                                          {{plan["upperarm.l"], Property::scale, std::make_shared<Curve>(stretch)}})));
        const Model isolated = writtenAndRead(must(applyEdit(IsolateScales(), model)));
        QVERIFY(restGap(model, isolated) < 1e-5);
        Pose pose;
        evaluatePose(isolated.skeleton, isolated.clips.at(0), 1, pose);
        for (const Node& node : isolated.skeleton.nodes())
            if (node.parent != noNode) QCOMPARE(pose.local.transforms[node.parent].scale, glm::vec3(1));
        QVERIFY(gap(must(localTransform(isolated.skeleton, pose, "upperarm.l_scale")).scale, {1.5F, 0.8F, 0.8F}) <
                1e-5);
    }

    static void aMirroringScaleIsBakedAndTheFacesStayOutside() {
        RigPlan plan = bipedPlan();
        plan.node("Armature").rest.scale = {-2, 2, 2};
        Model model = plan.build();
        model.instances.push_back({plan["head"], 0});
        const Model baked = must(applyEdit(ApplyTransforms(), model));
        QVERIFY(restGap(model, baked) < 1e-5);
        QVERIFY(withId(checkModel(baked), "negative-scale").empty() &&
                withId(checkModel(model), "armature-scale").size() == 1);
        QCOMPARE(baked.meshOf(baked.instances[1]).primitives[0].indices[1], 2U);
    }

    static void restAndBindBecomeOneEitherWay() {
        const Model model = faultyModel(5, {Fault::restIsNotBind});
        for (const bool rebinds : {false, true}) {
            const Model matched = must(applyEdit(RestToBind{rebinds}, model));
            for (const glm::mat4& entry : restPose(matched.skeleton).palette) CHECK_NEAR(entry, glm::mat4(1));
            QCOMPARE(gap(verticesOf(model)[6], verticesOf(matched)[6]) < 1e-5, rebinds);
        }
    }

    static void aRigGetsOneSkinWithOneRootAndWholeChains() {
        const auto model = std::make_shared<const Model>(
            faultyModel(7, {Fault::twoRoots, Fault::rootWithoutParent, Fault::plainNodeInChain, Fault::secondSkin,
                            Fault::childBeforeParent}));
        const Skeleton skeleton = writtenAndRead(*applyRecipe({MergeSkins(), AddRoot()}, model).model).skeleton;
        QCOMPARE(skeleton.skins().size(), 1U);
        const std::vector<int>& joints = skeleton.skins()[0].joints;
        QCOMPARE(skeleton.path(joints[0]), "Armature_2/root");
        for (auto joint = joints.begin() + 1; joint != joints.end(); ++joint)
            QVERIFY(std::find(joints.begin(), joint, skeleton.node(*joint).parent) != joint);
    }

    static void cuttingInfluencesBeatsDroppingTheWeakest() {
        const Model model = faultyModel(11, {Fault::eightWeights});
        const Model cut = must(applyEdit(LimitInfluences{4}, model));
        const Primitive& body = cut.meshOf(cut.instances[0]).primitives[0];
        QCOMPARE(body.influencesPerVertex, 4);
        CHECK_NEAR(weightSum(body.influencesOf(5)), 1);
        QVERIFY(restGap(model, cut) < 0.5 * restGap(model, withInfluenceLimit(model, 4)));
    }

    static void unweightedVerticesAreParkedOrFilled() {
        const Model painted = sleevedBiped();
        Model model = painted;
        for (std::size_t vertex = 30; vertex < 50; ++vertex) sleeveWeights(model, vertex)[0] = {};
        const Model parked = must(applyEdit(NormalizeWeights(), model));
        QVERIFY(restGap(model, parked) < 1e-6 && restGap(painted, parked) > 0.1);
        QCOMPARE(withId(checkModel(parked), "unweighted-vertex").at(0).vertices.at(0).vertices.size(), 20U);
        for (const Model* faulty : {&std::as_const(model), &parked}) {
            const Model filled = must(applyEdit(FillWeights(), *faulty));
            QVERIFY(restGap(painted, filled) < 1e-6 && withId(checkModel(filled), "unweighted-vertex").empty());
        }
    }

    static void strayWeightsAreFoundAndCleared() {
        const Model painted = sleevedBiped();
        QVERIFY(withId(checkModel(painted), "stray-weight").empty());
        Model model = painted;
        const auto foot = static_cast<std::uint32_t>(bipedPlan()["foot.r"] - 1);
        sleeveWeights(model, 60)[0] = {foot, 1};
        sleeveWeights(model, 61)[1] = {foot, 0.3F};
        const Finding stray = withId(checkModel(model), "stray-weight").at(0);
        QVERIFY(stray.bone == "foot.r" && stray.vertices.at(0).vertices == (std::vector<std::uint32_t>{60, 61}));
        QVERIFY(restGap(painted, must(applyEdit(ClearStrayWeights(), model))) < 1e-6);
    }

    static void onlyBonesThatMoveNothingAreRemoved() {
        RigPlan plan = bipedPlan();
        for (const auto& [name, parent] :
             {std::pair("head_end", "head"), {"IK_foot.l", "hips"}, {"grip.r", "hand.r"}, {"pole.r", "hips"}}) {
            plan.nodes.push_back({name, plan[parent]});
            plan.joints.push_back(plan[name]);
        }
        plan.swapJoints("head_end", "spine");
        Model built = plan.build();
        for (Influence& influence : built.meshes[0].primitives[0].influences)
            if (plan.joints[influence.joint] >= plan["head_end"]) influence.joint = 0;
        const Model model = must(decodeGlb(must(encodeGlb(built)), "rig.glb"));
        const Model lean = writtenAndRead(must(applyEdit(RemoveBones{.keep = {"pole.r"}}, model)));
        QVERIFY(!lean.skeleton.find("head_end") && !lean.skeleton.find("IK_foot.l") && lean.skeleton.find("grip.r") &&
                lean.skeleton.find("pole.r"));
        QVERIFY(restGap(model, lean) < 1e-6);
        CHECK_CONTAINS(failure(applyEdit(RemoveBones(), plan.build())), "no such bones");
    }

    static void jointsOverALimitGiveTheirWeightsToTheirParents() {
        const Model arm = armPlan().build();
        CHECK_CONTAINS(failure(applyEdit(LimitJoints{2}, arm)), "3 of its 3 joints are needed");
        const Model limited = must(applyEdit(LimitJoints{2, true}, arm));
        QCOMPARE(limited.skeleton.skins()[0].joints, (std::vector{0, 1}));
        CHECK_NEAR(verticesOf(limited, limited.clips.at(0), 1)[6], glm::vec3(1, 1, 0));
    }

    static void namesBecomeUniqueAsAnEngineWouldSpellThem() {
        const RigPlan plan{{{"arm.l"}, {"arml", 0}, {"", 1}, {"äääää1", 2}, {"äääää2", 3}, {"arm.l", 4}},
                           {0, 1, 2, 3, 4}};
        QCOMPARE(must(applyEdit(UniqueNames{true, 9}, plan.build())).skeleton.path(5),
                 "arm.l/arml_2/joint_0/äääää1/äää_2/arm.l_3");
    }

    static void aSplitCarriesTheAttributesThatNoModelHolds() {
        GltfBuilder gltf;
        gltf.set("meshes/0/primitives/0",
                 fmt::format(R"({{"attributes": {{"POSITION": {}, "_HEAT": {}}}, "extras": {{"tag": 7}}}})",
                             gltf.floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1}, "VEC3"),
                             gltf.floats({10, 11, 12, 13, 14, 15}, "SCALAR"))
                     .c_str());
        const std::string bytes =
            must(rewriteGlb(must(applyEdit(SplitPrimitives{3}, must(decodeGlb(gltf.glb(), "a.glb")))), {})).bytes;
        QCOMPARE(must(decodeGlb(bytes, "b.glb")).meshes[0].primitives.size(), 2U);
        QCOMPARE(QByteArray::fromStdString(bytes).count(R"("extras":{"tag":7})"), 2);
        QVERIFY(bytes.find(rawBytes(std::vector<float>{13, 14, 15})) != std::string::npos);
    }

    static void rolesHaveTheirConventionsNames() {
        for (const auto& [role, mixamo, unreal, godot] :
             {std::tuple(Role::hips, "mixamorig:Hips", "pelvis", "Hips"),
              {Role::rightLowerArm, "mixamorig:RightForeArm", "lowerarm_r", "RightLowerArm"},
              {Role::leftToes, "mixamorig:LeftToeBase", "ball_l", "LeftToes"},
              {Role::rightLittleIntermediate, "mixamorig:RightHandPinky2", "pinky_02_r", "RightLittleIntermediate"},
              {Role::jaw, "", "", "Jaw"}}) {
            QCOMPARE(conventionalName(role, BoneConvention::mixamo), mixamo);
            QCOMPARE(conventionalName(role, BoneConvention::unreal), unreal);
            QCOMPARE(conventionalName(role, BoneConvention::godot), godot);
        }
    }
};

const Suite modelEditsSuite = suiteOf<ModelEditsTest>("model_edits");

} // namespace
} // namespace rigscope::test

#include "model_edits_test.moc"
