// The referee sees the scene, and where everything is in each frame. The solver tells it nothing else.
#include "tests/support/promises.hpp"

#include "tests/support/watch.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace pushback::test {
namespace {

/// Metres that its fastest corner has gone.
double travel_of(const Blob& now, const Blob& before) {
    double travel = 0;
    for (std::size_t k = 0; k < now.points.size(); ++k)
        travel = std::max(travel, glm::distance(now.points[k], before.points[k]));
    return travel;
}

class Referee {
public:
    explicit Referee(const Scene& scene) : scene_(scene), simulation_(scene) {
        for (const Object& object : scene.objects)
            if (!object.motion.moves())
                std::ranges::move(blobs_of(object.shape, object.pose()),
                                  std::back_inserter(object.one_way ? one_ways_ : fixed_));
        for (const Object& object : scene.objects)
            turn_ = std::max(turn_, glm::radians(glm::length(object.motion.spin)) / scene.settings.rate);
        for (std::size_t i = 0; i < scene.movers.size(); ++i)
            watches_.emplace_back(scene, i, fixed_, one_ways_);
        moving_ = moving_blobs();
        all_still_ = moving_.empty() && std::ranges::count_if(scene.movers, &Mover::solid) < 2;
    }

    PromiseReport run() {
        while (!simulation_.finished() && !report_.breach) {
            simulation_.step(all_still_ ? &trace_ : nullptr);
            follow();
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

    /// Takes in where everything is now.
    void follow() {
        const Frame& frame = simulation_.frame();
        const std::vector<Blob> before = std::exchange(moving_, moving_blobs());
        objects_.clear();
        travel_ = 0;
        for (std::size_t i = 0; i < moving_.size(); ++i) {
            const double travel = travel_of(moving_[i], before[i]);
            const double surface = travel + moving_[i].radius * turn_;
            objects_.push_back({&moving_[i], surface, 0, hardest_push * surface * scene_.settings.rate});
            travel_ = std::max(travel_, travel);
        }
        jostle_ = passed_on_ = 0;
        for (std::size_t i = 0; i < watches_.size(); ++i) {
            watches_[i].follow(frame.number, frame.movers[i].state.position);
            jostle_ = std::max(jostle_, watches_[i].longest_try());
            passed_on_ = std::max(passed_on_, watches_[i].given());
        }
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
        std::vector<Blob> others = moving_;
        for (std::size_t other = 0; other < watches_.size() && scene_.movers[i].solid; ++other)
            if (other != i && scene_.movers[other].solid)
                others.push_back(watches_[other].body_at(frame.movers[other].state.position));
        std::string what = watch.judge_depth(others, travel_, report_);
        if (what.empty()) what = watch.judge_passage(travel_);
        if (what.empty()) what = watch.judge_one_ways();
        std::vector<Passer> passers = objects_;
        for (std::size_t other = moving_.size(); other < others.size(); ++other)
            passers.push_back({&others[other], jostle_, jostle_, passed_on_});
        if (what.empty()) what = watch.judge_motion(passers, report_);
        return what.empty() && all_still_ ? watch.judge_trace(trace_.movers[i]) : what;
    }

    const Scene& scene_;
    Simulation simulation_;
    FrameTrace trace_;
    std::vector<Blob> fixed_;
    std::vector<Blob> one_ways_;
    std::vector<Blob> moving_;
    double travel_ = 0; ///< metres that the fastest point of a moving object went in this step
    double turn_ = 0; ///< radians in a step, at most: a round surface moves by that, though its blob does not
    std::vector<Passer> objects_;
    double jostle_ = 0;    ///< metres that a mover may have pushed another in this step, even down a queue
    double passed_on_ = 0; ///< m/s that a mover may have given another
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
    judged_in_full += other.judged_in_full;
    limits += other.limits;
    crushes += other.crushes;
    deepest = std::max(deepest, other.deepest);
}

PromiseReport check_promises(const Scene& scene) {
    return Referee(scene).run();
}

} // namespace pushback::test
