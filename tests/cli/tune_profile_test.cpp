#include "core/scene/character/profiles.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/profiled_scenes.hpp"

namespace pushback::test {

TEST_CASE("tune finds a profile's value that passes every scene, and saves it when asked", "[tune]") {
    const ProfiledScenes files(20);
    const std::string folder = files.path().string();
    const auto tune = [&](const std::string& axis) {
        return run_pushback({"tune", folder, "-x", axis, "--save"});
    };
    const std::string before = file_bytes(files.profile);
    CHECK(run_pushback({"check", folder}).status == 1);
    CHECK(run_pushback({"tune", folder, "-x", "profile.character.jump_height=1:2:11"}).status == 0);
    CHECK(tune("profile.character.jump_height=1:1.4:5").status == 1);
    CHECK(tune("hero.character.jump_height=1:2:11").status == 2);
    CHECK(tune("profile.position.x=1:2:11").status == 2);
    CHECK(file_bytes(files.profile) == before);

    CHECK(tune("profile.character.jump_height=1:2:11").status == 0);
    CHECK(load_profile(files.profile)->character.jump_height == Approx(1.8).margin(0.101));
    CHECK(run_pushback({"check", folder}).status == 0);
}

TEST_CASE("the manual's platformer fails its trials until it is tuned", "[tune]") {
    const TempDir copy;
    std::filesystem::copy(source_path("docs/examples/platformer"), copy.path(),
                          std::filesystem::copy_options::recursive);
    const std::string folder = copy.path().string();
    CHECK(mentions(run_pushback({"check", folder}).out, "16 of 21 expectations passed"));
    CHECK(run_pushback({"tune", folder, "-x", "profile.character.jump_height=1.5:3:16", "-y",
                        "profile.character.coyote_time=0:0.3:16", "--save"})
              .status == 0);
    CHECK(run_pushback({"check", folder}).status == 0);
}

} // namespace pushback::test
