#include "app/editor/document/scene_files.hpp"
#include "app/features/links/scene_links.hpp"
#include "core/text/base64.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scripted_scenes.hpp"

#include <zlib.h>

namespace pushback::test {
namespace {

std::string sample_link() {
    return std::string(trimmed(file_bytes(source_path("tests/editor/samples/link-1.txt"))));
}

/// As another program might make one.
std::string link_holding(const std::string& json) {
    auto size = compressBound(json.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(json.data()),
             json.size());
    return "v=1&scene=" + base64(packed.substr(0, size));
}

struct LinkedEditor : TestEditor {
    TempDir home;

    void open(const SceneLink& link) {
        open_link(editor, lessons, link, home.path() / "links");
        editor.playback.finish();
    }
};

} // namespace

TEST_CASE("a link of version 1 opens, and the editor's own link holds the same", "[links]") {
    LinkedEditor first;
    first.open(parse_link(sample_link()));
    CHECK(first.scene().name == "Room");
    CHECK(first.editor.playback.frame() == 12);
    CHECK(first.editor.playback.step() == 0);
    CHECK(mentions(first.scene().movers.at(0).solver.script.text.value().str(), "mover:move"));

    LinkedEditor second;
    second.open(parse_link(link_text(link_to_view(first.editor, first.lessons))));
    CHECK(second.scene() == first.scene());
    CHECK(second.editor.playback.frame() == 12);
    CHECK(second.editor.playback.step() == 0);
}

TEST_CASE("a link names a built-in lesson and its page", "[links]") {
    LinkedEditor it;
    it.open(parse_link("v=1&lesson=05-split&page=2"));
    CHECK(reading_lesson(it.editor));
    CHECK(link_text(link_to_view(it.editor, it.lessons)) == "v=1&lesson=05-split&page=2");
    CHECK_THROWS_WITH(it.open({.lesson = "05-spilt"}), Catch::Matchers::Contains("05-split"));
}

TEST_CASE("a link replaces neither unsaved edits nor a file saved since it was last opened", "[links]") {
    LinkedEditor it;
    const SceneLink link = parse_link(sample_link());
    it.open(link);
    const std::filesystem::path file = it.editor.document.path();
    it.open(link);
    CHECK(it.editor.document.path() == file);

    it.editor.edit("Rename", [](Scene& scene) { scene.name = "Mine"; });
    it.open(link);
    CHECK(it.editor.questions.size() == 1);
    CHECK(it.scene().name == "Mine");
    save_scene_as(it.editor, file);
    it.open(link);
    CHECK(it.scene().name == "Room");
    CHECK(load_scene(file).name == "Mine");
}

TEST_CASE("a bad link is refused with its reason", "[links]") {
    const std::string good = sample_link();
    const auto with_file = [](const std::string& name) {
        return link_holding(R"({"scene": "a.json", "files": {"a.json": "", ")" + name + R"(": ""}})");
    };
    const std::vector<std::pair<std::string, const char*>> cases{
        {good.substr(0, good.size() - 3), "cut short"},
        {"v=1&scene=%%", "cut short"},
        {"lesson=05-split", "v=1"},
        {"v=2&lesson=05-split", "newer"},
        {good + "&frame=-1", "whole number"},
        {good + "&step=1e99", "whole number"},
        {good + "&lesson=05-split", "both"},
        {good + "&lang=xx", "en or ja"},
        {good + std::string(longest_link, 'a'), "too long"},
        {link_holding(std::string(5000000, ' ')), "too large"},
        {link_holding("[]"), "no scene"},
        {with_file("../b.lua"), "may not hold"},
        {with_file("/b.lua"), "may not hold"},
        {with_file(R"(..\\b.lua)"), "may not hold"},
        {with_file("b.html"), "may not hold"}};
    for (const auto& [text, reason] : cases) {
        CAPTURE(text.substr(0, 60));
        CHECK_THROWS_WITH(parse_link(text), Catch::Matchers::Contains(reason));
    }
}

TEST_CASE("a link's scene may name no file of the user's, and a refused one leaves nothing", "[links]") {
    LinkedEditor it;
    const std::string own = it.home.write("mine.lua", pushing_script).generic_string();
    for (const std::string& name : {own, std::string("../../mine.lua")}) {
        const std::string scene =
            scripted_room(R"("solver": {"method": "script", "script": ")" + name + "\"}");
        CHECK_THROWS_WITH(it.open({{{"a.json", scene}}, "a.json"}),
                          Catch::Matchers::Contains("not its own file"));
    }
    CHECK_THROWS_AS(it.open({{{"a.json", "{"}}, "a.json"}), InputError);
    CHECK(std::filesystem::is_empty(it.home.path() / "links"));
    CHECK(it.editor.document.path().empty());
}

TEST_CASE("a scene that a link cannot hold says so", "[links]") {
    std::string noise;
    for (std::uint32_t state = 1; noise.size() < 4 * longest_link; state = state * 1664525 + 1013904223)
        noise += std::to_string(state);
    CHECK_THROWS_WITH(link_text({{{"a.json", noise}}, "a.json"}),
                      Catch::Matchers::Contains("too large for a link"));
    CHECK_THROWS_WITH(link_text({{{"a.json", ""}, {"b.png", ""}}, "a.json"}),
                      Catch::Matchers::Contains("b.png"));
}

} // namespace pushback::test
