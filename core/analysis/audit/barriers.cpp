#include "core/analysis/audit/barriers.hpp"

#include "core/simulation/character/posture.hpp"
#include "core/world/world_data.hpp"

#include <algorithm>
#include <numbers>

namespace pushback {
namespace {

constexpr int most_put_downs = 32;
/// Metres by which a jump may fall short, and still be taken for the way that was meant.
constexpr double most_shortfall = 4;

/// A barrier that may be on the way.
struct Suspect {
    Barrier barrier; ///< a jump is not yet measured
    Vec3 from{0};
    Vec3 beyond{0};
    double rank = 0; ///< the least is tried first
    bool moves = false;
    std::shared_ptr<const Suspect> first = nullptr; ///< the barrier that it lies behind, if any
};

/// Whether the mover gets from one wide block to another.
bool manages_leap(const AuditLevel& level, double gap, double rise) {
    constexpr double side = 200;
    Scene course;
    course.settings = level.scene->settings;
    course.movers = level.scene->movers;
    course.movers[0].hazard = {};
    for (const Vec3& top : {Vec3(-side / 2, 0, 0), Vec3(gap + side / 2, rise, 0)}) {
        Object& block = course.objects.emplace_back();
        block.shape = Shape::make_box(Vec3(side));
        block.position = top - up * (side / 2);
    }
    const AuditLevel trial(std::make_shared<const Scene>(std::move(course)), level.gait);
    const double y = level.extent.y + level.body.settings.skin;
    Rig rig(trial);
    return rehearse_leap(rig, state_at(trial, {-level.width(), y, 0}),
                         {{{gap + level.width() / 2, rise + y, 0}}}, {})
        .made;
}

/// The most that is managed, to a few millimetres.
double most_managed(double good, double bad, const std::function<bool(double)>& manages) {
    while (bad - good > 0.002) {
        const double middle = (good + bad) / 2;
        (manages(middle) ? good : bad) = middle;
    }
    return good;
}

/// Nothing if its size alone does not explain why the jump fails.
std::optional<Barrier> measured_jump(const AuditLevel& level, const Suspect& suspect) {
    Barrier barrier = suspect.barrier;
    if (suspect.moves || barrier.one.collider == no_collider) return std::nullopt;
    const WorldData& world = level.start.world().data();
    Vec3 near = suspect.from;
    Vec3 far(0);
    for (int round = 0; round < 4; ++round) {
        far = nearest_rim(world.piece(barrier.other), near);
        near = nearest_rim(world.piece(barrier.one), far);
    }
    const double gap = glm::length(horizontal(far - near));
    const double rise = far.y - near.y;
    if (manages_leap(level, gap, rise)) return std::nullopt;
    if (manages_leap(level, 0, rise)) {
        barrier.kind = Barrier::Kind::gap;
        barrier.position = (near + far) / 2.0;
        barrier.excess = gap - most_managed(0, gap, [&](double it) { return manages_leap(level, it, rise); });
    } else if (rise > 0 && manages_leap(level, gap, 0)) {
        barrier.position = far;
        barrier.excess =
            rise - most_managed(0, rise, [&](double it) { return manages_leap(level, gap, it); });
    } else {
        return std::nullopt;
    }
    return barrier;
}

/// Looks round a place at a wall for openings that a smaller mover would get through.
class OpeningSearch {
public:
    OpeningSearch(const AuditLevel& level, const BotState& from, std::vector<Suspect>& suspects)
        : level_(level), world_(from.world(level)), suspects_(suspects),
          least_(crouched_shape(level.body.shape, level.body.rotation, level.mover().character)),
          half_height_(bounds(least_, {Vec3(0), level.body.rotation}).max.y), skin_(level.body.settings.skin),
          at_(standing_position(level, from) - up * (level.extent.y - half_height_)) {}

    void look_for_narrow() {
        constexpr std::size_t most_parts = 16;
        std::vector<Part> parts = world_->parts_in(grown({at_, at_}, Vec3(level_.width(), 0, level_.width())),
                                                   level_.body.solids());
        parts.resize(std::min(parts.size(), most_parts));
        for (std::size_t i = 0; i < parts.size(); ++i)
            for (std::size_t j = 0; j < i; ++j) {
                const Convex side = world_->data().piece(parts[i]);
                const Contact gap = separate(side, side.center, world_->data().piece(parts[j]));
                const double excess = 2 * (level_.shape.reach(gap.normal) + skin_) - gap.distance;
                if (excess <= 0 || gap.distance < level_.width() / 4 || std::abs(gap.normal.y) > 0.01)
                    continue;
                const Vec3 abreast =
                    at_ + gap.normal * (glm::dot(gap.point - at_, gap.normal) + gap.distance / 2);
                const Shape thin =
                    Shape::make_capsule(std::min(gap.distance / 2 - hair, half_height_), 2 * half_height_);
                for (const double way : {1.0, -1.0})
                    pass(thin, abreast, glm::cross(up, gap.normal) * way,
                         {Barrier::Kind::narrow, abreast, parts[j], parts[i], excess});
            }
    }

    void look_for_low(const Vec3& heading) {
        const Vec3 floor = at_ + heading * (0.6 * level_.width()) - up * (half_height_ + skin_);
        const double needed = 2 * (half_height_ + skin_);
        const auto roof = level_.solid_line(*world_, floor + up * skin_, up * (needed - skin_));
        if (!roof || roof->contact.normal.y > -0.99) return;
        const double height = roof->contact.point.y - floor.y;
        if (height < needed / 3) return;
        const double side = level_.width() / std::numbers::sqrt2;
        pass(Shape::make_box({side, height - 2 * hair, side}), {at_.x, floor.y + height / 2, at_.z}, heading,
             {Barrier::Kind::low,
              roof->contact.point,
              {},
              {roof->collider, roof->contact.triangle},
              needed - height});
    }

private:
    /// Takes a smaller shape through, to the first place beyond that has room for the mover.
    void pass(const Shape& small, const Vec3& from, const Vec3& heading, const Barrier& barrier) {
        bool squeezed = false;
        for (int i = 1; i <= 40; ++i) {
            const Vec3 by = heading * (i * level_.width() / 4);
            if (world_->cast_shape(small, {from}, by, level_.body.solids())) return;
            const Vec3 beyond = Vec3(from.x, at_.y + level_.extent.y - half_height_, from.z) + by;
            const bool room = level_.has_room(*world_, padded(level_.body.shape, skin_), beyond);
            squeezed = squeezed || !room;
            if (!room || !squeezed) continue;
            suspects_.push_back({barrier, at_, beyond + heading * level_.width(), barrier.excess});
            if (!level_.has_room(*world_, level_.body.shape, suspects_.back().beyond))
                suspects_.back().beyond = beyond;
            return;
        }
    }

    const AuditLevel& level_;
    std::shared_ptr<const World> world_;
    std::vector<Suspect>& suspects_;
    Shape least_; ///< the mover's, as low as it gets
    double half_height_;
    double skin_;
    Vec3 at_; ///< the centre of that shape
};

/// The slightest for each cell beyond.
using Suspects = std::map<std::uint64_t, Suspect>;

void add_suspects(const AuditLevel& level, const AuditPlace& place, const Known& known,
                  const std::shared_ptr<const Suspect>& first, Suspects& suspects) {
    const BotState& from = place.state;
    const Vec3& at = from.mover.position;
    std::vector<Suspect> found;
    for (const Landing& landing : find_landings(level, from, known.covered, most_shortfall)) {
        const Vec3 by = landing.position - at;
        // The length of the jump decides between places under one ledge.
        const double rank = std::max(shortfall(level, by), 0.0) + level.width() + glm::length(by) / 100;
        found.push_back({{.one = from.mover.support, .other = landing.part},
                         at,
                         landing.position,
                         rank,
                         landing.local || level.rides(from.mover)});
    }
    if (place.walls != 0) {
        OpeningSearch openings(level, from, found);
        openings.look_for_narrow();
        for (int octant = 0; octant < 8; ++octant)
            if (const Vec3 heading = turned({1, 0, 0}, 45 * octant);
                (place.walls >> octant_of(-heading) & 1) != 0)
                openings.look_for_low(heading);
    }
    for (Suspect& suspect : found) {
        double to_goal = HUGE_VAL;
        for (std::size_t i = 0; i < known.goal_distances.size(); ++i)
            if (const Goal& goal = level.scene->goals[i]; goal.reach && known.goal_distances[i] > 0)
                to_goal = std::min(to_goal, glm::distance(goal.position, suspect.beyond));
        suspect.rank += to_goal / 200;
        suspect.first = first;
        Suspect& kept =
            suspects.try_emplace(cell_key(level.cell_at(suspect.beyond), 0), suspect).first->second;
        if (suspect.rank < kept.rank) kept = suspect;
    }
}

} // namespace

std::vector<std::optional<Barrier>> find_barriers(const AuditLevel& level, Exploration search,
                                                  const AuditListener& listener) {
    const std::vector<Goal>& goals = level.scene->goals;
    std::vector<std::optional<Barrier>> barriers(goals.size());
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < goals.size(); ++i)
        if (goals[i].reach && search.known().goal_distances[i] > 0) open.push_back(i);

    Suspects suspects;
    std::shared_ptr<const Suspect> first;
    std::size_t looked_at = 0;
    for (int tries = 0; tries < most_put_downs && !open.empty(); ++tries) {
        for (; looked_at < search.places().size(); ++looked_at)
            if (const AuditPlace& place = search.places()[looked_at]; is_take_off(level, place))
                add_suspects(level, place, search.known(), first, suspects);
        std::erase_if(suspects, [&](const auto& it) {
            return stood_near(level, search.known().covered, it.second.beyond, 0);
        });
        if (suspects.empty()) break;
        const Suspect suspect = suspects
                                    .extract(std::ranges::min_element(
                                        suspects, {}, [](const auto& it) { return it.second.rank; }))
                                    .mapped();
        first = suspect.first ? suspect.first : std::make_shared<const Suspect>(suspect);
        const bool finished = search.put_down(suspect.beyond, listener);
        std::erase_if(open, [&](std::size_t goal) {
            if (search.known().goal_distances[goal] > 0) return false;
            barriers[goal] =
                first->barrier.kind == Barrier::Kind::ledge ? measured_jump(level, *first) : first->barrier;
            return true;
        });
        if (!finished) break;
    }
    return barriers;
}

} // namespace pushback
