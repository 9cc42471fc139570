// Damaged copies of sound files: each must be read, or be refused with an InputError that names it.
// PUSHBACK_MUTATIONS multiplies the number of tries.
#include "core/scene/import/import.hpp"
#include "core/text/json.hpp"
#include "pushback/simulation.hpp"
#include "tests/scene/model_samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <cmath>
#include <cstdlib>

namespace pushback {
namespace {

int mutation_count(int usual) {
    const char* factor = std::getenv("PUSHBACK_MUTATIONS");
    return usual * (factor != nullptr ? std::atoi(factor) : 1);
}

std::string with_damaged_bytes(std::string bytes, test::Dice& dice) {
    const auto place = [&] {
        return static_cast<std::size_t>(dice.below(static_cast<int>(bytes.size()) + 1));
    };
    for (int edits = 1 + dice.below(3); edits > 0; --edits) {
        const std::size_t at = place();
        switch (dice.below(5)) {
        case 0:
            bytes.erase(at, dice.below(20));
            break;
        case 1:
            bytes.insert(at, bytes.substr(place(), dice.below(60)));
            break;
        case 2:
            bytes.insert(at,
                         dice.one_of({"-", "0", "9999999999", "e30", "\"", "[", "}", ",", "\n", "\\", "/*"}));
            break;
        default:
            bytes.replace(at, 1, 1, static_cast<char>(dice.below(256)));
        }
    }
    return bytes;
}

void collect_json_values(JsonValue& value, std::vector<JsonValue*>& all) {
    for (JsonValue& item : value.items) {
        all.push_back(&item);
        collect_json_values(item, all);
    }
}

/// Still JSON, so that the damage reaches the checks and the simulation.
std::string with_damaged_value(JsonValue root, test::Dice& dice) {
    std::vector<JsonValue*> all;
    collect_json_values(root, all);
    const auto any = [&] { return all[dice.below(static_cast<int>(all.size()))]; };
    JsonValue& target = *any();
    if (target.type == JsonType::number && dice.chance(0.8)) {
        target.number = dice.one_of(
            {0.0, -1.0, 1.0, 1e-9, 1e-300, 0.5, 90.0, 255.0, 1e4, 1e6, -1e9, 1e12, 3e9, -target.number});
    } else if (!target.items.empty() && dice.chance(0.6)) {
        target.items.erase(target.items.begin() + dice.below(static_cast<int>(target.items.size())));
    } else {
        JsonValue other = *any();
        if (dice.chance(0.8)) other.key = target.key;
        target = std::move(other);
    }
    return json_text(root);
}

void check_accepted_scene(const Scene& scene, const std::filesystem::path& file) {
    REQUIRE((parse_scene(scene_text(scene), file) == scene));
    Simulation simulation(scene);
    simulation.run_to(3);
    for (const MoverFrame& mover : simulation.frame().movers)
        REQUIRE(std::isfinite(glm::length(mover.state.position)));
}

} // namespace

TEST_CASE("A damaged scene is refused, or else runs and saves", "[mutation]") {
    std::vector<std::filesystem::path> files = test::project_scenes();
    files.insert(files.end(), files.size() / 8, test::source_path("tests/scene/version-1.json"));
    int accepted = 0;
    for (int seed = 0; seed < mutation_count(1500); ++seed) {
        test::Dice dice(seed);
        const auto& file = files[dice.below(static_cast<int>(files.size()))];
        const std::string sound = test::file_bytes(file);
        const std::string text = dice.chance(0.25) ? with_damaged_bytes(sound, dice)
                                                   : with_damaged_value(parse_json(sound, ""), dice);
        INFO("seed " << seed << ": " << text);
        std::optional<Scene> scene;
        const std::string error = test::input_error_of([&] { scene = parse_scene(text, file); });
        if (scene)
            check_accepted_scene(*scene, file);
        else
            REQUIRE(error.starts_with(file.string() + ":"));
        accepted += scene ? 1 : 0;
    }
    CHECK(accepted > 200);
}

TEST_CASE("A damaged model is refused, or else gives a scene that runs and saves", "[mutation]") {
    const test::TempDir dir;
    dir.write("square.bin", test::square_buffer());
    const std::tuple<const char*, std::string, int> samples[] = {
        {"a.obj", test::room_obj(), 400},
        {"a.map", test::map_entity("worldspawn", test::map_floor()) + test::map_start("0 0 24"), 400},
        {"a.gltf", test::square_gltf("square.bin"), 30},
        {"a.glb", test::square_glb(), 30},
        {"b.glb", test::file_bytes(test::source_path("tests/scene/models/packed.glb")), 60},
        {"a.fbx", test::quad_fbx(), 30},
        {"b.fbx", test::quad_binary_fbx(), 30}};
    for (const auto& [name, sound, tries] : samples) {
        for (int seed = 0; seed < mutation_count(tries); ++seed) {
            INFO(name << ", seed " << seed);
            test::Dice dice(seed);
            const auto file = dir.write(name, with_damaged_bytes(sound, dice));
            const ImportOptions options{.hulls = dice.chance(0.3) && level_reader(file)->of_models,
                                        .embed = true};
            std::optional<Scene> scene;
            const std::string error =
                test::input_error_of([&] { scene = import_scene(file, dir.path(), options); });
            if (scene)
                check_accepted_scene(*scene, dir.path() / "a.json");
            else
                REQUIRE(error.starts_with(file.string() + ":"));
        }
    }
}

} // namespace pushback
