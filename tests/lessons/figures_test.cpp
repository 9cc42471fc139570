// The numbers that figures print, against working that shares no code with the library's.
#include "app/features/lessons/lesson_library.hpp"
#include "app/features/lessons/lesson_stage.hpp"
#include "core/text/strings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace pushback::test {
namespace {

constexpr int figure_trials = 60;

/// A shipped page's scene, to be changed and then worked.
struct Worked {
    Scene scene;
    Page page;
    Figure figure;

    Worked(const std::string& lesson, std::size_t number) {
        const LessonStage stage(std::ranges::find(lesson_library(), lesson, &LibraryEntry::name)->scene,
                                number - 1);
        scene = stage.scene(0);
        page = stage.page();
    }
    Object& object(const std::string& id) { return *std::ranges::find(scene.objects, id, &Object::id); }
    void work() { figure = build_figure(page, PictureMaker(scene).input(page.shot)); }

    std::vector<Phrase> lines(std::string_view start) const {
        std::vector<Phrase> found = figure.sums;
        std::erase_if(found, [&](const Phrase& line) { return !line.pattern.starts_with(start); });
        return found;
    }
    bool says(std::string_view start) const { return !lines(start).empty(); }
    /// The first line that starts so must end with these values.
    void check(std::string_view start, const std::vector<double>& wanted) const {
        check(lines(start).at(0), wanted);
    }
    void check_vector(std::string_view start, const Vec3& v) const { check(start, {v.x, v.y, v.z}); }
    static void check(const Phrase& line, const std::vector<double>& wanted) {
        INFO(line.text());
        std::vector<double> printed;
        for (std::string value : line.values) {
            std::erase_if(value, [](char c) { return c == '(' || c == ')'; });
            for (const std::string_view part : split_text(value, ','))
                if (const auto number = parse_number(part)) printed.push_back(*number);
        }
        REQUIRE(printed.size() >= wanted.size());
        for (std::size_t i = 0; i < wanted.size(); ++i)
            CHECK(printed[printed.size() - wanted.size() + i] == Approx(wanted[i]).margin(6e-4).epsilon(0));
    }
};

/// Where a convex function is least, by narrowing in on it.
template <typename Cost>
double least_between(double low, double high, const Cost& cost) {
    for (int i = 0; i < 60; ++i) {
        const double third = (high - low) / 3;
        if (cost(low + third) < cost(high - third))
            high -= third;
        else
            low += third;
    }
    return low;
}

void scatter(Dice& dice, Item& item, double reach) {
    item.position = dice.within(reach);
    item.rotation = dice.within(180);
}

/// From 0 to 1 along a capsule's core.
Vec3 along_core(const Item& capsule, double t) {
    return capsule.pose().to_world({0, (t - 0.5) * (capsule.shape.height - 2 * capsule.shape.radius), 0});
}

double nearest_share(const Item& capsule, const Vec3& point, double low = 0, double high = 1) {
    return least_between(low, high, [&](double t) { return glm::distance(along_core(capsule, t), point); });
}

} // namespace

TEST_CASE("the sums of point to point and point to segment agree with a search", "[figures]") {
    Dice dice(1);
    Worked points("02-distances", 1);
    Worked w("02-distances", 2);
    for (int i = 0; i < figure_trials; ++i) {
        scatter(dice, points.object("a"), 3);
        points.work();
        const double apart = glm::distance(points.object("a").position, Vec3(1.5, 1, 0));
        points.check("|QP|²", {apart * apart});
        points.check("gap", {apart, 0.5, 1, apart - 1.5});

        scatter(dice, w.object("c"), 3);
        scatter(dice, w.object("rod"), 1);
        w.work();
        const Vec3 point = w.object("c").position;
        const double t = nearest_share(w.object("rod"), point, -9, 9);
        const Vec3 nearest = along_core(w.object("rod"), nearest_share(w.object("rod"), point));
        w.check("t = ", {9 * t, 9, t});
        CHECK(w.says("t is past") == (t < 0 || t > 1));
        w.check_vector("Q = ", nearest);
        w.check_vector("normal", glm::normalize(point - nearest));
        w.check("gap", {glm::distance(point, nearest), 0.5, 0.5, glm::distance(point, nearest) - 1});
    }
}

TEST_CASE("the sums of segment to segment agree with a search", "[figures]") {
    Dice dice(2);
    Worked w("02-distances", 4);
    Object& a = w.object("upper");
    Object& b = w.object("lower");
    for (int i = 0; i < figure_trials; ++i) {
        scatter(dice, a, 2);
        scatter(dice, b, 2);
        if (i % 6 == 0) b.rotation = a.rotation;
        w.work();
        const auto apart = [&](double s, double reach) {
            return glm::distance(along_core(a, s),
                                 along_core(b, nearest_share(b, along_core(a, s), -reach, 1 + reach)));
        };
        const double distance = apart(least_between(0, 1, [&](double s) { return apart(s, 0); }), 0);
        w.check("gap", {distance, 0.25, 0.25, distance - 0.5});
        CHECK(w.says("They are parallel") == (i % 6 == 0));
        if (i % 6 != 0) w.check("s = ", {least_between(-99, 99, [&](double s) { return apart(s, 99); })});
    }
}

TEST_CASE("the sums of a plane and a triangle agree with how the scene was made", "[figures]") {
    Dice dice(3);
    Worked w("02-distances", 6);
    Worked ray("02-distances", 7);
    for (int i = 0; i < figure_trials; ++i) {
        scatter(dice, w.object("pole"), 2);
        w.object("plane").rotation = dice.within(40);
        w.work();
        const auto height = [&](double t) {
            return w.object("plane").pose().to_local(along_core(w.object("pole"), t)).y;
        };
        Worked::check(w.lines("O{0}").at(0), {height(0)});
        Worked::check(w.lines("O{0}").at(1), {height(1)});
        w.check("gap", {std::abs(height(least_between(0, 1, [&](double t) { return std::abs(height(t)); }))) -
                        0.25});

        const Vec3 made = dice.between(Vec3(-0.2), Vec3(1.1)); // u, v and t
        const Vec3 move = dice.between({-1, -3, -1}, {1, -1, 1});
        Probe& probe = ray.scene.hazard.probes.back();
        probe.from = Vec3(118 + 4 * made.x, 0, 2 - 4 * made.y) - move * made.z;
        probe.to = probe.from + move;
        ray.work();
        ray.check("It meets", {made.z});
        ray.check("u = ", {made.x, made.y, made.x + made.y});
        CHECK(ray.says("t, u, v") ==
              (std::min({made.x, made.y, made.z}) >= 0 && std::max(made.x + made.y, made.z) <= 1));
    }
}

TEST_CASE("the sums of boxes agree with their corners", "[figures]") {
    Dice dice(4);
    Worked w("03-shapes", 2);
    Worked frame("03-shapes", 3);
    Object& a = w.object("parcel");
    const Object& b = w.object("block");
    for (int i = 0; i < figure_trials; ++i) {
        a.position = b.position + dice.within(1.6);
        a.rotation.z = i % 2 == 0 ? 0 : dice.between(5, 85);
        w.work();
        const auto overlap = [&](const Vec3& axis) {
            std::array<std::vector<double>, 2> shadows;
            for (int corner = 0; corner < 16; ++corner) {
                const Object& box = corner < 8 ? a : b;
                const Vec3 local = box_corner({box.shape.size / -2.0, box.shape.size / 2.0}, corner % 8);
                shadows.at(corner / 8).push_back(glm::dot(box.pose().to_world(local), axis));
            }
            return std::min(std::ranges::max(shadows[0]) - std::ranges::min(shadows[1]),
                            std::ranges::max(shadows[1]) - std::ranges::min(shadows[0]));
        };
        std::vector<Vec3> axes{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
        if (i % 2 != 0) axes.insert(axes.end(), {a.pose().rotation * axes[0], a.pose().rotation * axes[1]});
        REQUIRE(w.lines("{0}:").size() == axes.size());
        for (std::size_t k = 0; k < axes.size(); ++k)
            Worked::check(w.lines("{0}:")[k], {overlap(axes[k])});
        const double least = overlap(std::ranges::min(axes, {}, overlap));
        CHECK(w.says("No overlap") == (least < 0));
        if (least > 0) w.check("The least", {least});

        Object& crate = frame.object("crate");
        scatter(dice, crate, 2);
        const Vec3 local = dice.within(1.5);
        frame.object("ball").position = crate.pose().to_world(local);
        frame.work();
        const Vec3 half(1, 0.5, 0.5);
        const Vec3 out = glm::abs(local) - half;
        frame.check_vector("In:", local);
        frame.check_vector("Back:",
                           crate.pose().to_world(glm::sign(local) * glm::min(glm::abs(local), half)));
        const double distance = glm::length(glm::max(out, Vec3(0)));
        CHECK(frame.says("Nothing was clamped") == (distance == 0));
        if (distance > 0) frame.check("gap", {distance, 0.5, distance - 0.5});
    }
}

TEST_CASE("a hull's faces have signs, and a mesh's triangles have none", "[figures]") {
    Dice dice(5);
    Worked hull("03-shapes", 4);
    Worked mesh("03-shapes", 5);
    int inside = 0;
    for (int i = 0; i < figure_trials; ++i) {
        const Vec3 p = dice.between({-1.8, -0.3, -1.3}, {1.5, 3.3, 1.3});
        hull.object("pea").position = p + Vec3(200, 0, 0);
        mesh.object("bead").position = p + Vec3(240, 0, 0);
        hull.work();
        mesh.work();
        std::vector heights{-p.y, p.y - 3, p.z - 1, -1.5 - p.x, 0.6 * p.x - 0.8 * p.z - 0.1};
        std::ranges::sort(heights);
        std::vector<Phrase> faces = hull.lines("{0}:");
        std::ranges::sort(faces, {}, [](const Phrase& line) { return std::stod(line.values.back()); });
        REQUIRE(faces.size() == heights.size());
        for (std::size_t k = 0; k < faces.size(); ++k)
            Worked::check(faces[k], {heights[k]});
        CHECK(hull.says("None is above") == (heights.back() < 0));
        if (heights.back() > 0) continue;
        ++inside;
        hull.check("The ball's gap", {heights.back() - 0.2});
        mesh.check("distance to", {-heights.back()});
        mesh.check("As a hull", {heights.back() - 0.2});
        mesh.check("The ball's gap", {-heights.back() - 0.2});
    }
    CHECK(inside > 5);
}

TEST_CASE("the sums of a sweep and of two pushes agree with the walls' places", "[figures]") {
    Dice dice(6);
    Worked w("06-tunnelling", 3);
    Worked corner("04-one-pass-or-repeat", 4);
    w.page.shot.frame = 1;
    for (int i = 0; i < figure_trials; ++i) {
        const double x = dice.between(0, 2.5);
        const Vec3 move(dice.between(0.2, 4), 0, dice.between(-1, 1));
        w.scene.movers[0].position.x = x;
        w.scene.movers[0].input[0].velocity = move * 60.0;
        w.work();
        w.check("gap of the ball at A", {2.6 - x});
        w.check("gap of the ball at B", {std::abs(3 - x - move.x) - 0.4});
        w.check("distance from AB", {std::max(3 - x - move.x, 0.0)});
        CHECK(w.says("first touch") == (x + move.x > 2.6));
        if (x + move.x > 2.6) w.check("first touch", {(2.6 - x) / move.x});

        const Vec3 depth = dice.between({0.05, 0, 0.05}, {0.45, 0, 0.45});
        corner.scene.movers[0].position = Vec3(40.8, 0.5, 0.5) - depth;
        corner.work();
        corner.check_vector("push of", {0, 0, depth.z});
        corner.check_vector("sum", depth);
        corner.check_vector("P moves", {40.5, 0.5, 0.5});
    }
}

TEST_CASE("a cell's number and list agree with counting", "[figures]") {
    Dice dice(7);
    Worked w("10-culling", 3);
    for (int i = 0; i < figure_trials; ++i) {
        const double size = w.scene.settings.culling.cell_size = dice.between(2, 4);
        const int column = dice.below(6) - 3;
        const int row = dice.below(4) - 2;
        w.scene.hazard.probes[0].position =
            (Vec3(column, 0, row) + dice.between({0, 0.1, 0}, {1, 0.1, 1})) * size;
        w.work();
        w.check("floor(x", {static_cast<double>(column)});
        w.check("floor(z", {static_cast<double>(row)});
        std::string list;
        for (const Object& box : w.scene.objects) {
            const double turn = glm::radians(box.rotation.y);
            const Vec3 apart = glm::abs(box.position - Vec3(column + 0.5, 0, row + 0.5) * size);
            if (std::max(apart.x, apart.z) < (size + std::cos(turn) + std::sin(turn)) / 2)
                list += (list.empty() ? "" : ", ") + box.id;
        }
        CHECK(std::ranges::count(w.figure.sums, Phrase{"{0}: {1}",
                                                       {fmt::format("({}, {})", column, row),
                                                        list.empty() ? "empty" : list}}) == 1);
    }
}

TEST_CASE("the sums of sight and of groups agree with angles and lists", "[figures]") {
    Dice dice(8);
    Worked w("11-sight", 1);
    Worked groups("16-shots-and-masks", 4);
    w.scene.settings.gravity = 0;
    w.scene.movers[0].hazard.sights[0].eye = Vec3(0);
    w.object("crate").position.x = 50;
    for (int i = 0; i < figure_trials; ++i) {
        const double facing = w.scene.movers[0].hazard.facing = dice.between(-180, 180);
        const double cone = w.scene.movers[0].hazard.sights[0].angle = dice.between(20, 300);
        const double off = dice.between(-180, 180);
        const double distance = dice.between(1, 6);
        const double bearing = glm::radians(facing + off);
        w.scene.movers[1].position = {distance * std::sin(bearing), 0.91, distance * std::cos(bearing)};
        w.work();
        w.check("distance", {distance});
        CHECK(w.says("The line is clear") == (distance < 5 && std::abs(off) < cone / 2));
        if (distance < 5) {
            w.check("d · f", {std::cos(glm::radians(off))});
            w.check("cos(", {std::cos(glm::radians(cone / 2))});
        }

        const std::vector asked{dice.below(4), dice.below(4)};
        const int group = groups.object("old-map").hazard.group = dice.below(4);
        groups.scene.hazard.probes[1].rules.groups = asked;
        groups.work();
        std::vector<std::string> bits(3);
        for (int n = 3; n >= 0; --n) {
            const bool in_mask = std::ranges::count(asked, n) > 0;
            bits[0] += in_mask ? '1' : '0';
            bits[1] += n == group ? '1' : '0';
            bits[2] += in_mask && n == group ? '1' : '0';
        }
        CHECK(groups.lines("mask AND").at(0).values == bits);
        CHECK(groups.says("So {0} is tested") == (std::ranges::count(asked, group) > 0));
    }
}

TEST_CASE("the pixels that are ORed are those that a ball covers", "[figures]") {
    Dice dice(9);
    Worked w("20-circles-and-pixels", 4);
    w.page.shot.frame = w.scene.settings.frames = 1;
    w.scene.flat.balls.resize(1);
    w.scene.flat.sprites[0].position = {100, 100};
    Ball& ball = w.scene.flat.balls[0];
    ball.velocity = Vec2(0);
    ball.gravity = 0;
    ball.radius = 6;
    for (int i = 0; i < figure_trials; ++i) {
        ball.position = Vec2(108, 111) + Vec2(dice.within(10));
        w.work();
        std::string rows;
        int lit = 0;
        for (int y = 107; y < 116; ++y) {
            const int before = lit;
            for (int x = 106; x < 110; ++x)
                lit += glm::distance(Vec2(x, y) + 0.5, ball.position) < 6 ? 1 : 0;
            rows.append(rows.empty() ? "" : " | ") += lit > before ? '1' : '0';
        }
        CHECK(w.lines("{0} = {1}").at(0).values == std::vector<std::string>{rows, lit > 0 ? "1" : "0"});
        w.check("{0} of the", {static_cast<double>(lit), 36});
    }
}

TEST_CASE("every point of every shipped figure goes where it is dragged", "[figures]") {
    int dragged = 0;
    for (const LibraryEntry& entry : lesson_library()) {
        const std::vector<Page>& pages = entry.scene.presentation.lesson.pages;
        for (std::size_t page = 0; page < pages.size(); ++page) {
            if (pages[page].figure == FigureKind::none) continue;
            LessonStage stage(entry.scene, page);
            const std::vector<FigurePoint> points = stage.points(0, stage.opening());
            CHECK_FALSE(points.empty());
            for (std::size_t i = 0; i < points.size(); ++i, ++dragged) {
                INFO(entry.name << ", page " << page + 1 << ", " << points[i].name);
                const Vec3 by =
                    pages[page].figure == FigureKind::pixels ? Vec3(3, -2, 0) : Vec3(0.1, 0, 0.05);
                LessonStage moved(entry.scene, page, points[i].moved(by));
                CHECK(glm::distance(moved.points(0, moved.opening()).at(i).at, points[i].at + by) < 1e-5);
            }
        }
    }
    CHECK(dragged > 40);
}

TEST_CASE("a figure says what its subjects must be, whatever it is given", "[figures]") {
    Scene scene = load_scene(source_path("scenes/lessons/03-shapes.json"));
    Page& page = scene.presentation.lesson.pages[1];
    page.subjects = {"parcel", "pea"};
    CHECK(mentions(input_error_of([&] { LessonStage(scene, 1); }),
                   "Page 2: the figure's subjects must be two boxes"));
    for (int kind = 1; kind <= static_cast<int>(FigureKind::groups); ++kind) {
        page.figure = static_cast<FigureKind>(kind);
        for (const auto& subjects :
             std::vector<std::vector<std::string>>{{}, {"ray"}, {"ground", "ray"}, {"gone", "pea"}}) {
            page.subjects = subjects;
            CHECK(mentions(input_error_of([&] { LessonStage(scene, 1); }), "subjects must be"));
        }
    }
}

} // namespace pushback::test
