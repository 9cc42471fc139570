#include "core/scene/format/scene_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <limits>

namespace pushback {
namespace {

void check_record_described(const Record& record) {
    for (const Field& field : record.fields) {
        INFO(record.label << "." << field.key);
        CHECK(*field.label != 0);
        CHECK(*field.help != 0);
        // One key may serve two fields only if they never apply together.
        if (const Field* first = record.find(field.key); first != &field)
            CHECK((field.when_offset >= 0 && (first->when_mask & field.when_mask) == 0));
        if (field.record != nullptr) check_record_described(*field.record);
    }
}

} // namespace

TEST_CASE("Load, save and load changes nothing in any of the project's scenes", "[file]") {
    REQUIRE(test::project_scenes().size() >= 37);
    for (const auto& file : test::project_scenes()) {
        INFO(file);
        const Scene scene = load_scene(file);
        const Scene again = parse_scene(scene_text(scene), file);
        CHECK((again == scene));
        CHECK(scene_text(again) == scene_text(scene));
    }
}

TEST_CASE("A stored scene of version 1 keeps its meaning and its bytes", "[file]") {
    const auto file = test::source_path("tests/scene/version-1.json");
    const Scene scene = load_scene(file);
    CHECK(scene_text(scene) == test::file_bytes(file));
    CHECK(scene.settings.rate == 120);
    CHECK(scene.objects.at(4).motion.repeat == Repeat::loop);
    CHECK(scene.movers.at(0).solver.method == Method::iterate);
    CHECK(scene.movers.at(0).position.x == 1000000.1);
    CHECK(scene.expect.at(0).first == 5);
    CHECK(scene.expect.at(0).last == 5);
}

TEST_CASE("Saving puts keys and input in order and leaves defaults out", "[file]") {
    const Scene scene = parse_scene(test::scene_with(R"("settings": {"rate": 60}, "objects": [], // none yet
        "movers": [{"input": [{"jump": 2, "frame": 9}, {"frame": 1, "velocity": [0, 0, 0]}, {"frame": 1, "jump": 1}],
                    "radius": 5e-1, "solver": {"skin": 0.01}, "shape": "sphere", "id": "a", "position": [0, 0, 0]}])"));
    CHECK(scene_text(scene) == R"({
  "format": "pushback-scene",
  "version": 1,
  "movers": [
    {"id": "a", "shape": "sphere", "radius": 0.5, "input": [{"frame": 1, "velocity": [0, 0, 0]}, {"frame": 1, "jump": 1}, {"frame": 9, "jump": 2}]}
  ]
}
)");
}

TEST_CASE("Values at the ends of their ranges are accepted", "[file]") {
    CHECK_NOTHROW(parse_scene(test::scene_with(R"("settings": {"frames": 0, "rate": 10000, "gravity": -3},
        "objects": [{"id": "w", "shape": "wall", "from": [0, 0, 0], "to": [1, 1, 0], "height": 1e-3, "rotation": [0, 720, 0]},
            {"id": "f", "shape": "floor", "points": [[0,0,0], [0,0,1], [0,0,2], [3,1.732,2], [3,1.732,2], [3,1.733,0]]},
            {"id": "far", "shape": "floor", "points": [[1e7,0,1e7], [1e7,0,10000001], [10000001,0.5,10000001], [10000001,0.5,1e7]]}],
        "movers": [{"id": "a", "shape": "capsule", "radius": 0.35, "height": 0.7, "input": [{"frame": 0, "velocity": [1e5, 0, 0]}],
            "solver": {"skin": 0, "step_height": 0, "snap": 0, "max_slope": 90, "max_iterations": 1}}],
        "expect": [{"mover": "a", "frame": 0.0, "x": [-1e300, 1e300], "drift": 0}])")));
}

TEST_CASE("A scene that could not be read back is not saved over one that can", "[file]") {
    const test::TempDir dir;
    const auto file = dir.write("s.json", "old");
    Scene scene;
    add_item(scene, "movers", "hero");
    scene.movers[0].position.y = std::numeric_limits<double>::quiet_NaN();
    CHECK(test::mentions(test::input_error_of([&] { save_scene(scene, file); }),
                         "not saved: movers[0].position"));
    CHECK(test::file_bytes(file) == "old");
}

TEST_CASE("Every field has a label and help, and a key of its own", "[file]") {
    check_record_described(scene_record());
}

TEST_CASE("The stored JSON Schema is that of the fields", "[schema]") {
    INFO("To bring it up to date: build/pushback schema -o docs/scene.schema.json");
    CHECK((scene_schema() == test::file_bytes(test::source_path("docs/scene.schema.json"))));
}

} // namespace pushback
