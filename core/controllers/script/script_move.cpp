#include "core/controllers/script/script_move.hpp"

#include "core/solver/recording.hpp"

#include <algorithm>

namespace pushback {
namespace {

constexpr std::size_t steps_shown_of_failure = 50;
/// A mover in a pit that makes less than this share of its fall stands there.
constexpr double wedged_share = 0.05;

bool moves_alike(const Vec3& a, const Vec3& b) {
    return glm::distance(a, b) <= no_move;
}

} // namespace

ScriptMove::ScriptMove(const MoveContext& context, const Vec3& wanted)
    : move_(context), start_(context.state), wanted_(wanted) {
    move_.leave_ground();
    move_.pass = Pass::xyz;
}

std::vector<Hit> ScriptMove::touching(double gap) {
    const Vec3& at = move_.state.position;
    std::vector<Hit> hits;
    for (Nearby& part : move_.near.around(move_.near.bounds_at(at, move_.skin + std::max(gap, 0.0))))
        if (const Contact& contact = move_.near.contact(part, at); contact.distance - move_.skin < gap)
            hits.emplace_back(part, 0, contact);
    return hits;
}

std::vector<Hit> ScriptMove::overlaps(bool each_triangle) {
    std::vector<Hit> hits;
    for (const Hit& hit : touching(-contact_slack)) {
        // As in `iterate`: pushes in a corner shrink for ever, so there 0.01 mm counts as clear.
        if (move_.skin - hit.contact.distance <= 1e-5 && !move_.walkable(hit.contact.normal)) continue;
        move_.result.depth = std::max(move_.result.depth, hit.contact.depth());
        if (each_triangle || hits.empty() || hits.back().part.collider != hit.part.collider ||
            move_.near.piece(hit.part).core == Core::box) // a step of stairs
            hits.push_back(hit);
        else if (hit.contact.distance < hits.back().contact.distance)
            hits.back() = hit;
    }
    if (!hits.empty()) count_iteration();
    met_.insert(met_.end(), hits.begin(), hits.end());
    return hits;
}

std::optional<Hit> ScriptMove::cast(const Vec3& by) {
    last_cast_.reset();
    if (moves_alike(by, Vec3(0))) return std::nullopt;
    // With no skin at all, a cast's contact would have no direction.
    const double margin = std::max(move_.skin, thinnest_skin);
    move_.near.note_tight(move_.state.position, margin);
    const std::optional<Hit> hit = move_.near.cast(move_.state.position, by, margin);
    if (!hit) return hit;
    count_iteration();
    last_cast_ = {move_.state.position, by, *hit};
    if (glm::length(by) * hit->time <= glm::length(wanted_) + deepest_touch) met_.push_back(*hit);
    return hit;
}

std::vector<Nearby> ScriptMove::nearby(double margin) {
    const Aabb region = move_.near.bounds_at(move_.state.position, move_.skin + margin);
    std::vector<Nearby> parts;
    for (const Nearby& part : move_.near.around(region))
        if (meets(part.shape.bounds(), region)) parts.push_back(part);
    return parts;
}

void ScriptMove::count_iteration() {
    move_.result.iterations = std::max(move_.result.iterations, ++move_.iteration);
}

void ScriptMove::record(Step step, int line) {
    step.line = line;
    move_.record([&] { return step; });
}

void ScriptMove::go(const Vec3& by, int line) {
    const std::optional<Cast> cast = std::exchange(last_cast_, std::nullopt);
    // A move that goes just as far as the cast before it is drawn as that cast, cut short.
    const bool cut = cast && cast->from == move_.state.position && moves_alike(by, cast->by * cast->hit.time);
    Step step{.wanted = by, .before = move_.state.position};
    if (cut) {
        step = move_.about(StepKind::hit, cast->hit.part, cast->hit.contact);
        step.wanted = cast->by;
        step.time = cast->hit.time;
        step.push = by - cast->by;
    }
    move_.state.position += by;
    if (move_.trace == nullptr || (!cut && by == Vec3(0))) return;
    if (cut)
        sum_cut_move(*move_.trace, step.before, step.wanted, step.time, move_.state.position);
    else
        sum_free_move(*move_.trace, step.before, by, move_.state.position);
    record(step, line);
}

void ScriptMove::push(const Vec3& by, const Hit* from, int line) {
    Step step{.kind = StepKind::apply, .before = move_.state.position};
    if (from != nullptr) {
        step = move_.about(StepKind::push, from->part, from->contact);
        step.measure = step.depth = std::max(move_.skin - from->contact.distance, 0.0);
        met_.push_back(*from);
    }
    step.push = by;
    move_.state.position += by;
    if (move_.trace != nullptr) sum_pushed(*move_.trace, step.before, by, move_.state.position);
    record(step, line);
}

void ScriptMove::land(const Hit* on, int line) {
    Hit ground;
    ground.contact.point = move_.state.position - up * move_.near.extent().y;
    if (on != nullptr)
        ground = *on;
    else
        for (const Hit& hit : touching(deepest_touch))
            if (move_.walkable(hit.contact.normal)) ground = hit;
    move_.stand_on(ground.part, ground.contact);
    if (!set_velocity_) move_.state.velocity.y = std::max(move_.state.velocity.y, 0.0);
    if (move_.trace != nullptr && ground.part.collider != no_collider)
        record(move_.about_slope(StepKind::land, ground.part, ground.contact), line);
}

void ScriptMove::set_velocity(const Vec3& velocity) {
    move_.state.velocity = velocity;
    set_velocity_ = true;
}

void ScriptMove::begin_pass(Pass pass) {
    move_.pass = pass;
    move_.iteration = 0;
}

void ScriptMove::give_up(int line) {
    move_.result.hit_limit = true;
    record(move_.about(StepKind::limit, {}, {move_.state.position, Vec3(0)}, move_.iteration,
                       move_.settings.max_iterations),
           line);
}

std::vector<Hit> ScriptMove::held_by(const Vec3& made) {
    const Vec3 change = made - wanted_;
    if (moves_alike(made, wanted_)) return {};
    const bool held_up = change.y > no_move;
    const bool pulled_down = change.y < -no_move && move_.state.velocity.y <= 0;
    std::vector<Hit> hits;
    const auto weigh = [&](const std::vector<Hit>& some, bool ground_holds) {
        for (const Hit& hit : some)
            if (const Vec3& normal = hit.contact.normal;
                move_.walkable(normal) ? ground_holds : glm::dot(change, normal) > no_move)
                hits.push_back(hit);
    };
    weigh(met_, held_up);
    weigh(touching(deepest_touch), held_up || pulled_down);
    // A script that refuses a whole move stops short by as much as that move.
    if (held_up &&
        std::ranges::none_of(hits, [](const Hit& hit) { return hit.contact.normal.y > upright_slack; }))
        weigh(touching(deepest_touch + std::abs(wanted_.y)), true);
    return hits;
}

void ScriptMove::finish() {
    MoverState& state = move_.state;
    const Vec3 made = state.position - start_.position;
    const std::vector<Hit> hits = held_by(made);
    const bool thrown_up = set_velocity_ && state.velocity.y > 0;
    bool sets_ground = !state.grounded() && !thrown_up;
    for (const Hit& hit : hits) {
        const bool ground = move_.walkable(hit.contact.normal);
        if (!ground) move_.result.blocker = hit.part;
        if (!set_velocity_ && move_.absorb(hit.part, hit.contact)) sets_ground = false;
        if (sets_ground && (ground || (hit.contact.normal.y > upright_slack && !state.grounded())))
            move_.stand_on(hit.part, hit.contact, ground ? Ground::firm : Ground::steep);
    }
    // In a pit nothing is ground, and the fall would gain speed for ever.
    const auto opposes = [&](const Hit& hit) {
        return glm::dot(horizontal(hit.contact.normal), horizontal(state.ground_normal)) < -upright_slack;
    };
    if (state.ground == Ground::steep && !set_velocity_ &&
        (std::ranges::any_of(hits, opposes) || std::ranges::any_of(touching(deepest_touch), opposes))) {
        state.velocity.y = std::max(state.velocity.y, std::min(made.y, 0.0) / move_.request.dt);
        if (std::abs(made.y) < wedged_share * -wanted_.y) state.ground = Ground::wedged;
    }
    move_.finish();
}

void ScriptMove::abandon() {
    move_.state = start_;
    Trace* trace = move_.trace;
    if (trace == nullptr || trace->steps.size() <= steps_shown_of_failure) return;
    trace->steps.resize(steps_shown_of_failure);
    std::erase_if(trace->sums, [](const Sum& sum) { return sum.step >= steps_shown_of_failure; });
    std::erase_if(trace->notes, [](const ScriptNote& note) { return note.step > steps_shown_of_failure; });
}

} // namespace pushback
