#include "core/analysis/audit/reproduction.hpp"

#include "core/analysis/words/step_words.hpp"

#include "core/analysis/expect/expectations.hpp"
#include "core/scene/fields/items.hpp"

#include <algorithm>
#include <bit>

namespace pushback {
namespace {

/// Seconds of the route that are kept before the fault.
constexpr double lead_in = 0.5;
/// Metres by which a shorter run may end away from the one that it stands for.
constexpr double same_end = 1e-6;

struct Replay {
    std::vector<Vec3> path;
    std::vector<int> fresh_starts; ///< frames at which the mover could as well have been put down
};

Scene with_attempt(Scene scene, const Attempt& attempt) {
    scene.movers[0].position = attempt.start;
    scene.movers[0].input = attempt.keys;
    scene.settings.frames = attempt.frames;
    return scene;
}

Replay replay(Simulation simulation) {
    Replay run{{simulation.frame().movers[0].state.position}};
    const SolverSettings& settings = simulation.body(0).settings;
    const bool has_momentum = settings.acceleration > 0 || settings.friction > 0 || settings.bounce > 0;
    while (!simulation.finished()) {
        simulation.step();
        const MoverState& state = simulation.frame().movers[0].state;
        run.path.push_back(state.position);
        if (state.ground == Ground::firm && (!has_momentum || state.walk == Vec3(0)))
            run.fresh_starts.push_back(simulation.frame().number);
    }
    return run;
}

Replay replay_in(const AuditLevel& level, Scene scene) {
    return replay(Simulation(std::make_shared<const Scene>(std::move(scene)), level.start));
}

/// Without the keys that ask for nothing new.
std::vector<InputKey> lean_keys(const std::vector<InputKey>& keys, int from_frame) {
    std::vector<InputKey> lean;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i + 1 < keys.size() && keys[i + 1].frame <= from_frame) continue;
        InputKey key = keys[i];
        if (key.frame < from_frame) key.jump = 0;
        key.frame = std::max(key.frame - from_frame, 0);
        if (lean.empty() || !repeats(key, lean.back())) lean.push_back(key);
    }
    return lean;
}

/// Bounds the coordinate that differs most, so that it holds at `good` and fails at `bad`.
void expect_side(Expectation& expectation, const Vec3& good, const Vec3& bad) {
    const Vec3 apart = glm::abs(good - bad);
    const int axis = apart.y >= std::max(apart.x, apart.z) ? 1 : apart.x >= apart.z ? 0 : 2;
    const double between = (good[axis] + bad[axis]) / 2;
    const double far = std::min(std::abs(between) + 1e6, largest_number);
    (axis == 0   ? expectation.x
     : axis == 1 ? expectation.y
                 : expectation.z) = good[axis] > bad[axis] ? Range{between, far} : Range{-far, between};
}

class Reproducer {
public:
    Reproducer(const AuditLevel& level, const Clue& clue) : level_(level), clue_(clue), moment_(clue.frame) {
        expectation_.mover = level.scene->movers[0].id;
    }

    void follow_route(std::vector<InputKey> route) {
        attempt_ = {level_.scene->movers[0].position, std::move(route), clue_.last};
        if (clue_.kind == FindingKind::stuck) try_to_get_back();
        // With a changed setting, it may get there a little later.
        if (clue_.kind == FindingKind::unreachable) attempt_.frames += level_.frames_in(lead_in);
        attempt_.keys = lean_keys(attempt_.keys, 0);
        run_ = replay_in(level_, with_attempt(*level_.scene, attempt_));
        expect_no_fault();
        if (!level_.changes && !is_about_goal(clue_.kind)) start_later();
    }

    /// Walks straight at a close call, as it is and with the limit moved by a hair. False if that changes
    /// nothing.
    bool hold_trial() {
        const Body& body = level_.body;
        if (!level_.has_room(level_.start.world(), body.shape, clue_.from)) return false;
        attempt_ = {clue_.from,
                    {key_for(level_, 0, {clue_.heading * level_.gait.speed}, false)},
                    level_.frames_over(3.5 * level_.width())};
        if (body.settings.acceleration > 0)
            attempt_.frames += level_.frames_in(level_.gait.speed / body.settings.acceleration / 2);
        run_ = replay_in(level_, with_attempt(*level_.scene, attempt_));
        for (const double easier : {2.0, -2.0}) {
            // Otherwise it is something further on that makes the difference, and not what was measured.
            if (clue_.kind != FindingKind::close_gap && (clue_.measure > clue_.limit) != (easier > 0))
                continue;
            const Vec3 end = replay_in(level_, eased(easier)).path.back();
            const double further = glm::dot(end - run_.path.back(), clue_.heading);
            if (further * easier / 2 < level_.width() / 2) continue;
            passes_ = easier < 0;
            expectation_.first = expectation_.last = attempt_.frames;
            expect_side(expectation_, end, run_.path.back());
            expectation_.note = passes_ ? "is stopped, as it would be with a hair less room"
                                        : "gets by, as it would with a hair more room";
            moment_ = -1;
            return true;
        }
        return false;
    }

    std::optional<Finding> finding() const {
        Finding found{.kind = clue_.kind,
                      .position = clue_.position,
                      .text = finding_words(*level_.scene, clue_, passes_)};
        for (const Part& part : {clue_.part, clue_.other})
            blame(found, *level_.scene, part);
        // What bars the way to a goal may be far from the path.
        found.scene =
            with_attempt(is_about_goal(clue_.kind) ? *level_.scene : cut_down(level_, run_.path), attempt_);
        if (glm::distance(replay(Simulation(found.scene)).path.back(), run_.path.back()) > same_end)
            found.scene = with_attempt(*level_.scene, attempt_);
        found.scene.name =
            finding_title(clue_.kind) + (level_.scene->name.empty() ? "" : " in " + level_.scene->name);
        found.scene.expect = {expectation_};
        found.scene.goals.clear();
        if (is_about_goal(clue_.kind))
            add_goal(found.scene);
        else if (judge_scene(found.scene)[0].outcome != Outcome::failed)
            return std::nullopt;
        find_moment(found);
        return found;
    }

private:
    /// An expectation cannot name a goal, so a hidden trap in its shape tells whether it is touched.
    void add_goal(Scene& scene) const {
        const Goal& goal = scene.goals.emplace_back(level_.scene->goals[clue_.goal]);
        Trap& trap = scene.hazard.traps[add_item(scene, "traps", "touch-" + goal.id).index];
        trap.shape = Shape::make_sphere(goal.radius);
        trap.position = goal.position;
        trap.group = level_.body.filter.groups != 0 ? std::countr_zero(level_.body.filter.groups) : 0;
        trap.hidden = true;
        scene.expect[0].source = trap.id;
    }

    Scene eased(double hairs) const {
        Scene scene = with_attempt(*level_.scene, attempt_);
        Mover& mover = scene.movers[0];
        if (clue_.kind == FindingKind::close_step) {
            mover.solver.step_height = std::max(mover.solver.step_height + hairs * hair, 0.0);
        } else if (clue_.kind == FindingKind::close_slope) {
            mover.solver.max_slope = std::clamp(mover.solver.max_slope + hairs * hair_of_slope, 0.0, 90.0);
        } else {
            mover.shape = padded(mover.shape, -hairs * hair / 2);
            mover.position.y += bounds(mover.shape, {Vec3(0), level_.body.rotation}).max.y - level_.extent.y;
        }
        return scene;
    }

    /// Two jumps and a walk towards where it came from.
    void try_to_get_back() {
        const Vec3 entry = replay_in(level_, with_attempt(*level_.scene, attempt_)).path.back();
        const Vec3 back = horizontal(clue_.from - entry);
        const Vec3 velocity = (back == Vec3(0) ? Vec3(1, 0, 0) : glm::normalize(back)) * level_.gait.speed;
        for (int jump = 0; jump < 2; ++jump) {
            attempt_.keys.push_back(key_for(level_, attempt_.frames, {velocity}, level_.gait.jump > 0));
            attempt_.keys.push_back(key_for(
                level_, attempt_.frames + level_.frames_in(1.5 * level_.rise_time()), {velocity}, false));
            attempt_.frames += level_.frames_in(2 * level_.rise_time() + 0.3) + 1;
        }
    }

    void expect_no_fault() {
        const Vec3& end = run_.path.back();
        Expectation& it = expectation_;
        it.first = it.last = attempt_.frames;
        switch (clue_.kind) {
        case FindingKind::leak:
            it.note = "stays in the level";
            expect_side(it, level_.gravity > 0 ? end + up : glm::clamp(end, level_.box.min, level_.box.max),
                        end);
            break;
        case FindingKind::stuck:
            it.note = "gets out again";
            expect_side(
                it, clue_.from.y - end.y > level_.cell_size.y ? Vec3(end.x, clue_.from.y, end.z) : clue_.from,
                end);
            break;
        case FindingKind::crush:
            it.note = "is not crushed";
            it.event = "crush";
            it.count = Range{0, 0};
            break;
        case FindingKind::penetration:
            it.note = "is not inside anything";
            expect_side(it, end + clue_.heading * clue_.measure, end);
            break;
        case FindingKind::snag:
            it.note = "keeps moving";
            it.speed = Range{clue_.limit, 1e6};
            break;
        case FindingKind::jitter:
            it.note = "is still";
            it.first = clue_.frame;
            it.drift = clue_.limit;
            break;
        case FindingKind::unreachable:
        case FindingKind::reachable:
            it.note = clue_.kind == FindingKind::unreachable ? "touches the goal" : "does not touch the goal";
            it.first = 0;
            it.event = "trap_enter";
            if (clue_.kind == FindingKind::reachable) it.count = Range{0, 0};
            break;
        default:
            it.note = "is resolved within max_iterations";
            it.equals = R"({"hit_limit": false})";
        }
    }

    /// Puts the mover down part of the way along, if it then ends in the same place.
    void start_later() {
        const int latest = moment_ - level_.frames_in(lead_in);
        auto candidate = std::ranges::upper_bound(run_.fresh_starts, latest);
        for (int tries = 0; tries < 4 && candidate != run_.fresh_starts.begin(); ++tries) {
            const int skipped = *--candidate;
            const Attempt shorter{run_.path[skipped], lean_keys(attempt_.keys, skipped),
                                  attempt_.frames - skipped};
            Replay run = replay_in(level_, with_attempt(*level_.scene, shorter));
            if (glm::distance(run.path.back(), run_.path.back()) <= same_end) {
                attempt_ = shorter;
                run_ = std::move(run);
                moment_ -= skipped;
                expectation_.first -= skipped;
                expectation_.last -= skipped;
                return;
            }
            candidate = std::ranges::upper_bound(run_.fresh_starts, skipped - level_.frames_in(lead_in));
        }
    }

    bool tells(const Step& step) const {
        const StepKind kind = step.kind;
        const bool blocks = kind == StepKind::hit || kind == StepKind::stop || kind == StepKind::corner ||
                            kind == StepKind::push || kind == StepKind::contact;
        switch (clue_.kind) {
        case FindingKind::leak:
            return kind == StepKind::snap_refused;
        case FindingKind::stuck:
            return kind == StepKind::land || kind == StepKind::wedged;
        case FindingKind::crush:
            return kind == StepKind::crush;
        case FindingKind::iteration_limit:
            return kind == StepKind::limit;
        case FindingKind::unreachable:
        case FindingKind::reachable:
            return false;
        case FindingKind::close_step:
            return kind == StepKind::step_up || kind == StepKind::step_refused;
        case FindingKind::close_slope:
            return kind == StepKind::slope || kind == StepKind::slope_refused;
        default:
            return blocks && step.normal.y < 0.95;
        }
    }

    /// A trial's moment is the first step that tells of it, or else its middle.
    void find_moment(Finding& found) const {
        Simulation simulation(found.scene);
        FrameTrace trace;
        found.frame = moment_ < 0 ? attempt_.frames / 2 : moment_;
        simulation.run_to(moment_ - 1);
        do {
            simulation.step(&trace);
            const std::vector<Step>& steps = trace.movers[0].steps;
            for (std::size_t i = 0; i < steps.size(); ++i)
                if (!steps[i].abandoned && tells(steps[i])) found.step = static_cast<int>(i);
        } while (moment_ < 0 && found.step < 0 && !simulation.finished());
        if (found.step >= 0) found.frame = simulation.frame().number;
    }

    const AuditLevel& level_;
    const Clue& clue_;
    Attempt attempt_;
    Replay run_;
    Expectation expectation_;
    int moment_; ///< the frame to show; -1 if it must be looked for
    bool passes_ = false;
};

} // namespace

std::optional<Finding> reproduce(const AuditLevel& level, const Clue& clue, std::vector<InputKey> route) {
    Reproducer reproducer(level, clue);
    if (!is_close_call(clue.kind))
        reproducer.follow_route(std::move(route));
    else if (!reproducer.hold_trial())
        return std::nullopt;
    return reproducer.finding();
}

void blame(Finding& finding, const Scene& scene, const Part& part) {
    const std::string id = collider_name(scene, part.collider);
    if (!id.empty() && std::ranges::count(finding.objects, id) == 0) finding.objects.push_back(id);
    const std::string name = surface_name(scene, part);
    if (name != id && std::ranges::count(finding.parts, name) == 0) finding.parts.push_back(name);
}

} // namespace pushback
