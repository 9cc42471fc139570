#include "pushback/simulation.hpp"

#include "core/simulation/2d_run.hpp"
#include "core/simulation/character/players.hpp"
#include "core/simulation/congestion.hpp"
#include "core/simulation/hazards/hazard_plan.hpp"
#include "core/simulation/hazards/hazard_run.hpp"
#include "core/simulation/restart.hpp"
#include "core/simulation/turning.hpp"
#include "core/system/pauses.hpp"

namespace pushback {
namespace {

/// Past this many edited objects a new tree is cheaper than testing them one by one.
constexpr std::size_t most_edits_kept_loose = 64;

/// `built` with the colliders that differ replaced, or a new world if too many do.
World edited_world(const World& built, std::vector<Collider> colliders, const CullingSettings& culling) {
    World world = built;
    bool keeps = colliders.size() >= built.size() && culling == built.culling();
    for (ColliderId id = 0; keeps && id < colliders.size(); ++id) {
        if (id >= built.size())
            world.add(colliders[id]);
        else if (built.collider(id) != colliders[id])
            world.replace(id, colliders[id]);
        keeps = world.data().loose.size() <= most_edits_kept_loose;
    }
    return keeps ? world : World(std::move(colliders), culling);
}

/// Working memory, which a copy starts afresh.
struct Workspace {
    Crowd crowd;
    std::vector<MoveRequest> requests;
    std::vector<Vec3> from;
    std::vector<Crush> crushes;

    Workspace() = default;
    Workspace(const Workspace& /*other*/) {}
    Workspace& operator=(const Workspace&) = delete;
};

/// All that is worked out from a scene before anything moves.
struct Setup {
    World world;
    std::shared_ptr<const std::vector<Member>> members;
    Motions motions;
    std::shared_ptr<const HazardPlan> plan;
    Looks looks = Looks::all;
};

std::shared_ptr<const Setup> set_up(const Scene& scene, World world, Looks looks) {
    return std::make_shared<const Setup>(
        Setup{std::move(world), std::make_shared<const std::vector<Member>>(make_members(scene)),
              Motions(scene), HazardPlan::make(scene), looks});
}

} // namespace

struct Simulation::State {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Setup> setup;
    std::shared_ptr<const std::vector<Member>> members;
    World world;
    Motions motions;
    HazardRun hazard;
    Players players;
    std::vector<ControllerMemory> memories;
    bool memories_lost = false; ///< it is a copy, and some controller's memory could not be copied
    Frame frame;
    Workspace work;
    // Most scenes have neither, and reading every mover to learn that is not cheap.
    bool any_turns = std::ranges::any_of(scene->movers, &Mover::turns_with_ground);
    bool any_respawns = std::ranges::any_of(scene->movers, &Mover::respawns);

    State(std::shared_ptr<const Scene> from, std::shared_ptr<const Setup> start)
        : scene(std::move(from)), setup(std::move(start)), members(setup->members), world(setup->world),
          motions(setup->motions), hazard(setup->plan, setup->looks), players(*scene),
          memories(scene->movers.size()) {
        for (const Mover& mover : scene->movers)
            frame.movers.push_back({{.position = mover.position}});
        noting_failure([&] {
            refuse_pile(*scene, *members, frame.movers);
            Solver solver;
            for (std::size_t i = 0; i < members->size(); ++i)
                frame.movers[i].state =
                    solver.start(world, (*members)[i].body, memories[i], scene->movers[i].position);
        });
        hazard.start(*scene, world, motions, frame);
        start_2d(*scene, frame);
    }

    template <class Work>
    void noting_failure(const Work& go) {
        try {
            go();
        } catch (const InputError& error) {
            frame.failure = {frame.number, error.what()};
        }
    }

    void advance_all(FrameTrace* trace) {
        world.begin_step();
        hazard.before_step(*scene, world, motions, frame);
        motions.advance(*scene, world);
        hazard.after_motion(*scene, world);
        move_movers(trace);
        if (any_turns) turn_movers(*scene, world, members, frame);
        hazard.after_step(*scene, world, work.from, frame);
        if (any_respawns) players.respawn({*scene, world, members, frame, memories}, work.from);
        step_2d(*scene, frame, trace ? &trace->flat : nullptr);
    }

    void move_movers(FrameTrace* trace) {
        const std::size_t count = members->size();
        work.from.resize(count);
        work.crushes.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            work.from[i] = frame.movers[i].state.position;
            work.crushes[i] = frame.movers[i].state.crush;
        }

        std::vector<Trace>* traces = trace ? &trace->movers : nullptr;
        players.ask({*scene, world, members, frame, memories, traces}, work.requests);
        work.crowd.step({world, *members, frame.movers, memories, traces}, work.requests);
        for (std::size_t i = 0; i < count; ++i) {
            const MoverState& state = frame.movers[i].state;
            frame.movers[i].speed =
                glm::length(horizontal(state.position - work.from[i])) * scene->settings.rate;
            if (frame.movers[i].result.candidates > most_parts_at_a_mover)
                refuse_dust(*scene, world, (*members)[i], i, state.position);
            if (state.crush && state.crush != work.crushes[i])
                frame.events.push_back({EventKind::crush, scene->movers[i].id,
                                        collider_name(*scene, state.crush.yielding),
                                        collider_name(*scene, state.crush.holding), state.position});
        }
    }
};

Simulation::Simulation(Scene scene) : Simulation(std::make_shared<const Scene>(std::move(scene))) {}

Simulation::Simulation(std::shared_ptr<const Scene> scene) : Simulation(std::move(scene), Looks::all) {}

Simulation::Simulation(std::shared_ptr<const Scene> scene, Looks looks) {
    auto setup = set_up(*scene, World(scene_colliders(*scene), scene->settings.culling), looks);
    state_ = std::make_unique<State>(std::move(scene), std::move(setup));
}

Simulation::Simulation(std::shared_ptr<const Scene> scene, const Simulation& earlier) {
    const Setup& before = *earlier.state_->setup;
    auto setup = set_up(*scene, edited_world(before.world, scene_colliders(*scene), scene->settings.culling),
                        before.looks);
    state_ = std::make_unique<State>(std::move(scene), std::move(setup));
}

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}

bool only_moved(const Object& before, const Object& after) {
    Object moved = before;
    std::tie(moved.shape, moved.position, moved.rotation, moved.source, moved.motion) =
        std::tie(after.shape, after.position, after.rotation, after.source, after.motion);
    return moved == after && before.motion.moves() == after.motion.moves() &&
           before.motion.waits == after.motion.waits;
}

Simulation Restart::after_moving(std::shared_ptr<const Scene> scene, const Simulation& earlier,
                                 std::span<const std::size_t> moved) {
    auto setup = std::make_shared<Setup>(*earlier.state_->setup);
    if (const Scene& before = earlier.scene();
        scene->movers != before.movers || scene->hazard != before.hazard) {
        setup->members = std::make_shared<const std::vector<Member>>(make_members(*scene));
        if (setup->plan) setup->plan = HazardPlan::make(*scene);
    }
    for (const std::size_t index : moved) {
        const auto id = static_cast<ColliderId>(index);
        const Object& object = scene->objects[index];
        setup->motions.read_again(*scene, id);
        setup->world.replace(id, {object.shape, object.pose(), setup->world.collider(id).surface});
    }
    return Simulation(std::make_unique<Simulation::State>(std::move(scene), std::move(setup)));
}

Simulation::Simulation(const Simulation& other) : state_(std::make_unique<State>(*other.state_)) {
    for (std::size_t mover = 0; mover < state_->memories.size(); ++mover) {
        if (controller_of(body(mover)).info().copyable) continue;
        state_->memories[mover].reset();
        state_->memories_lost = true;
    }
}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation other) noexcept {
    state_ = std::move(other.state_);
    return *this;
}

const Scene& Simulation::scene() const {
    return *state_->scene;
}
const Frame& Simulation::frame() const {
    return state_->frame;
}
const World& Simulation::world() const {
    return state_->world;
}
const Body& Simulation::body(std::size_t mover) const {
    return state_->members->at(mover).body;
}

const ControllerMemory& Simulation::memory(std::size_t mover) const {
    return state_->memories.at(mover);
}

void Simulation::step(FrameTrace* trace) {
    pause_point();
    if (state_->memories_lost) {
        const int reached = frame().number;
        state_ = std::make_unique<State>(state_->scene, state_->setup);
        run_to(reached);
    }
    State& now = *state_;
    ++now.frame.number;
    now.frame.events.clear();
    if (trace) {
        trace->flat = {};
        trace->movers.assign(now.members->size(), {});
    }
    if (!now.frame.failure) now.noting_failure([&] { now.advance_all(trace); });
}

void Simulation::run_to(int frame) {
    while (state_->frame.number < frame)
        step();
}

void Simulation::continue_with(std::shared_ptr<const Scene> scene) {
    if (scene->movers.size() != state_->members->size() ||
        scene->objects.size() != state_->scene->objects.size())
        throw std::invalid_argument("a run can only go on with the same objects and movers");
    state_->scene = std::move(scene);
    state_->players.read_input_again();
}

std::string collider_name(const Scene& scene, ColliderId id) {
    if (is_mover(id)) return (id ^ mover_bit) < scene.movers.size() ? scene.movers[id ^ mover_bit].id : "";
    return id < scene.objects.size() ? scene.objects[id].id : "";
}

} // namespace pushback
