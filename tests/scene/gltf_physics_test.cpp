#include "core/scene/import/import.hpp"
#include "tests/scene/gltf_sample.hpp"
#include "tests/support/catch.hpp"

namespace pushback::test {
namespace {

/// The square is for show, and its child has the shape.
struct PhysicsSample : GltfSample {
    explicit PhysicsSample(const char* shape) {
        set("/nodes", R"([{"name": "Statue", "mesh": 0, "translation": [1, 2, 3], "children": [1]},
            {"name": "Plinth", "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}])");
        set("/extensions/OMI_physics_shape/shapes/0", shape);
        set("/extensionsRequired", R"(["OMI_physics_body", "OMI_physics_shape"])");
    }
    Imported imported(const ImportOptions& options = {}) { return read_import(save(), path(), options); }
    Object object() { return imported().scene.objects.at(0); }
};

void check_extent(const Object& object, ShapeKind kind, const Vec3& low, const Vec3& high) {
    CHECK(object.shape.kind == kind);
    const Aabb box = bounds(object.shape, {Vec3(0), object.pose().rotation});
    CHECK(glm::distance(box.min, low) < 1e-6);
    CHECK(glm::distance(box.max, high) < 1e-6);
}

} // namespace

TEST_CASE("OMI primitives stay primitives, in each spelling", "[import][omi]") {
    const std::pair<const char*, Shape> cases[] = {
        {R"({"type": "box"})", Shape::make_box(Vec3(1))},
        {R"({"type": "box", "box": {"size": [1, 2, 3]}})", Shape::make_box({1, 2, 3})},
        {R"({"type": "box", "size": [1, 2, 3]})", Shape::make_box({1, 2, 3})},
        {R"({"type": "sphere", "sphere": {"radius": 2}})", Shape::make_sphere(2)},
        {R"({"type": "capsule", "capsule": {}})", Shape::make_capsule(0.5, 2)},
        {R"({"type": "capsule", "capsule": {"height": 3, "radiusTop": 1, "radiusBottom": 1}})",
         Shape::make_capsule(1, 5)},
        {R"({"type": "capsule", "capsule": {"height": 3, "radius": 1}})", Shape::make_capsule(1, 3)},
        {R"({"type": "capsule", "height": 3})", Shape::make_capsule(0.5, 3)}};
    for (const auto& [text, shape] : cases) {
        INFO(text);
        const Imported made = PhysicsSample(text).imported();
        REQUIRE(made.scene.objects.size() == 1);
        const Object& object = made.scene.objects[0];
        CHECK((object.shape == shape && object.position == Vec3(1, 2, 3)));
        CHECK(object.id == "Plinth");
        CHECK(made.left_out.at(0).name == "Statue");
    }
}

TEST_CASE("Other OMI shapes become hulls and meshes, and all follow their nodes", "[import][omi]") {
    check_extent(PhysicsSample(R"({"type": "cylinder", "cylinder": {"radiusTop": 2}})").object(),
                 ShapeKind::hull, {-2, -1, -2}, {2, 1, 2});
    check_extent(PhysicsSample(R"({"type": "capsule", "capsule": {"radiusTop": 1}})").object(),
                 ShapeKind::hull, {-1, -1, -1}, {1, 1.5, 1});
    for (const char* text :
         {R"({"type": "convex", "convex": {"mesh": 0}})", R"({"type": "hull", "mesh": 0})"})
        check_extent(PhysicsSample(text).object(), ShapeKind::hull, {-1, 0, -1}, {1, 0, 1});

    PhysicsSample file(R"({"type": "box", "box": {"size": [1, 2, 3]}})");
    file.set("/nodes/0/scale", "[-2, 1, 1]");
    file.set("/nodes/0/rotation", "[0, 0.70710678, 0, 0.70710678]");
    check_extent(file.object(), ShapeKind::box, {-1.5, -1, -1}, {1.5, 1, 1});
    check_extent(file.imported({.scale = 2, .up = UpAxis::x}).scene.objects[0], ShapeKind::box, {-2, -3, -2},
                 {2, 3, 2});
    file.set("/extensions/OMI_physics_shape/shapes/0", R"({"type": "sphere"})");
    check_extent(file.object(), ShapeKind::hull, {-0.5, -0.5, -1}, {0.5, 0.5, 1});
    file.set("/extensions/OMI_physics_shape/shapes/0", R"({"type": "trimesh", "trimesh": {"mesh": 0}})");
    const Scene scene = file.imported().scene;
    check_extent(scene.objects[0], ShapeKind::mesh, {-1, 0, -2}, {1, 0, 2});
    CHECK((parse_scene(scene_text(scene), file.path() / "a.json") == scene));
}

TEST_CASE("OMI triggers are left out and listed", "[import][omi]") {
    PhysicsSample file(R"({"type": "box"})");
    file.set("/extensions/OMI_collider/colliders",
             R"([{"type": "box", "isTrigger": true}, {"type": "sphere"}])");
    file.set("/scenes/0/nodes", "[0, 1, 3, 4, 5]");
    file.set("/nodes", R"([
        {"name": "Now", "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}}}},
        {"name": "Older", "children": [2], "extensions": {"OMI_physics_body": {"type": "trigger"}}},
        {"name": "CollisionShape3D", "extensions": {"OMI_physics_shape": {"shape": 0}}},
        {"name": "Oldest", "extensions": {"OMI_collider": {"collider": 0}}},
        {"name": "Ball", "extensions": {"OMI_collider": {"collider": 1}, "OMI_physics_body": {"type": "rigid"}}},
        {"name": "Block", "extensions": {"OMI_physics_shape": {"shape": 0}}}])");
    const Imported made = file.imported();
    REQUIRE(made.scene.objects.size() == 2);
    CHECK(made.scene.objects[0].id + made.scene.objects[1].id == "BallBlock");
    const OmittedKind triggers = by_reason(made.left_out).at(0);
    CHECK(triggers.reason == "a trigger");
    CHECK(triggers.names == "Now, Older, Oldest");
    CHECK(mentions(made.warnings.at(0), R"(stand still here: "Ball")"));
}

TEST_CASE("A mesh that its name marks collides beside OMI colliders", "[import][omi]") {
    PhysicsSample file(R"({"type": "box"})");
    file.json["nodes"][0]["name"] = "Statue-col";
    const Imported made = file.imported();
    CHECK(made.scene.objects.size() == 2);
    CHECK(made.left_out.empty());
    CHECK((parse_scene(scene_text(made.scene), file.path() / "a.json") == made.scene));
}

TEST_CASE("A bad OMI shape is refused, but not where only the faces are asked for", "[import][omi]") {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"type": "cone"})", R"("cone" is not a type of physics shape)"},
        {R"({"type": "sphere", "sphere": {"radius": -1}})", R"("radius" should be a length)"},
        {R"({"type": "box", "box": {"size": [1, 2]}})", "should have 3 numbers"},
        {R"({"type": "sphere", "sphere": {"radius": 0}})", "nothing in it is solid"},
        {R"({"type": "trimesh"})", R"("mesh")"}};
    for (const auto& [text, complaint] : cases) {
        PhysicsSample file(text);
        CHECK(mentions(input_error_of([&] { file.imported(); }), complaint));
        CHECK(file.read().mesh.triangles.size() == 2);
        CHECK(file.imported({.ignore_names = true}).scene.objects.at(0).id == "level");
    }
}

} // namespace pushback::test
