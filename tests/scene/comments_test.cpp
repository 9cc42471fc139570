#include "core/scene/format/scene_text.hpp"
#include "core/text/json_tokens.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {
namespace {

constexpr const char* commented_scene = R"(// The first room.
{
  "format": "pushback-scene",
  "version": 1,
  "name": "http://not/a/comment",
  "settings": {
    "frames": 600, // the default, on purpose
    "rate": 30
  },
  "objects": [ // from north to south
    /* Two
       lines. */
    {"id": "ball", "shape": "sphere", "position": [1, 2 /* high */, 3], "radius": 0.5},
    {"id": "crate", "shape": "box", "size": [1, 2, 3]}, // 箱
    {"id": "post", "shape": "box", "size": [1, 9, 1]}
    // {"id": "old", "shape": "box"}
  ],
  "movers": [
    {"id": "hero", "shape": "sphere", "radius": 1}
  ],
  "expect": [
    {"mover": "hero", "frame": 5, "x": [0, 1]}, // east
    {"mover": "hero", "frame": 9, "z": [0, 2]} // south
  ]
}
// The end.
)";

CommentedText saved_after(const std::function<void(Scene&)>& change) {
    Scene scene = parse_scene(commented_scene);
    change(scene);
    const CommentedText saved = commented_scene_text(scene, commented_scene);
    CHECK(parse_scene(saved.with_strays_at_end()) == scene);
    return saved;
}

/// Puts a numbered comment before every `stride`th piece of the text, and returns how many.
int add_comments(std::string& text, int stride) {
    std::string commented;
    int count = 0;
    std::string_view rest = text;
    for (int piece = 0; !rest.empty(); ++piece) {
        if (piece % stride == 0) {
            const std::string name = "<" + std::to_string(count++) + ">";
            commented += count % 3 == 0 ? "/*" + name + "*/" : "//" + name + "\n";
        }
        commented += take_json_token(rest);
    }
    text = commented;
    return count;
}

} // namespace

TEST_CASE("Saving an unchanged scene leaves each comment where it was", "[comments]") {
    const CommentedText saved = saved_after([](Scene&) {});
    CHECK(saved.text == commented_scene);
    CHECK(saved.strays.empty());
}

TEST_CASE("A comment follows its item through moves, renames and changes", "[comments]") {
    const CommentedText saved = saved_after([](Scene& scene) {
        scene.settings.frames = 90;
        scene.objects[0].position.y = 7;
        scene.objects[1].id = "chest";
        std::swap(scene.objects[0], scene.objects[2]);
        scene.expect[0].note = "changed";
        std::swap(scene.expect[0], scene.expect[1]);
    });
    CHECK(saved.strays.empty());
    for (const char* part : {R"("frames": 90, // the default)", "lines. */\n    {\"id\": \"ball\"",
                             "[1, 7 /* high */, 3]", R"("chest", "shape": "box", "size": [1, 2, 3]}, // 箱)",
                             "[0, 2]}, // south", R"("changed"} // east)"})
        CHECK(test::mentions(saved.text, part));
}

TEST_CASE("A comment on something deleted is not given to its neighbour", "[comments]") {
    const CommentedText saved = saved_after([](Scene& scene) {
        scene.objects.erase(scene.objects.begin(), scene.objects.begin() + 2);
        scene.expect.erase(scene.expect.begin());
    });
    CHECK(saved.strays ==
          std::vector<std::string>{"/* Two\n       lines. */", "/* high */", "// 箱", "// east"});
    CHECK(test::mentions(saved.text, "[0, 2]} // south"));
}

TEST_CASE("A comment anywhere in any scene survives a save, and changes nothing", "[comments]") {
    std::vector<std::filesystem::path> files = test::project_scenes();
    files.push_back(test::source_path("tests/scene/version-1.json"));
    for (const std::filesystem::path& file : files) {
        CAPTURE(file);
        const Scene scene = load_scene(file);
        std::string text = test::file_bytes(file);
        const int count = add_comments(text, 1 + static_cast<int>(text.size() / 1000));
        const std::string saved = commented_scene_text(scene, text).with_strays_at_end();
        CHECK(parse_scene(saved, file) == scene);
        int kept = 0;
        while (test::mentions(saved, "<" + std::to_string(kept) + ">"))
            ++kept;
        CHECK(kept == count);
        CHECK(commented_scene_text(scene, saved).with_strays_at_end() == saved);
    }
}

TEST_CASE("save_scene keeps the comments of the file that it replaces", "[comments]") {
    const test::TempDir folder;
    const std::filesystem::path file = folder.write("a.json", commented_scene);
    Scene scene = load_scene(file);
    save_scene(scene, file);
    CHECK(test::file_bytes(file) == commented_scene);
    scene.objects.erase(scene.objects.begin() + 1);
    save_scene(scene, file);
    CHECK(test::file_bytes(file).ends_with("// The end.\n// 箱\n"));

    save_scene(scene, folder.write("a.json", "{ // broken"));
    CHECK(test::file_bytes(file) == scene_text(scene));
}

} // namespace pushback
