#include "tests/support/feature_levels.hpp"

#include "tests/support/dice.hpp"
#include "tests/support/slopes.hpp"

#include <cmath>

namespace pushback::test {
namespace {

constexpr double gravity = 9.81;
constexpr double seconds = 2;

/// The hero starts at the origin, on ground at y = 0, and heads along +X.
class Builder {
public:
    Builder(std::uint64_t seed, double rate) : dice_(seed) {
        const double drawn = dice_.one_of({30.0, 60.0, 60.0, 144.0});
        scene_.settings.rate = rate > 0 ? rate : drawn;
        scene_.settings.frames = frame_at(seconds);
        Mover& mover = scene_.movers.emplace_back();
        mover.id = "hero";
        mover.shape = boxy_ ? Shape::make_box({2 * radius_, height_, 2 * radius_})
                            : Shape::make_capsule(radius_, height_);
        mover.position.y = standing_;
        mover.solver.split = dice_.chance(0.8);
    }

    Scene build(Feature feature) && {
        constexpr std::array builders{
            &Builder::step_by_wall,       &Builder::step_by_bank, &Builder::step_by_overhang,
            &Builder::step_on_side_slope, &Builder::gutter_walk,  &Builder::gutter_jump,
            &Builder::hair_ledge,         &Builder::corner_jump,  &Builder::ledge_dash,
            &Builder::jump_at_wall,       &Builder::jump_at_roof, &Builder::shove_at_lip,
            &Builder::two_supports};
        (this->*builders.at(static_cast<std::size_t>(feature)))();
        return std::move(scene_);
    }

private:
    int frame_at(double time) const { return static_cast<int>(std::lround(time * scene_.settings.rate)); }
    Mover& hero() { return scene_.movers[0]; }
    Object& add(Shape shape, const Vec3& position = Vec3(0)) {
        return scene_.objects.emplace_back(
            Object{{"o" + std::to_string(scene_.objects.size()), std::move(shape), position}});
    }
    Object& add_box(const Vec3& low, const Vec3& high) {
        return add(Shape::make_box(high - low), (low + high) / 2.0);
    }
    void add_ground() { add_box({-30, -1, -30}, {30, 0, 30}); }
    /// A face along X, from its foot at `z` up to `top`.
    void add_side(double z, const Vec3& top, double rise = 0) {
        const Vec3 along(20, 20 * rise, 0);
        const Vec3 foot(0, 0, z);
        add(Shape::make_floor({foot - along, foot + along, top + along, top - along}));
    }
    Expectation& expect(double from, double to) {
        return scene_.expect.emplace_back(
            Expectation{.first = frame_at(from), .last = frame_at(to), .mover = "hero"});
    }
    static Range about(double value, double within = 0.001) { return {value - within, value + within}; }

    /// Leaning on something at its side, it takes a step within step_height, and no other.
    void walk_at_step(double sideways) {
        const bool low = dice_.chance(0.7);
        const double step = low ? dice_.between(0.05, 0.29) : dice_.between(0.31, 0.5);
        add_ground();
        add_box({1.5, -1, -9}, {30, step, 9});
        hero().input = {{0, Vec3(speed_, 0, speed_ * sideways)}};
        expect(seconds, seconds).y = about(standing_ + (low ? step : 0));
        expect(seconds, seconds).x = low ? Range{0.75 * speed_ * seconds, 30} : Range{0, 1.5};
        expect(0, seconds).grounded = true;
    }
    void step_by_wall() {
        const double inwards = tangent(dice_.between(0, 12));
        const double z = radius_ + 0.15;
        add(Shape::make_wall({-2, 0, z + 2 * inwards}, {20, 0, z - 20 * inwards}, 4));
        walk_at_step(dice_.between(0.1, 0.5));
    }
    void step_by_bank() {
        const double z = radius_ + 0.05;
        add_side(z, {0, 4, z + 4 / tangent(dice_.between(50, 85))});
        walk_at_step(dice_.between(0.2, 0.7));
    }
    void step_by_overhang() {
        const double lean = tangent(dice_.between(8, 30));
        const double z = radius_ + 0.1 + height_ * lean;
        add_side(z, {0, 4, z - 4 * lean});
        walk_at_step(dice_.between(0.2, 0.6));
    }
    void step_on_side_slope() {
        const double slope = dice_.between(3, 30);
        const double side = tangent(slope);
        const bool low = dice_.chance(0.7);
        const double step = low ? dice_.between(0.05, 0.29) : dice_.between(0.31, 0.5);
        for (const auto& [from, to, lift] : {std::array{-9.0, 30.0, 0.0}, {1.5, 30.0, step}}) {
            std::vector<Vec3> corners;
            for (int i = 0; i < 8; ++i) {
                const double z = (i & 1) != 0 ? 4 : -4;
                corners.emplace_back((i & 2) != 0 ? to : from, z * side + ((i & 4) != 0 ? lift : -1), z);
            }
            add(Shape::make_hull(corners));
        }
        hero().position.y = resting_on(slope);
        hero().input = {{0, Vec3(speed_, 0, 0)}};
        expect(seconds, seconds).y = about(hero().position.y + (low ? step : 0), low ? 0.001 : 0.2);
        expect(seconds, seconds).x = low ? about(speed_ * seconds) : Range{0, 1.5};
    }

    /// The height of its centre, over the point of a side slope that is under it.
    double resting_on(double degrees) const {
        const double secant = 1 / std::cos(glm::radians(degrees));
        return boxy_ ? height_ / 2 + radius_ * tangent(degrees) + skin * secant
                     : height_ / 2 - radius_ + (radius_ + skin) * secant;
    }
    double add_gutter(double rise) {
        const double slope = dice_.between(48, 70);
        for (const double side : {-1.0, 1.0})
            add_side(0, {0, 6, side * 6 / tangent(slope)}, rise);
        return hero().position.y = resting_on(slope) + 0.01 + rise * 2 * radius_;
    }
    void gutter_walk() {
        add_gutter(tangent(dice_.between(0, 30)));
        const double way = dice_.one_of({1.0, 1.0, -1.0});
        hero().input = {{0, Vec3(way * speed_, 0, speed_ * dice_.between(-0.3, 0.3))}};
        expect(seconds, seconds).x = about(way * speed_ * seconds, 0.1 * speed_ * seconds);
        if (way > 0) expect(0.5, seconds).grounded = true;
    }
    void gutter_jump() {
        const double rest = add_gutter(0) - 0.01;
        hero().input = {{frame_at(0.5), std::nullopt, gravity / 2}};
        expect(1, 1).y = about(rest + gravity / 8);
    }
    void hair_ledge() {
        add_ground();
        add_box({1, 0, -4}, {3, dice_.between(0.35, 1.1), 4});
        add_box({1 + dice_.between(0.001, 0.009), 0, -4}, {3, 6, 4});
        hero().input = {{0, Vec3(speed_, 0, 0)}, {frame_at(0.5), std::nullopt, 5}};
        expect(seconds, seconds).y = about(standing_);
    }
    /// A round foot gains what its edge adds at max_slope, and no more for there being two walls.
    void corner_jump() {
        add_ground();
        const double cleared =
            25 / (2 * gravity) + (boxy_ ? 0 : radius_ + skin) * (1 - std::sqrt(0.5)) + skin;
        const double half = glm::radians(dice_.between(25, 60));
        const double wall = cleared + dice_.between(0.02, 0.25);
        for (const double side : {-1.0, 1.0})
            add(Shape::make_wall({2, 0, 0}, {2 - 9 * std::cos(half), 0, side * 9 * std::sin(half)}, wall));
        hero().input = {{0, Vec3(2 + speed_, 0, dice_.between(-1.5, 1.5))}, {frame_at(0.5), std::nullopt, 5}};
        expect(0, seconds).x = Range{0, 2};
        expect(seconds, seconds).y = about(standing_);
    }
    void ledge_dash() {
        add_box({radius_ + 0.02, -4, -4}, {90, 0, 4});
        hero().position.y -= dice_.between(0.01, 0.28) * radius_;
        hero().input = {{0, Vec3(dice_.between(5, 40), 0, 0)}};
        expect(0, seconds).y = Range{-99, standing_ + 0.001};
    }
    void jump_at_wall() {
        const double way = dice_.one_of({1.0, -1.0});
        add_ground();
        add_box({way * (radius_ + skin + 0.15) - 0.15, 0, -2}, {way * (radius_ + skin + 0.15) + 0.15, 5, 2});
        hero().input = {{0, Vec3(way, 0, 0)}, {frame_at(0.5), std::nullopt, 5}};
        expect(0, seconds).x = about(0);
    }
    void jump_at_roof() {
        const double room = dice_.between(0.2, 0.8);
        add_ground();
        add_box({-4, 2 * standing_ + room, -4}, {4, 3 + room, 4});
        hero().input = {{frame_at(0.5), std::nullopt, 5}};
        const double bump = (5 - std::sqrt(25 - 2 * gravity * room)) / gravity;
        const double landed = 0.5 + bump + std::sqrt(2 * room / gravity);
        expect(0.6, landed - 0.05).grounded = false;
        expect(landed + 0.1, seconds).grounded = true;
    }
    void shove_at_lip() {
        const double lip = dice_.between(0.005, 0.25);
        add_ground();
        add_box({1, -1, -4}, {30, lip, 4});
        add_box({-1.5 - radius_, -1, -3}, {-0.5 - radius_, 4, 3}).motion.velocity = {speed_, 0, 0};
        expect(seconds, seconds).x = about(speed_ * seconds - 0.5 + skin);
        expect(seconds, seconds).y = about(standing_ + lip);
    }
    void two_supports() {
        const double seam = dice_.between(0.1, 0.9) * radius_ * dice_.one_of({1.0, -1.0});
        add_box({seam, -1, -30}, {4, 0, 30}).motion.velocity = {0, 0, speed_};
        add_box({-4, -1, -30}, {seam, 0, 30});
        expect(seconds, seconds).z = about(seam < 0 ? speed_ * seconds : 0);
    }

    static constexpr double skin = 0.01;
    Dice dice_;
    bool boxy_ = dice_.chance(0.5);
    double radius_ = dice_.between(0.2, 0.45);
    double height_ = dice_.between(1.2, 2);
    double standing_ = height_ / 2 + skin;
    double speed_ = dice_.between(1.5, 6);
    Scene scene_;
};

} // namespace

Scene feature_level(Feature feature, std::uint64_t seed, double rate) {
    return Builder(seed * feature_count + static_cast<std::uint64_t>(feature), rate).build(feature);
}

} // namespace pushback::test
