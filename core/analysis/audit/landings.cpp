#include "core/analysis/audit/landings.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/world/world_data.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <utility>

namespace pushback {
namespace {

/// Metres. Ground further down is found by dropping onto it.
constexpr double deepest_landing = 8;

double highest_landing(const AuditLevel& level) {
    return level.jump_height() + std::max(level.body.settings.step_height, level.width() / 2);
}

/// How far an object must go along its waypoints to be nearest to a place.
Vec3 nearest_travel(const Object& object, const Vec3& now, const Vec3& place) {
    std::vector<Vec3> stops = object.motion.waypoints;
    if (object.motion.repeat == Repeat::loop) stops.push_back(object.position);
    Vec3 best = now;
    Vec3 last = object.position;
    for (const Vec3& stop : stops) {
        const Vec3 point = nearest_on_segment(place, std::exchange(last, stop), stop);
        if (glm::distance(point, place) < glm::distance(best, place)) best = point;
    }
    return best - now;
}

class LandingSearch {
public:
    LandingSearch(const AuditLevel& level, const BotState& from, const CoveredCells& covered, double slack)
        : level_(level), from_(from), world_(from.world(level)), covered_(covered), slack_(slack),
          at_(standing_position(level, from)), lift_(up * (level.extent.y + level.body.settings.skin)),
          least_upward_(maths::cos(glm::radians(level.body.settings.max_slope)) - 1e-9) {}

    std::vector<Landing> find() {
        const double range = slack_ - shortfall(level_, up * -deepest_landing);
        const Aabb region{at_ - lift_ - Vec3(range, deepest_landing, range),
                          at_ - lift_ + Vec3(range, highest_landing(level_) + slack_, range)};
        const std::vector<Object>& objects = level_.scene->objects;
        for (const Part& part : world_->parts_in(region, level_.body.filter))
            if (objects[part.collider].motion.waypoints.empty()) look_at(part, Vec3(0));
        for (ColliderId id = 0; level_.changes && id < objects.size(); ++id) {
            if (objects[id].motion.waypoints.empty() || world_->removed(id) ||
                id == from_.mover.support.collider)
                continue;
            const Vec3 travel = nearest_travel(objects[id], world_->collider(id).pose.position, at_ - lift_);
            for (const Part& part : world_->data().parts_of(id, shifted(region, -travel), level_.body.filter))
                look_at(part, travel);
        }
        return std::move(found_);
    }

private:
    void look_at(const Part& part, const Vec3& travel) {
        const Convex piece = world_->data().piece(part);
        if (piece.core == Core::polygon && std::abs((piece.axes * piece.normal).y) < least_upward_) return;
        const Aabb box = piece.bounds();
        const Vec3 place = at_ - travel;
        Vec3 nearest = glm::clamp(place, box.min, box.max);
        nearest.y = piece.core == Core::polygon ? box.min.y : nearest.y - lift_.y;
        if (shortfall(level_, nearest + lift_ - place) > slack_) return;

        const Vec3 rim = nearest_rim(piece, place);
        const Vec3 inwards = horizontal(middle_of(piece) - rim);
        const double inset =
            piece.round() ? 1 : level_.width() / 2 / std::max(glm::length(inwards), level_.width() / 2);
        const Vec3 guess = rim + inwards * inset + lift_;
        if (shortfall(level_, guess - place) > slack_ ||
            stood_near(level_, covered_, guess + travel, from_.phase))
            return;
        const std::optional<Vec3> stand = stand_near(guess);
        if (!stand) return;
        const Vec3 position = *stand + travel;
        if (stood_near(level_, covered_, position, from_.phase) || level_.enters_pit(position, position))
            return;
        if (level_.scene->objects[part.collider].motion.moves() ||
            !level_.scene->objects[part.collider].hazard.parent.empty())
            found_.push_back({position, part, world_->collider(part.collider).pose.to_local(*stand)});
        else if (way_is_open(position, 0) || way_is_open(position, level_.jump_height()))
            found_.push_back({position, part, std::nullopt, horizontal(rim - place)});
    }

    static Vec3 middle_of(const Convex& piece) {
        Vec3 sum(0);
        for (const Vec3& vertex : piece.vertices())
            sum += vertex / static_cast<double>(piece.vertices().size());
        return piece.center + piece.axes * sum;
    }

    /// Let down from a little higher, since the ground may slope.
    std::optional<Vec3> stand_near(const Vec3& guess) const {
        const Body& body = level_.body;
        for (const double above : {0.02, level_.width()}) {
            const Vec3 drop = up * -(above + level_.width());
            const auto hit =
                world_->cast_shape(body.shape, {guess + up * above, body.rotation}, drop, body.filter);
            if (hit && hit->time > 0 && hit->contact.normal.y >= least_upward_)
                return guess + up * (above + body.settings.skin) + drop * hit->time;
        }
        return std::nullopt;
    }

    /// Up by at least `rise`, across and down.
    bool way_is_open(const Vec3& to, double rise) const {
        const double y = std::max(at_.y + rise, to.y);
        const std::array corners{at_, Vec3(at_.x, y, at_.z), Vec3(to.x, y, to.z), to};
        for (std::size_t i = 1; i < corners.size(); ++i)
            if (level_.solid_line(*world_, corners[i - 1], corners[i] - corners[i - 1])) return false;
        return true;
    }

    const AuditLevel& level_;
    const BotState& from_;
    std::shared_ptr<const World> world_;
    const CoveredCells& covered_;
    double slack_;
    Vec3 at_;
    Vec3 lift_; ///< from the ground to the mover's centre
    double least_upward_;
    std::vector<Landing> found_;
};

} // namespace

double shortfall(const AuditLevel& level, const Vec3& by) {
    const Character& character = level.mover().character;
    const double fall = std::max(level.jump_height() - by.y, 0.0) + level.width() / 2;
    const double pull = level.gravity * std::max(character.fall_multiplier, 0.01);
    const double falling = pull > 0 ? std::sqrt(2 * fall / pull) : 0;
    const double held_back = character.max_fall_speed > 0 ? fall / character.max_fall_speed : 0;
    const double seconds = character.coyote_time + level.rise_time() + falling + held_back;
    const double beyond = glm::length(horizontal(by)) - level.gait.run * seconds - 2 * level.width();
    const double above = by.y - highest_landing(level);
    return above > 0 ? above + std::max(beyond, 0.0) : beyond;
}

bool stood_near(const AuditLevel& level, const CoveredCells& covered, const Vec3& position,
                std::uint8_t phase) {
    const AuditCell cell = level.cell_at(position);
    for (const int y : {0, -1, 1})
        for (const int x : {0, -1, 1})
            for (const int z : {0, -1, 1})
                if (covered.contains(cell_key(cell + AuditCell(x, y, z), phase))) return true;
    return false;
}

std::vector<Landing> find_landings(const AuditLevel& level, const BotState& from, const CoveredCells& covered,
                                   double slack) {
    return level.gravity > 0 ? LandingSearch(level, from, covered, slack).find() : std::vector<Landing>();
}

Vec3 nearest_rim(const Convex& piece, const Vec3& place) {
    const Vec3 above(place.x, piece.bounds().max.y + 0.01, place.z);
    return separate(make_frame({}), above, piece).point;
}

} // namespace pushback
