// The lesson on stage files shows what its file really gives.
#include "core/scene/import/mugen/mugen_import.hpp"
#include "pushback/scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace pushback::test {

TEST_CASE("the stage lesson holds the values of yard.def", "[lessons]") {
    const Scene2d lesson = load_scene(source_path("scenes/lessons/27-stage-files.json")).flat;
    Scene2d loaded = usual_fight();
    load_stage(MugenKeys(source_path("scenes/flat/mugen/yard.def")), loaded);
    loaded.fighters[0].input = lesson.fighters[0].input;
    CHECK(loaded == lesson);
}

} // namespace pushback::test
