#include "core/scene/export/level_export.hpp"
#include "core/scene/import/model.hpp"
#include "core/text/json.hpp"
#include "tests/scene/whole_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/flight_courses.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>

namespace pushback::test {
namespace {

Model exported_and_read(const Scene& scene, const std::string& name) {
    const TempDir dir;
    export_level(scene, dir.path() / name, {}, "-o");
    return read_model(dir.path() / name);
}

/// The greater of how far the triangles stray from the true surface, and how far they fall short of its
/// reach.
double surface_error(const Object& object, const TriangleMesh& mesh, Dice& dice) {
    // The oracle works about the object, where it loses nothing to the distance from the origin.
    Object centred = object;
    centred.position = Vec3(0);
    const bool flight = object.shape.kind == ShapeKind::stairs || object.shape.kind == ShapeKind::ramp;
    std::vector<Blob> blobs;
    for (const Object& part : flight ? loose_parts(centred) : std::vector{centred})
        std::ranges::copy(blobs_of(part.shape, part.pose()), std::back_inserter(blobs));
    double worst = 0;
    for (int i = 0; i < 60; ++i) {
        const Corners& corners = mesh.triangles[dice.below(static_cast<int>(mesh.triangles.size()))];
        const Vec3 weights = dice.between(Vec3(0), Vec3(1));
        Vec3 point(0);
        for (int k = 0; k < 3; ++k)
            point += (mesh.vertices[corners[k]] - object.position) * weights[k] /
                     (weights.x + weights.y + weights.z);
        worst = std::max(worst, std::abs(oracle_distance(speck_at(point), blobs, 1)));
    }
    for (int i = 0; i < 20; ++i) {
        const Vec3 way = glm::normalize(dice.within(1));
        double reach = -1e300;
        double true_reach = -1e300;
        for (const Corners& corners : mesh.triangles)
            for (const std::uint32_t corner : corners)
                reach = std::max(reach, glm::dot(mesh.vertices[corner] - object.position, way));
        for (const Blob& blob : blobs)
            for (const Vec3& point : blob.points)
                true_reach = std::max(true_reach, glm::dot(point, way) + blob.radius);
        worst = std::max(worst, std::abs(reach - true_reach));
    }
    return worst;
}

} // namespace

TEST_CASE("Every shape comes back from a model within 1 mm, however far out", "[export]") {
    const std::string name = GENERATE("a.obj", "a.glb", "a.gltf");
    Dice dice(name.size() + name[2]);
    std::vector<ShapeKind> kinds{ShapeKind::stairs, ShapeKind::ramp};
    kinds.insert(kinds.end(), all_shape_kinds.begin(), all_shape_kinds.end());
    for (const ShapeKind kind : kinds)
        for (const Vec3& away : {Vec3(0), Vec3(1000000.0625, -30000.3, 654321.123)}) {
            INFO(name << ", shape " << static_cast<int>(kind) << " at " << away.x);
            Scene scene;
            Object& object = scene.objects.emplace_back();
            object.id = "壁 \"1\"";
            object.shape = dice.shape(kind);
            // No scene can hold a hull of fewer.
            while (kind == ShapeKind::hull && object.shape.points.size() < 3)
                object.shape.points.push_back(dice.within(1));
            object.position = away + Vec3(0, 1, 1) * dice.within(20);
            object.rotation = dice.within(180);
            const Model model = exported_and_read(scene, name);
            CHECK(model.pieces.at(0).name == object.id);
            CHECK(surface_error(object, model.mesh, dice) < 0.001);
        }
}

TEST_CASE("Shapes that are large for floats or for triangles come back within 1 mm", "[export]") {
    Scene scene;
    Object& object = scene.objects.emplace_back();
    object.id = "a";
    object.shape = GENERATE(Shape::make_box({70000.3, 2, 9000.7}), Shape::make_sphere(6));
    object.rotation = {10, 20, 30};
    Dice dice(1);
    CHECK(surface_error(object, exported_and_read(scene, "a.glb").mesh, dice) < 0.001);
}

TEST_CASE("glTF keeps groups as parents, and holds a repeated shape once", "[export]") {
    Scene scene;
    for (const char* group : {"keep/tower", "keep", "keep/tower"}) {
        Object& object = scene.objects.emplace_back();
        object.id = "box-" + std::to_string(scene.objects.size());
        object.position.x = static_cast<double>(scene.objects.size());
        object.group = group;
    }
    const JsonValue root = parse_json(level_gltf(scene, false), "a.gltf");
    std::string tree;
    const std::function<void(const JsonValue&)> walk = [&](const JsonValue& index) {
        const JsonValue& node = root.find("nodes")->items.at(static_cast<std::size_t>(index.number));
        tree += node.find("name")->text + "(";
        if (const JsonValue* children = node.find("children")) std::ranges::for_each(children->items, walk);
        tree += ")";
    };
    std::ranges::for_each(root.find("scenes")->items.at(0).find("nodes")->items, walk);
    CHECK(tree == "keep(tower(box-1()box-3())box-2())");
    CHECK(root.find("meshes")->items.size() == 1);
}

} // namespace pushback::test
