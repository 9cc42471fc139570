// A record is short, and loses nothing by it.

#include "app/snapshot/record_comparison.hpp"
#include "app/snapshot/scene_notes.hpp"
#include "core/text/strings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>

namespace pushback::test {
namespace {

/// Every frame in full, laid out as in version 2.
std::string record_frame_by_frame(const Scene& scene) {
    std::string text = "pushback-record 2\n";
    Simulation simulation(scene);
    for (FrameTrace trace;; simulation.step(&(trace = {}))) {
        text += fmt::format("frame {}\n{}", simulation.frame().number,
                            record_frame(scene, simulation.frame(), trace));
        if (simulation.finished()) return text + fmt::format("end {}\n", simulation.frame().number);
    }
}

/// The most that the numbers of two texts differ by; infinite if their words do.
double widest_gap(std::string_view a, std::string_view b) {
    double widest = 0;
    while (!a.empty() && !b.empty()) {
        if (a[0] == b[0] && std::string_view(" ,()\n").find(a[0]) != std::string_view::npos) {
            a.remove_prefix(1);
            b.remove_prefix(1);
        } else if (const auto x = take_record_word(a), y = take_record_word(b); x != y) {
            widest =
                std::max(widest, std::abs(parse_number(x).value_or(HUGE_VAL) - parse_number(y).value_or(0)));
        }
    }
    return a == b ? widest : HUGE_VAL;
}

Scene walker_scene() {
    return parse_scene(scene_with(R"("settings": {"frames": 60},
        "objects": [{"id": "ground", "shape": "floor", "points": [[-9, 0, -9], [9, 0, -9], [9, 0, 9], [-9, 0, 9]]},
                    {"id": "wall", "shape": "wall", "from": [2.02, 0, -9], "to": [2.02, 0, 9], "height": 2}],
        "movers": [{"id": "idle", "shape": "sphere", "radius": 0.5, "position": [-5, 0.51, 0]},
                   {"id": "hero", "shape": "sphere", "radius": 0.5, "position": [0, 0.51, 0],
                    "input": [{"frame": 0, "velocity": [3, 0, 0]}]}])"));
}

} // namespace

TEST_CASE("a walk and a jump are each one stretch", "[record]") {
    StretchWriter writer;
    for (int frame = 0; frame <= 30; ++frame) {
        const double height = frame <= 10 ? 0 : (frame - 10) * (30 - frame) / 100.0;
        writer.add(frame, lines_by_subject(fmt::format("hero: at ({}, {}) {}\n", frame / 2.0, height,
                                                       frame < 10 ? "firm" : "air")));
    }
    CHECK(writer.finish() ==
          "hero, frames 0-9\n  at (0 .. 4.5, 0) firm\nhero, frames 10-30\n  at (5 .. 15, 0 .. 1 .. 0) air\n");
}

TEST_CASE("a record gives back every line of every frame, in a fraction of the size", "[record]") {
    std::size_t full_size = 0;
    std::size_t size = 0;
    for (const std::filesystem::path& file : project_scenes()) {
        Scene scene = load_scene(file);
        scene.settings.frames = std::min(scene.settings.frames, 90);
        const std::string full = record_frame_by_frame(scene);
        const std::string text = text_record(scene, "", file);
        full_size += full.size();
        size += text.size();
        const RecordedRun wanted = read_record(full, "full");
        const RecordedRun found = read_record(text, "short");
        CAPTURE(file);
        REQUIRE(found.subjects == wanted.subjects);
        double widest = 0;
        for (const auto& [subject, stretches] : found.tracks) {
            const std::vector<RecordStretch>& frames = wanted.tracks.at(subject);
            std::size_t next = 0;
            for (const RecordStretch& stretch : stretches)
                for (int frame = stretch.first; frame <= stretch.last; ++frame, ++next)
                    widest = std::max(widest, frames.at(next).first == frame
                                                  ? widest_gap(stretch.lines_at(frame), frames[next].lines)
                                                  : HUGE_VAL);
            CHECK(next == frames.size());
        }
        CHECK(widest < 1.1e-5);
        CHECK(scene_changes(found.header.notes, scene, file.parent_path()).value().empty());
    }
    CHECK(size * 5 < full_size);
}

TEST_CASE("a difference says whether the path changed, from when and by how much", "[record]") {
    const Scene scene = walker_scene();
    const std::string baseline = text_record(scene, "");
    Scene changed = scene;
    const auto compare = [&](double tolerance = record_tolerance) {
        return compare_records(changed, baseline, text_record(changed, ""), "f", tolerance);
    };
    // At 0.05 m a frame, it passes the nearer wall's 1.41 m in frame 29.
    changed.objects[1].position.x = -0.1;
    const PathDifference path = compare().value().path.value();
    CHECK(path.actor == "hero");
    CHECK(path.actors == 1);
    CHECK(path.frame == 29);
    CHECK(std::abs(path.distance - 0.1) < 1e-4);
    CHECK(compare(0.09));
    CHECK_FALSE(compare(0.11));

    changed = scene;
    changed.movers[1].solver.max_slope = 40;
    CHECK_FALSE(compare().value().outcome_frame);
    changed.settings.frames = 50;
    CHECK(compare().value().outcome_frame == 51);
    CHECK_FALSE(compare().value().path);
}

TEST_CASE("a damaged record is refused at its line", "[record]") {
    const std::string good = text_record(walker_scene(), "");
    const auto error = [&](const std::string& text) {
        return input_error_of([&] { read_record(text, "f"); });
    };
    for (const char* body :
         {"  at (0, 0, 0)\nend 0", "a, frames 3-1\nend 9", "a, frame 0.5\nend 9", "=======\nend 1"})
        CHECK(mentions(error("pushback-record 3\n" + std::string(body)), "f:2"));
    for (const char* body : {"a, frames 0-3\na, frame 3\nend 9", "a, frames 0-3\nend 2", "end 2\nend 2"})
        CHECK(mentions(error("pushback-record 3\n" + std::string(body)), "f:3"));
    for (std::size_t length = 0; length + 1 < good.size(); ++length)
        CHECK(error(good.substr(0, length)) != "no error");
}

TEST_CASE("each edit of a scene is named, with its values", "[record]") {
    const TempDir folder;
    const auto changes = [&](const Scene& before, const Scene& after) {
        const std::vector<SceneChange> found =
            scene_changes(scene_notes(before, folder.path()), after, folder.path()).value();
        std::string text;
        for (const SceneChange& change : found)
            text += change.text() + "; ";
        return text;
    };
    const Scene scene = walker_scene();
    Scene edited = scene;
    edited.notes = "Not part of the run";
    edited.settings.rate = 30;
    edited.objects.pop_back();
    edited.movers[1].solver.skin = 0.02;
    edited.movers[1].input[0].velocity->x = 4;
    CHECK(changes(scene, edited) == "settings.rate: 60 -> 30; hero.solver.skin: 0.01 -> 0.02; "
                                    "hero.input[0].velocity: [3, 0, 0] -> [4, 0, 0]; wall: removed; ");
    CHECK(changes(edited, scene) == "settings.rate: 30 -> 60; wall: added; hero.solver.skin: 0.02 -> 0.01; "
                                    "hero.input[0].velocity: [4, 0, 0] -> [3, 0, 0]; ");
    edited = scene;
    std::swap(edited.objects[0], edited.objects[1]);
    CHECK(changes(scene, edited) == "ground.order: earlier -> later; ");

    const auto with_model = [&](const char* corner) {
        folder.write("m.obj", fmt::format("v 0 0 0\nv 1 0 0\nv {}\nf 1 2 3\n", corner));
        return load_scene(folder.write(
            "m.json", scene_with(R"("objects": [{"id": "m", "shape": "mesh", "file": "m.obj"}])")));
    };
    CHECK(changes(with_model("0 0 1"), with_model("0 0 2")).starts_with("m.mesh: \"checksum "));
    CHECK_FALSE(scene_changes("  \"hero\": {", scene, ""));
}

} // namespace pushback::test
