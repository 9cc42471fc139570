#include "tests/bench/levels.hpp"

namespace pushback::bench {
namespace {

class PushbackEngine : public Engine {
public:
    explicit PushbackEngine(const Level& level) : level_(level), world_(level_colliders(level)) {}

    void add_walker(const Vec3& position) override {
        walkers_.push_back(solver_.start(world_, body_, position));
    }
    void walk(std::span<const Vec3> velocities) override {
        ++frame_;
        world_.begin_step();
        for (const Shuttle& shuttle : level_.shuttles) {
            const Pose& start = level_.boxes[shuttle.box].pose;
            world_.move(static_cast<ColliderId>(shuttle.box),
                        {start.position + shuttle.offset(frame_), start.rotation});
        }
        for (std::size_t i = 0; i < walkers_.size(); ++i)
            solver_.step(world_, body_, walkers_[i], {velocities[i], 0, dt, gravity});
    }
    Vec3 walker_position(std::size_t walker) const override { return walkers_[walker].position; }

    double cast_ray(const Line& line) const override {
        return share(world_.cast_line(line.from, line.from + line.move));
    }
    double cast_capsule(const Line& line) const override {
        return share(world_.cast_shape(body_.shape, {line.from}, line.move));
    }

private:
    static double share(const std::optional<WorldHit>& hit) { return hit ? hit->time : 1; }

    const Level& level_;
    int frame_ = 0;
    World world_;
    Body body_{.shape = walker_shape(level_), .settings = walker_settings()};
    Solver solver_;
    std::vector<MoverState> walkers_;
};

} // namespace

std::unique_ptr<Engine> make_pushback(const Level& level) {
    return std::make_unique<PushbackEngine>(level);
}

} // namespace pushback::bench
