// What can be climbed alone can be climbed along a wall, a bank or an overhang that crosses it at any angle.
#include "tests/support/scenario.hpp"
#include "tests/support/slopes.hpp"

namespace pushback::test {
namespace {

/// Metres from the middle to each end of the ground.
constexpr double far = 40;
/// Where the first obstacle stands, along X.
constexpr double first_obstacle = 3;
/// Metres that a mover walks along the side.
constexpr double walked = 20;

/// Degrees from +X towards +Z.
Vec3 heading(double degrees) {
    return rotation_from_degrees({0, -degrees, 0}) * Vec3(1, 0, 0);
}

double run_per_rise(double degrees) {
    return 1 / tangent(degrees);
}

/// Ground that is the same for every Z.
struct Course {
    std::vector<std::pair<double, double>> profile{{-far, 0}, {first_obstacle, 0}};
    bool only_rises = true;

    double end() const { return profile.back().first; }
    double height() const { return profile.back().second; }
    void go(double across, double up) { profile.emplace_back(end() + across, height() + up); }
    void lay(Scenario& s, Dice& dice) const {
        auto points = profile;
        points.emplace_back(far, height());
        s.add_profile(points, dice.chance(0.5), far);
    }
};

enum class Obstacle : std::uint8_t { step, ramp, drop, descent, log, fence };

void add_obstacle(Scenario& s, Dice& dice, Course& course, Obstacle kind, double rise) {
    const double max_slope = s.hero().solver.max_slope;
    const double steep = dice.one_of({90.0, dice.between(max_slope + 2, 89)});
    const double length = dice.between(0.2, 1);
    const double gentle = dice.between(2, max_slope - 2);
    const double radius = rise * dice.between(0.5, 2);
    const Vec3 foot(course.end(), course.height(), 0);
    course.only_rises = course.only_rises && kind <= Obstacle::ramp;
    switch (kind) {
    case Obstacle::step:
        return course.go(rise * run_per_rise(steep), rise);
    case Obstacle::drop:
        return course.go(rise * run_per_rise(steep), -rise);
    case Obstacle::ramp:
        return course.go(length, length / run_per_rise(gentle));
    case Obstacle::descent:
        return course.go(length, -length / run_per_rise(gentle));
    case Obstacle::log:
        s.add(Shape::make_capsule(radius, 2 * far), foot + Vec3(radius, rise - radius, 0), {90, 0, 0});
        return course.go(2 * radius, 0);
    case Obstacle::fence:
        s.add(Shape::make_wall(foot - Vec3(0, 0, far), foot + Vec3(0, 0, far), rise));
    }
}

void vary_settings(Scenario& s, Dice& dice) {
    SolverSettings& settings = s.hero().solver;
    settings.max_slope = dice.one_of({30.0, 45.0, 45.0, 60.0});
    settings.step_height = dice.one_of({0.15, 0.3, 0.3, 0.6});
    settings.snap = dice.one_of({0.0, 0.1, 0.3, 0.3});
    s.speed = std::max(s.speed, 1.0);
}

/// Up to three obstacles, which the settings let a mover walk over.
Course add_course(Scenario& s, Dice& dice) {
    vary_settings(s, dice);
    Course course;
    for (int left = 1 + dice.below(3); left > 0; --left) {
        const Obstacle kind = dice.chance(0.3) ? Obstacle::step : static_cast<Obstacle>(dice.below(6));
        add_obstacle(s, dice, course, kind, dice.between(0.1, 0.97) * s.hero().solver.step_height);
        course.go(dice.between(0.15, 1), 0);
    }
    course.lay(s, dice);
    return course;
}

/// A flat face through the origin, which a mover presses against. All are degrees.
struct Side {
    double crossing = 0; ///< the heading of its foot
    double lean = 90;    ///< less for a bank, more for an overhang
    double pressing = 0; ///< of the input, into it

    /// Walks for as long as it would take to go `walked` along it over level ground.
    Samples walk(Scenario& s) const {
        const Vec3 along = heading(crossing) * far;
        const Vec3 rise = (heading(crossing + 90) * run_per_rise(lean) + Vec3(0, 1, 0)) * 9.0;
        s.add(Shape::make_floor({-along - rise, along - rise, along + rise, rise - along}));
        return s.walk(walked / heading(pressing).x, heading(crossing + pressing),
                      (heading(crossing - 90) - heading(crossing)) * 2.5);
    }
};

Side random_side(Scenario& s, Dice& dice) {
    const double max_slope = s.hero().solver.max_slope;
    const double crossing = dice.between(-40, 60);
    const double lean = dice.one_of({90.0, dice.between(max_slope + 3, 88), dice.between(92, 115)});
    // Seen from above, a side that leans is bent wherever the ground slopes. The input leads past each bend.
    const double bend = std::abs(run_per_rise(lean)) / run_per_rise(max_slope);
    const Vec3 way = heading(crossing);
    const double widest = glm::degrees(std::atan2(1 - bend * std::abs(way.z), bend * way.x));
    return {crossing, lean, dice.between(0.05, 0.9) * std::min(widest, 90 - crossing)};
}

} // namespace

TEST_CASE("a course is walked along anything that crosses it", "[beside]") {
    for_scenarios(93, 400, [](Scenario& s, Dice& dice) {
        const Course course = add_course(s, dice);
        const Side side = random_side(s, dice);
        CAPTURE(side.crossing, side.lean, side.pressing);
        const Samples samples = side.walk(s);
        CHECK(samples.back().foot.x > course.end() + 1);
        if (course.only_rises && s.hero().solver.snap > 0) CHECK(always_grounded(samples));
    });
}

TEST_CASE("a course costs no speed, alone or along an upright wall", "[beside]") {
    for_scenarios(94, 300, [](Scenario& s, Dice& dice) {
        add_course(s, dice);
        s.hero().solver.snap = s.hero().solver.step_height; // in the air it would take no step
        const Side wall{dice.between(-40, 40), 90, dice.one_of({0.0, dice.between(0, 40)})};
        CAPTURE(wall.crossing, wall.pressing);
        const Samples samples = wall.walk(s);
        const double due =
            s.speed * s.scene.settings.frames / s.scene.settings.rate * heading(wall.pressing).x;
        CHECK(glm::dot(samples.back().foot - samples.front().foot, heading(wall.crossing)) > due - 0.05);
    });
}

TEST_CASE("nothing beside an upright obstacle that is too tall helps a mover over it", "[beside]") {
    for_scenarios(95, 300, [](Scenario& s, Dice& dice) {
        vary_settings(s, dice);
        const double rise = s.hero().solver.step_height + dice.between(0.002, 0.2);
        Course course;
        if (dice.chance(0.5))
            course.go(0, rise);
        else
            add_obstacle(s, dice, course, Obstacle::fence, rise);
        course.lay(s, dice);
        const Side side = random_side(s, dice);
        CAPTURE(side.crossing, side.lean, side.pressing, rise);
        // Where a bank meets it in a crease that is gentle enough, that is a way up.
        const double crease = heading(side.crossing).x / run_per_rise(side.lean);
        if (side.lean < 90 && crease * run_per_rise(s.hero().solver.max_slope) <= 1) return;
        CHECK(side.walk(s).back().foot.x < first_obstacle);
    });
}

TEST_CASE("a step beside a bank wins a round foot no way along the bank", "[beside]") {
    Scenario s;
    s.add_ground();
    s.add(Shape::make_floor({{-5, 0, 0.5}, {15, 0, 0.5}, {15, 3, 2.2}, {-5, 3, 2.2}}));
    s.add_box({2, 0, -4}, {12, 0.1, 4});
    CHECK(s.walk(6, {1, 0, 0.7}).back().foot.x == Approx(6).margin(0.01));
}

TEST_CASE("a bank that turns a mover up a sloping step takes it to the top", "[beside]") {
    for_scenarios(96, 300, [](Scenario& s, Dice& dice) {
        s.hero().solver.snap = dice.one_of({0.0, 0.1, 0.3});
        s.speed = std::max(s.speed, 1.0);
        const double rise = dice.between(0.12, 0.29);
        Course course;
        course.go(rise * run_per_rise(dice.between(47, 70)), rise);
        course.lay(s, dice);
        // The input may point down the step's face, which only `snap` holds a mover to.
        const Samples samples =
            Side{dice.between(20, 65), dice.between(50, 85), dice.between(20, 60)}.walk(s);
        CHECK(samples.back().foot.y == Approx(rise).margin(1e-4));
        if (s.hero().solver.snap > 0) CHECK(always_grounded(samples));
    });
}

} // namespace pushback::test
