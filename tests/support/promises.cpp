// The referee sees the scene, and where everything is in each frame. The solver tells it nothing else.
#include "tests/support/promises.hpp"

#include "tests/support/watch.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace pushback::test {
namespace {

class Referee {
public:
    explicit Referee(const Scene& scene) : scene_(scene), simulation_(scene) {
        for (const Object& object : scene.objects)
            if (!object.motion.moves())
                std::ranges::move(blobs_of(object.shape, object.pose()), std::back_inserter(fixed_));
        for (std::size_t i = 0; i < scene.movers.size(); ++i)
            watches_.emplace_back(scene, i, fixed_);
        moving_ = moving_blobs();
        all_still_ = moving_.empty() && std::ranges::count_if(scene.movers, &Mover::solid) < 2;
    }

    PromiseReport run() {
        while (!simulation_.finished() && !report_.breach) {
            simulation_.step(all_still_ ? &trace_ : nullptr);
            const std::vector<Blob> before = std::exchange(moving_, moving_blobs());
            travel_ = 0;
            for (std::size_t i = 0; i < moving_.size(); ++i)
                for (std::size_t k = 0; k < moving_[i].points.size(); ++k)
                    travel_ = std::max(travel_, glm::distance(moving_[i].points[k], before[i].points[k]));
            for (std::size_t i = 0; i < scene_.movers.size() && !report_.breach; ++i)
                if (std::string what = judge(i); !what.empty())
                    report_.breach = {std::move(what), simulation_.frame().number, i};
        }
        return report_;
    }

private:
    std::vector<Blob> moving_blobs() const {
        std::vector<Blob> blobs;
        for (ColliderId id = 0; id < scene_.objects.size(); ++id)
            if (const Collider& now = simulation_.world().collider(id); scene_.objects[id].motion.moves())
                std::ranges::move(blobs_of(now.shape, now.pose), std::back_inserter(blobs));
        return blobs;
    }

    std::string judge(std::size_t i) {
        const Frame& frame = simulation_.frame();
        const MoverFrame& now = frame.movers[i];
        // These three are only counted, to show how hard the levels are.
        report_.blocked_moves += now.result.blocker.collider != no_collider ? 1 : 0;
        report_.grounded_moves += now.state.grounded() ? 1 : 0;
        report_.limits += now.result.hit_limit ? 1 : 0;
        ++report_.moves;
        if (!std::isfinite(glm::length(now.state.position))) return "the position is not a number";

        Watch& watch = watches_[i];
        watch.follow(frame.number, now.state.position);
        std::vector<Blob> others = moving_;
        for (std::size_t other = 0; other < watches_.size() && scene_.movers[i].solid; ++other)
            if (other != i && scene_.movers[other].solid)
                others.push_back(watches_[other].body_at(frame.movers[other].state.position));
        std::string what = watch.judge_depth(others, travel_, report_);
        // A wedge may squeeze it out at three times its own speed, as it is carried.
        if (what.empty()) what = watch.judge_passage(4 * travel_);
        if (what.empty() && all_still_) what = watch.judge_motion();
        return what.empty() && all_still_ ? watch.judge_trace(trace_.movers[i]) : what;
    }

    const Scene& scene_;
    Simulation simulation_;
    FrameTrace trace_;
    std::vector<Blob> fixed_;
    std::vector<Blob> moving_;
    double travel_ = 0;         ///< metres that the fastest point of a moving object went in this step
    std::deque<Watch> watches_; ///< which must stay where they are
    bool all_still_ = true;
    PromiseReport report_;
};

} // namespace

void PromiseReport::add(const PromiseReport& other) {
    if (!breach) breach = other.breach;
    moves += other.moves;
    blocked_moves += other.blocked_moves;
    grounded_moves += other.grounded_moves;
    limits += other.limits;
    crushes += other.crushes;
    deepest = std::max(deepest, other.deepest);
}

PromiseReport check_promises(const Scene& scene) {
    return Referee(scene).run();
}

} // namespace pushback::test
