#include "core/simulation/crowd.hpp"

#include "core/controllers/controllers.hpp"
#include "core/controllers/script/script_controller.hpp"
#include "core/simulation/hazards/hazard_run.hpp"
#include "core/simulation/knock_on.hpp"
#include "core/solver/stages.hpp"
#include "core/world/world_data.hpp"

#include <numeric>
#include <utility>

namespace pushback {
namespace {

/// Enough for a push to pass down a queue of about ten.
constexpr int sharing_rounds = 200;

/// Scripts know colliders by their ids.
void name_colliders_for_scripts(const Scene& scene, std::vector<Member>& members) {
    std::shared_ptr<const Controller> shared;
    for (Member& member : members) {
        if (member.body.controller.get() != &script_controller()) continue;
        if (!shared) {
            ColliderNames names;
            for (const Object& object : scene.objects)
                names.objects.push_back(object.id);
            for (const Mover& mover : scene.movers)
                names.movers.push_back(mover.id);
            shared = make_script_controller(std::move(names));
        }
        member.body.controller = shared;
    }
}

/// One that stands on another is carried by what carried that one in the last step.
void note_bearers(std::span<const MoverFrame> movers, std::span<MoveRequest> requests) {
    for (std::size_t i = 0; i < movers.size(); ++i) {
        const MoverState& state = movers[i].state;
        const bool borne = state.grounded() && is_mover(state.support.collider);
        requests[i].bearer_velocity =
            borne ? movers[state.support.collider & ~mover_bit].state.ground_velocity : Vec3(0);
    }
}

} // namespace

Member::Member(const Mover& mover, const Filter& filter)
    : body{mover.shape, mover.pose().rotation, mover.solver, filter,
           controller_to_hold(mover.controller, mover.solver.method)},
      solid(mover.solid) {
    set_rotation(body.rotation);
}

bool Member::only_blocks() const {
    return body.controller.get() == &godot_controller();
}

void Member::set_rotation(const Quat& rotation) {
    body.rotation = rotation;
    shape = make_convex(body.shape, {Vec3(0), rotation}, nullptr);
    extent = shape.bounds().max;
}

void Member::set_shape(const Shape& next) {
    body.shape = next;
    set_rotation(body.rotation);
}

std::vector<Member> make_members(const Scene& scene) {
    std::vector<Member> members;
    members.reserve(scene.movers.size());
    for (const Mover& mover : scene.movers)
        members.emplace_back(mover, mover_filter(scene, mover));
    name_colliders_for_scripts(scene, members);
    std::vector<std::uint32_t> by_id(members.size());
    std::iota(by_id.begin(), by_id.end(), 0);
    std::ranges::sort(by_id, {}, [&](std::uint32_t i) {
        return std::pair<const std::string&, std::uint32_t>(scene.movers[i].id, i);
    });
    for (std::uint32_t place = 0; place < by_id.size(); ++place)
        members[by_id[place]].seniority = place;
    return members;
}

void place_bodies(MoverMap& map, std::span<const Member> members, std::span<const MoverFrame> frames) {
    for (std::size_t i = 0; i < members.size(); ++i)
        map.place(i, members[i].box_at(frames[i].state.position));
}

/// Any mover may be shoved as far as the `fastest` one goes.
void Crowd::find_neighbours(std::span<const Member> members, std::span<const MoverFrame> movers,
                            double fastest) {
    reaches_.resize(solids_.size());
    for (std::size_t place = 0; place < solids_.size(); ++place) {
        const std::uint32_t i = solids_[place];
        const SolverSettings& settings = members[i].body.settings;
        const Vec3& at = movers[i].state.position;
        // A fall can turn into a slide, and a walk into a climb.
        const double any_way = 2 * fastest + std::abs(plans_[i].wanted.y) + settings.skin + 0.1;
        reaches_[place] =
            grown({at, at}, members[i].extent + any_way + up * (settings.step_height + settings.snap));
    }
    near_.update(reaches_);
    for (std::size_t place = 0; place < solids_.size(); ++place) {
        std::vector<std::uint32_t>& neighbours = plans_[solids_[place]].neighbours;
        neighbours.clear();
        for (const std::uint32_t other : near_.of(place))
            if (meets(reaches_[place], reaches_[other])) neighbours.push_back(solids_[other]);
    }
}

void Crowd::find_meetings(std::span<const Member> members, std::span<const MoverFrame> movers) {
    meetings_.clear();
    for (const std::uint32_t a : solids_) {
        for (const std::uint32_t b : plans_[a].neighbours) {
            if (members[b].seniority < members[a].seniority) continue;
            if (members[a].only_blocks() || members[b].only_blocks()) continue;
            Convex other = members[b].shape;
            other.center = movers[b].state.position;
            const Vec3& at = movers[a].state.position;
            const Vec3 closing = horizontal(plans_[a].wanted - plans_[b].wanted);
            const double skin = std::max(members[a].body.settings.skin, members[b].body.settings.skin);
            Contact contact = separate(members[a].shape, at, other);
            double room = std::max(0.0, contact.distance - skin);
            const bool apart = room > contact_slack;
            if (const std::optional<CastHit> hit =
                    cast(members[a].shape, at, closing, other, contact, skin)) {
                contact = hit->contact;
                room = -glm::dot(closing, contact.normal) * hit->time;
            } else if (room > 0.1) { // too far off for a push to be passed on
                continue;
            }
            const double level = glm::length(horizontal(contact.normal));
            if (level < 0.7) continue; // one stands on the other
            contact.normal = horizontal(contact.normal) / level;
            // A mover that stops at what it meets does not push it.
            const bool a_leads =
                -glm::dot(plans_[a].wanted, contact.normal) >= glm::dot(plans_[b].wanted, contact.normal);
            if (members[a_leads ? a : b].body.settings.response == Response::stop) continue;
            meetings_.push_back({a, b, contact, room / level, 0, apart});
        }
    }
}

/// Movers weigh the same, so each of two gives up half of what they would overlap by.
void Crowd::share_pushes() {
    for (int round = 0; round < sharing_rounds; ++round) {
        double largest = 0;
        for (Meeting& meeting : meetings_) {
            Plan& a = plans_[meeting.a];
            Plan& b = plans_[meeting.b];
            const Vec3& normal = meeting.contact.normal;
            const double excess = -glm::dot(a.wanted + a.shove - b.wanted - b.shove, normal) - meeting.room;
            const double change = std::max(excess / 2, -meeting.push);
            meeting.push += change;
            a.shove += normal * change;
            b.shove -= normal * change;
            largest = std::max(largest, std::abs(change));
        }
        if (largest < 1e-9) break;
    }
}

/// No push passes through a wall. Few meetings end in a push across a gap, so this is asked only afterwards.
bool Crowd::drop_walled_meetings(const Movers& all) {
    const auto walled = [&](const Meeting& meeting) {
        if (!meeting.apart || meeting.push <= 0) return false;
        const Member& a = all.members[meeting.a];
        const Member& b = all.members[meeting.b];
        Convex other = b.shape;
        other.center = all.frames[meeting.b].state.position;
        const Contact gap = separate(a.shape, all.frames[meeting.a].state.position, other);
        const Vec3 across = gap.point + gap.normal * gap.distance;
        return all.world.cast_line(gap.point, across, a.body.solids()) &&
               all.world.cast_line(gap.point, across, b.body.solids());
    };
    const auto dropped = std::ranges::remove_if(meetings_, walled);
    if (dropped.empty()) return false;
    meetings_.erase(dropped.begin(), dropped.end());
    for (Meeting& meeting : meetings_)
        meeting.push = 0;
    for (Plan& plan : plans_)
        plan.shove = Vec3(0);
    return true;
}

void Crowd::note_shovers() {
    const auto note = [&](const Meeting& meeting, std::uint32_t mover, std::uint32_t by, double sign) {
        Plan& plan = plans_[mover];
        if (meeting.push <= plan.hardest) return;
        plan.hardest = meeting.push;
        plan.shover = {mover_bit | by};
        plan.shoved_at = {meeting.contact.point, meeting.contact.normal * sign};
    };
    for (const Meeting& meeting : meetings_) {
        note(meeting, meeting.a, meeting.b, 1);
        note(meeting, meeting.b, meeting.a, -1);
    }
}

/// Those in front go first, to make room. Ids settle the rest, so the order in the file never matters.
void Crowd::order_movers(std::span<const Member> members) {
    bool changed = true;
    const auto follow = [&](Plan& behind, const Plan& ahead) {
        changed = changed || behind.wave <= ahead.wave;
        behind.wave = std::max(behind.wave, ahead.wave + 1);
    };
    for (std::size_t round = 0;
         round < std::min<std::size_t>(meetings_.size(), 32) && std::exchange(changed, false); ++round) {
        for (const Meeting& meeting : meetings_) {
            Plan& a = plans_[meeting.a];
            Plan& b = plans_[meeting.b];
            const double drift = glm::dot(a.wanted + a.shove + b.wanted + b.shove, meeting.contact.normal);
            if (drift > 1e-9) follow(b, a);
            if (drift < -1e-9) follow(a, b);
        }
    }
    // Most follow no one, and so need no sorting.
    const auto leads = [&](std::uint32_t i) { return plans_[i].wave == 0; };
    order_.resize(members.size());
    const auto followers = std::ranges::copy_if(by_seniority_, order_.begin(), leads).out;
    if (followers == order_.end()) return;
    std::ranges::remove_copy_if(by_seniority_, followers, leads);
    std::ranges::sort(followers, order_.end(), {},
                      [&](std::uint32_t i) { return std::pair(plans_[i].wave, members[i].seniority); });
}

void Crowd::muster(std::span<const Member> members) {
    plans_.resize(members.size());
    surroundings_.resize(members.size());
    by_seniority_.resize(members.size());
    for (std::uint32_t i = 0; i < members.size(); ++i)
        by_seniority_[members[i].seniority] = i;
    std::ranges::copy_if(by_seniority_, std::back_inserter(solids_),
                         [&](std::uint32_t i) { return members[i].solid; });
}

void Crowd::step(const Movers& all, std::span<MoveRequest> requests) {
    const std::span<const Member> members = all.members;
    const std::span<MoverFrame> movers = all.frames;
    if (plans_.empty()) muster(members);
    if (!all.world.data().loose.empty()) note_bearers(movers, requests);
    // All ride before any walks, or riders on one platform would be carried into each other.
    riders_.clear();
    double fastest = 0; // squared
    for (std::uint32_t i = 0; i < members.size(); ++i) {
        movers[i].result = {};
        const MoveContext context = all.context(i, requests[i], surroundings_[i]);
        const Vec3 before = movers[i].state.position;
        controller_of(context.body).ride(context);
        Plan& plan = plans_[i];
        plan.wanted = steer(context);
        plan.shove = Vec3(0);
        plan.shover = {};
        plan.hardest = 0;
        plan.wave = 0;
        if (!members[i].solid) continue;
        if (movers[i].state.position != before) riders_.emplace_back(i, movers[i].state.position - before);
        fastest = std::max(fastest, length_squared(horizontal(plan.wanted)));
    }
    if (solids_.size() > 1) {
        if (!riders_.empty()) place_bodies(bodies_, members, movers);
        std::ranges::sort(riders_, {}, [&](const auto& rider) { return members[rider.first].seniority; });
        for (const auto& [i, ridden] : riders_)
            knock_on(all, bodies_, surroundings_[i], i, ridden);
        find_neighbours(members, movers, std::sqrt(fastest));
    }
    find_meetings(members, movers);
    share_pushes();
    while (drop_walled_meetings(all))
        share_pushes();
    note_shovers();
    order_movers(members);

    for (const std::uint32_t i : order_) {
        const Plan& plan = plans_[i];
        obstacles_.clear();
        for (const std::uint32_t other : plan.neighbours)
            obstacles_.push_back({&members[other].body, movers[other].state.position, mover_bit | other});
        requests[i].obstacles = obstacles_;
        const MoveContext context = all.context(i, requests[i], surroundings_[i]);
        if (plan.shover.collider != no_collider) {
            context.result.blocker = plan.shover;
            context.record({.kind = StepKind::shoved,
                            .pass = Pass::prepare,
                            .part = plan.shover,
                            .point = plan.shoved_at.point,
                            .normal = plan.shoved_at.normal,
                            .wanted = horizontal(plan.wanted),
                            .push = plan.shove,
                            .before = context.state.position,
                            .remaining = horizontal(plan.wanted) + plan.shove,
                            .measure = glm::length(plan.shove)});
        }
        advance(context, plan.wanted + plan.shove);
    }
}

} // namespace pushback
