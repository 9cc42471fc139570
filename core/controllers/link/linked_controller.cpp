#include "core/controllers/link/linked_controller.hpp"

#include "core/controllers/link/engine_pool.hpp"
#include "core/solver/recording.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// Steps. Without a limit, the suggestions for a run would take time as the square of its length.
constexpr std::size_t longest_searched_replay = 1200;

/// A mover as it was put down, before the first step moved the level or crouched it.
struct LinkOutset {
    Body body;
    LinkStep origin; ///< it has no setup. Copies of frame 0 find their first step through it

    explicit LinkOutset(const MoveContext& context) : body(context.body) {
        origin.level = LinkLevel(context.world, {});
        origin.answer = {context.state.position, context.state.grounded()};
    }

    std::shared_ptr<const LinkStep> first_step(const std::shared_ptr<const LinkSetup>& setup) const {
        if (auto known = origin.find_next(*setup, origin.level.world(), "")) return known;
        const auto first = std::make_shared<LinkStep>();
        first->setup = setup;
        first->level = origin.level;
        first->answer = origin.answer;
        origin.add_next(first);
        return first;
    }
};

struct LinkMemory {
    std::shared_ptr<const LinkOutset> outset;
    std::shared_ptr<const LinkSetup> setup;
    std::shared_ptr<const LinkStep> last;
    SeatTicket ticket; ///< a copy has none, until it steps

    LinkMemory() = default;
    LinkMemory(const LinkMemory& other) : outset(other.outset), setup(other.setup), last(other.last) {}
    LinkMemory& operator=(const LinkMemory&) = delete;
    ~LinkMemory() = default;
};

void update_link_setup(const LinkedController& controller, const Body& body, const MoveRequest& request,
                       LinkMemory& memory) {
    const Character character = request.character != nullptr ? *request.character : Character();
    if (const LinkSetup* old = memory.setup.get();
        old != nullptr && old->body.shape == body.shape && old->body.rotation == body.rotation &&
        old->body.settings == body.settings && old->body.filter == body.filter &&
        old->character == character && old->dt == request.dt && old->gravity == request.gravity)
        return;

    JsonWriter engine;
    controller.write_engine_settings(engine, body.settings);
    const bool same_program = memory.setup && memory.setup->body.settings == body.settings;
    const EngineCommand command = same_program ? memory.setup->command : controller.command(body.settings);
    memory.setup = std::make_shared<const LinkSetup>(
        LinkSetup{body, character, request.dt, request.gravity, command, engine_hello(command),
                  setup_members(body, request, engine.text().empty() ? "" : "{" + engine.text() + "}")});
}

/// The mover's memory, with a setup that is up to date. The engine first hears of a mover at its first step,
/// because start() is not told the rate or the character.
LinkMemory& link_memory(const LinkedController& controller, const MoveContext& context) {
    auto* found = std::any_cast<LinkMemory>(&context.memory);
    LinkMemory& memory = found != nullptr ? *found : context.memory.emplace<LinkMemory>();
    if (!memory.last) {
        if (!memory.outset) memory.outset = std::make_shared<const LinkOutset>(context);
        update_link_setup(controller, memory.outset->body, context.request, memory);
        memory.last = memory.outset->first_step(memory.setup);
    }
    update_link_setup(controller, context.body, context.request, memory);
    return memory;
}

Step linked_step(const MoveContext& context, const LinkContact& contact, const Vec3& before) {
    const SolverSettings& settings = context.body.settings;
    const Vec3 made = context.state.position - before;
    Step step{.kind = contact.kind,
              .part = contact.part,
              .point = contact.point,
              .normal = contact.normal,
              .depth = contact.depth,
              .wanted = made,
              .push = contact.push,
              .before = before,
              .remaining = contact.remaining,
              .measure = slope_degrees(contact.normal.y),
              .limit = settings.max_slope};
    if (step.kind == StepKind::step_up) {
        step.measure = contact.point.y - context.state.footing;
        step.limit = settings.step_height;
    } else if (step.kind == StepKind::snap) {
        step.measure = -made.y;
        step.limit = settings.snap;
    } else if (step.kind == StepKind::recover || step.kind == StepKind::carry) {
        step.push = made;
        step.measure = glm::length(made);
    }
    return step;
}

/// Takes the mover through the places that the engine gave. Where it gave none, the contacts follow the move.
void follow_answer(const MoveContext& context, const LinkAnswer& answer, const Vec3& wanted) {
    MoverState& state = context.state;
    MoveResult& result = context.result;
    const auto finish = [&](const Vec3& tried) {
        const Vec3 before = std::exchange(state.position, answer.position);
        context.record({.iteration = result.iterations, .wanted = tried, .before = before});
    };
    result.iterations = 0;
    double squarest = HUGE_VAL;
    if (std::ranges::none_of(answer.contacts,
                             [](const LinkContact& each) { return each.position.has_value(); }))
        finish(wanted);
    for (const LinkContact& contact : answer.contacts) {
        const Vec3 before = std::exchange(state.position, contact.position.value_or(state.position));
        Step step = linked_step(context, contact, before);
        step.iteration = ++result.iterations;
        context.record(step);
        result.depth = std::max(result.depth, contact.depth);
        // In a corner an engine's order changes from frame to frame, so the squarest is the one that blocks.
        const double facing = glm::dot(contact.normal, wanted);
        if (walkable(context.body.settings, contact.normal) || contact.kind == StepKind::step_up ||
            facing >= squarest)
            continue;
        squarest = facing;
        result.blocker = contact.part;
    }
    if (state.position != answer.position) finish(answer.position - state.position);
}

void take_answered_speed(MoverState& state, const LinkAnswer& answer, const Vec3& rise, const Vec3& wanted) {
    const auto overhead = [](const LinkContact& contact) { return contact.normal.y < -0.1; };
    if (answer.velocity)
        state.velocity.y = answer.velocity->y - state.walk.y;
    else if (answer.grounded ||
             (state.velocity.y > 0 && rise.y < wanted.y && std::ranges::any_of(answer.contacts, overhead)))
        state.velocity.y = 0;
}

/// False if the answer does not say what the mover stands on.
bool take_answered_ground(MoverState& state, const LinkAnswer& answer) {
    const LinkContact* under = nullptr;
    const bool named = answer.support.collider != no_collider;
    const auto supports = [&support = answer.support](const Part& part) {
        return support.triangle < 0 ? part.collider == support.collider : part == support;
    };
    for (const LinkContact& contact : answer.contacts)
        if ((!named || supports(contact.part)) &&
            contact.normal.y > (under != nullptr ? under->normal.y : 0.1))
            under = &contact;
    if (named) state.support = answer.support;
    if (under != nullptr) {
        state.support = under->part;
        state.ground_point = under->point;
        state.ground_normal = under->normal;
    }
    if (answer.normal) state.ground_normal = *answer.normal;
    return named || under != nullptr;
}

} // namespace

void LinkedController::start(const MoveContext& context) const {
    Controller::start(context);
    context.memory.emplace<LinkMemory>().outset = std::make_shared<const LinkOutset>(context);
}

void LinkedController::ride(const MoveContext& context) const {
    if (!link_memory(*this, context).setup->hello->carries) Controller::ride(context);
}

void LinkedController::move(const MoveContext& context, const Vec3& wanted) const {
    LinkMemory& memory = link_memory(*this, context);
    std::string members = step_members(context, wanted);
    if (auto known = memory.last->find_next(*memory.setup, context.world, members)) {
        memory.last = std::move(known);
    } else {
        const auto next = std::make_shared<LinkStep>();
        next->setup = memory.setup;
        next->level = LinkLevel(context.world, memory.last->level);
        next->members = std::move(members);
        if (!memory.ticket) memory.ticket = std::make_shared<const char>();
        step_in_engine(memory.ticket, memory.last, next, context);
        memory.last = next;
    }

    const LinkAnswer& answer = memory.last->answer;
    MoverState& state = context.state;
    take_answered_speed(state, answer, answer.position - state.position, wanted);
    follow_answer(context, answer, wanted);
    state.ground = Ground::air;
    state.support = {};
    state.ground_normal = Vec3(0, 1, 0);
    if (!answer.grounded) return;
    state.ground_point =
        state.position + Vec3(0, bounds(context.body.shape, {Vec3(0), context.body.rotation}).min.y, 0);
    // Only so that a platform can carry it: the ground is looked for as when a mover is put down.
    if (!take_answered_ground(state, answer)) Controller::start(context);
    state.ground = Ground::firm;
    state.footing = state.ground_point.y;
}

bool too_slow_to_replay(const ControllerMemory& memory) {
    const auto* linked = std::any_cast<LinkMemory>(&memory);
    return linked != nullptr && linked->last && linked->last->depth > longest_searched_replay;
}

void require_stateless_engine(const Body& body, std::string_view tool) {
    const auto* linked = dynamic_cast<const LinkedController*>(body.controller.get());
    if (linked == nullptr) return;
    const EngineCommand command = linked->command(body.settings);
    if (!engine_hello(command)->stateless)
        throw InputError(
            fmt::format("{} keeps state that cannot be set. {} goes on from thousands of places, "
                        "and would have to replay the way to each. Try it with method sweep",
                        command.name, tool));
}

} // namespace pushback
