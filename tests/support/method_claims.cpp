// The claims that Why? makes only under the teaching methods.
#include "tests/support/claims.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

constexpr Vec3 level_axes{1, 0, 1};

/// How the mover lay in the skin of what is named, before that pushed it.
std::optional<Touch> overlap(const Witness& w) {
    return w.touch(0, w.place, 1e-7);
}

bool is_ground(const Witness& w, const Touch& touch) {
    return touch.normal.y > std::cos(glm::radians(w.settings.max_slope)) - 1e-6;
}

bool crosses(const Witness& w) {
    return oracle_distance(swept_blob(speck_at(w.from), w.to - w.from), w.named(0)) < 1e-6 &&
           w.gives(1, glm::distance(w.from, w.to));
}

bool ends_inside(const Witness& w) {
    return w.gives(1, -oracle_distance(w.body_at(w.to), w.named(0))) && w.number(1) > 0;
}

bool is_in_a_wall(const Witness& w) {
    const std::optional<Touch> touch = w.touch(0, w.to);
    return w.settings.split && touch && std::abs(touch->normal.y) < 2e-3;
}

bool has_no_split(const Witness& w) {
    return !w.settings.split && !w.is_point();
}

/// It stood level with the top, and so would have cleared the side.
bool sank_beside(const Witness& w) {
    const double above = w.body_at(w.start).box.min.y - w.named(0).box.max.y;
    const std::optional<Touch> touch = overlap(w);
    return touch && !is_ground(w, *touch) && above > -2e-3 && above < w.skin + 2e-3 &&
           w.gives(1, w.start.y - w.landed.y);
}

bool ground_ends_move(const Witness& w) {
    const std::optional<Touch> touch = overlap(w);
    return touch && is_ground(w, *touch) && w.settings.response == Response::stop &&
           glm::dot(w.to - w.landed, (w.landed - w.start) * level_axes) < 0;
}

bool ground_pushes_across(const Witness& w) {
    if (w.about(0).is_mover) return overlap(w).has_value();
    const std::optional<Touch> touch = overlap(w);
    return touch && is_ground(w, *touch) &&
           w.gives(1, (w.skin - touch->gap) * glm::length(touch->normal * level_axes), 1e-6);
}

/// Out to the skin: along the normal, level, straight up, or back the way that it came.
bool push_is(const Witness& w) {
    const std::optional<Touch> touch = overlap(w);
    if (!touch || !w.gives(2, w.skin)) return false;
    if (w.about(0).is_mover) return true;
    const Vec3 move = w.landed - w.start;
    const std::array ways{touch->normal, touch->normal * level_axes, Vec3(0, 1, 0), move, move * level_axes};
    return std::ranges::any_of(ways, [&](const Vec3& way) {
        return w.gives(1, (w.skin - touch->gap) * glm::length(way) / std::abs(glm::dot(way, touch->normal)));
    });
}

/// Other movers may have gone on since.
std::vector<Touch> overlaps(const Witness& w) {
    const Blob body = w.body_at(w.place);
    std::vector<Touch> all = oracle_touches(body, w.blobs(), w.skin + w.jostle);
    std::erase_if(all,
                  [&](const Touch& touch) { return !w.is_mover(*touch.other) && touch.gap > w.skin + 1e-7; });
    return all;
}

bool pushes_add_up(const Witness& w) {
    const std::optional<Touch> touch = overlap(w);
    return touch && overlaps(w).size() > 1 && (w.about(0).is_mover || w.number(1) > w.skin - touch->gap);
}

bool pushes_oppose(const Witness& w) {
    const std::vector<Touch> all = overlaps(w);
    return std::ranges::any_of(all, [&](const Touch& a) {
        return std::ranges::any_of(all, [&](const Touch& b) { return glm::dot(a.normal, b.normal) < 0; });
    });
}

bool keep_off_is(const Witness& w) {
    return w.touch(0, w.place) && w.gives(w.says("Wedged") ? 1 : 2, w.keep_off());
}

bool lies_on_named(const Witness& w, const Vec3& point) {
    return oracle_distance(speck_at(point), w.named(0)) < 2e-3;
}

bool line_meets(const Witness& w) {
    return std::ranges::any_of(w.points_at(w.place), [&](const Vec3& point) {
        return lies_on_named(w, point) && w.gives(1, point.y - w.place.y + w.half_height());
    });
}

bool is_put_on(const Witness& w) {
    return lies_on_named(w, w.to - Vec3(0, w.half_height(), 0)) && w.gives(1, std::abs(w.to.y - w.start.y));
}

bool is_lifted_within(const Witness& w) {
    return oracle_distance(speck_at(w.to - Vec3(0, w.half_height(), 0)), w.named(0)) < 0 &&
           w.gives(1, w.to.y - w.start.y);
}

} // namespace

const std::vector<Claim>& method_claims() {
    static const std::vector<Claim> all{
        {"it did not cross that", crosses, {"Passed through"}},
        {"it is not so deep in that", ends_inside, {"Left {1} m inside"}},
        {"that is no wall", is_in_a_wall, {"tests no wall"}},
        {"split has no part in it", has_no_split, {"split is off"}},
        {"it did not sink beside that", sank_beside, {"Caught on the side"}},
        {"that does not end its move", ground_ends_move, {"landing ends"}},
        {"the ground pushes otherwise", ground_pushes_across, {"downhill by"}},
        {"the push is another", push_is, {"to keep skin"}},
        {"no pushes add up", pushes_add_up, {"adds up"}},
        {"no pushes oppose each other", pushes_oppose, {"cancel each other"}},
        {"that does not keep it so far off", keep_off_is, {"keep its point"}},
        {"it is not put there", is_put_on, {"to stand on {0}"}},
        {"it is not lifted within that", is_lifted_within, {"a floor from inside"}},
        {"its line does not meet that there", line_meets, {"the line of its move"}}};
    return all;
}

} // namespace pushback::test
