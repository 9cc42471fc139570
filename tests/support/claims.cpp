#include "tests/support/claims.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

constexpr Vec3 upwards{0, 1, 0};
/// Metres in a frame. A lesser move is rounding.
constexpr double least_move = 2e-5;

double across(const Vec3& move) {
    return glm::length(move * Vec3(1, 0, 1));
}

double degrees_between(const Vec3& a, const Vec3& b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

/// The normals of the faces, or of the round surface, that a body touches. Just past its edge, a face is
/// still met.
std::vector<Vec3> surfaces_at(const Blob& body, const Touch& touch) {
    const Blob& other = *touch.other;
    if (other.radius > 0) return {touch.normal};
    std::vector<Vec3> normals;
    for (const Vec3& a : other.edges) {
        for (const Vec3& b : other.edges) {
            if (glm::length(glm::cross(a, b)) < 1e-9) continue;
            const Vec3 normal = glm::normalize(glm::cross(a, b));
            const auto height = [&](const Vec3& point) { return glm::dot(point - other.points[0], normal); };
            const double gap = height(std::ranges::min(body.points, {}, height)) - body.radius -
                               height(std::ranges::max(other.points, {}, height));
            if (gap > touch.gap - 2e-4) normals.push_back(normal);
        }
    }
    return normals;
}

bool lies_on(const Vec3& point, const Blob& blob) {
    return oracle_distance(speck_at(point), blob) < 2e-3;
}

/// Points on the corner, edge or face of a blob that is farthest along a way.
std::vector<Vec3> outline_towards(const Blob& blob, const Vec3& way) {
    const auto height = [&](const Vec3& point) { return glm::dot(point - blob.points[0], way); };
    const double top = height(std::ranges::max(blob.points, {}, height)) - 1e-6;
    std::vector<Vec3> outline;
    for (const Vec3& a : blob.points)
        for (const Vec3& b : blob.points)
            for (int i = 0; i <= (&a == &b ? 0 : 200) && &a <= &b && std::min(height(a), height(b)) > top;
                 ++i)
                outline.push_back(glm::mix(a, b, i / 200.0) + way * blob.radius);
    return outline;
}

// What it does.

/// Of a teaching method. In the frame that it arrives it makes part of its move, all along one line.
bool ends_its_move(const Witness& w) {
    const Vec3 made = (w.to - w.start) * Vec3(1, 0, 1);
    const Vec3 tried = (w.landed - w.start) * Vec3(1, 0, 1);
    const double least = 0.07 * std::max(across(tried), glm::length(w.asked) / w.rate);
    const bool cut =
        glm::dot(tried - made, tried) > 0 && glm::length(glm::cross(made, tried)) < least * across(tried);
    if (w.says("response is stop")) return cut || (w.to.y - w.landed.y) * (w.landed.y - w.start.y) < 0;
    return (cut && w.says("head on")) || across(made) <= least;
}

bool stays(const Witness& w) {
    if (w.settings.method != Method::sweep) return ends_its_move(w);
    if (w.says("response is stop") && w.to.y == w.place.y) return true; // of a fall
    if (glm::dot(w.to - w.place, w.asked) < 0) return true;             // it has slid back
    const double after = (across(w.to - w.place) - 1e-3) * w.rate;
    return after <= 0 || std::min({w.speed(), w.world_speed(), after}) < 0.07 * glm::length(w.asked);
}

bool goes_on(const Witness& w) {
    return w.speed() > 1e-6;
}

bool is_idle(const Witness& w) {
    return std::min(w.speed(), w.world_speed()) < least_move * w.rate &&
           (!w.eager() || glm::length(w.asked) < 0.01);
}

bool makes_its_move(const Witness& w) {
    const Vec3 made = (w.to - w.start) * Vec3(1, 0, 1) * w.rate;
    return !w.eager() || glm::distance(made, w.asked) < 1e-3 * glm::length(w.asked) + least_move * w.rate;
}

bool has_momentum(const Witness& w) {
    return !w.eager();
}

bool speed_is(const Witness& w) {
    const double leeway = least_move * w.rate;
    return (w.gives(1, w.speed(), leeway) || w.gives(1, w.world_speed(), leeway)) &&
           (!w.says("asked") || w.gives(2, glm::length(w.asked)));
}

bool is_slowed(const Witness& w) {
    return w.number(1) <= w.number(2) || w.to.y != w.start.y; // a face may turn a fall aside
}

bool rises_along(const Witness& w) {
    const std::optional<Touch> touch = w.touch(0, w.place);
    return touch && (w.about(0).is_mover || touch->normal.y < 0) && w.to.y > w.place.y;
}

bool rise_ends(const Witness& w) {
    const std::optional<Touch> touch = w.touch(0, w.place);
    return touch && (w.about(0).is_mover || touch->normal.y < 0) &&
           (!w.eager() || w.next().y <= w.to.y + 1e-6);
}

bool is_aloft(const Witness& w) {
    return w.is_off_the_floor(w.to);
}

bool could_not_jump(const Witness& w) {
    return (w.intent.jump > 0 || w.intent.presses_jump) && w.is_off_the_floor(w.from);
}

// What it touches.

bool touches(const Witness& w) {
    // A point is refused a ceiling wherever its feet are, and room_is() finds that.
    return w.touch(0, w.place).has_value() || w.is_perched_on(w.named(0), w.place) ||
           (w.is_point() && w.says("} m under it"));
}

bool touches_both(const Witness& w) {
    const auto met = [&](std::size_t slot) {
        return w.touch(slot, w.place) || std::ranges::any_of(w.reactions, [&](const Vec3& at) {
                   return w.touch(slot, at).has_value();
               });
    };
    return met(0) && met(1);
}

bool is_head_on(const Witness& w) {
    if (w.is_point())
        return std::ranges::any_of(w.points_at(w.place), [&](const Vec3& point) {
            // A flat wall is met where it is cut by the point's height, and a solid where it is nearest.
            const std::vector<Blob> named{w.named(0)};
            const Vec3 normal = oracle_touches(speck_at(point), named, HUGE_VAL).at(0).normal;
            const Blob ahead = swept_blob(speck_at(point), glm::normalize(w.asked) * w.keep_off());
            return oracle_distance(ahead, named[0]) < 0.07 * w.keep_off() ||
                   degrees_between(normal * Vec3(1, 0, 1), -w.asked) < 4;
        });
    const std::optional<Touch> touch = w.touch(0, w.place);
    return touch && (w.about(0).is_mover ? glm::dot(touch->normal, w.asked) < 0
                                         : degrees_between(touch->normal * Vec3(1, 0, 1), -w.asked) < 4);
}

/// How it would come down on what is named.
std::optional<Touch> landing(const Witness& w) {
    const std::vector<Touch> below = w.let_down({w.named(0)}).second;
    return below.empty()
               ? std::nullopt
               : std::optional(Touch{below[0].gap, below[0].normal, below[0].face || w.named(0).radius > 0});
}

/// A flat foot is on what is named, and no face of that goes on under its middle.
bool overhangs(const Witness& w) {
    if (!w.is_perched_on(w.named(0), w.place)) return false;
    const Blob body = w.body_at(w.place);
    const std::optional<Touch> touch = w.touch(0, w.place, 1e-6);
    return !touch || std::ranges::any_of(body.points, [&](const Vec3& end) {
        const double depth = (body.radius + touch->gap) / touch->normal.y + 1e-6;
        return oracle_distance(swept_blob(speck_at(end), upwards * -depth), w.named(0)) > 0;
    });
}

bool is_on_an_edge(const Witness& w) {
    if (w.about(0).is_mover) return touches(w);
    if (overhangs(w)) return true;
    const std::optional<Touch> below = landing(w);
    return below && !below->face;
}

bool is_overhead(const Witness& w) {
    const std::optional<Touch> touch = w.body_touch(0);
    return touch && touch->normal.y < -0.49;
}

/// The second thing named is near, and would be in the way of its head on a step.
bool hangs_over(const Witness& w) {
    const Blob body = w.body_at(w.place);
    const double width = across(body.box.max - body.box.min);
    return w.named(1).box.max.y > body.box.min.y &&
           oracle_distance(swept_blob(body, upwards * w.settings.step_height), w.named(1)) <
               width + w.about(1).travel;
}

bool none_below(const Witness& w) {
    const std::vector<Touch> below = w.let_down(w.objects()).second;
    return std::ranges::all_of(below, [&](const Touch& touch) {
        return oracle_distance(w.body_at(w.place - upwards * w.settings.snap), *touch.other) > w.skin ||
               !touch.face || degrees_between(touch.normal, upwards) > w.settings.max_slope;
    });
}

/// It would come down on a steep part of it, or on an edge.
bool is_no_footing(const Witness& w) {
    if (w.about(0).is_mover) return w.touch(0, w.place, w.settings.snap).has_value();
    const std::optional<Touch> below = landing(w);
    return below && (!below->face || degrees_between(below->normal, upwards) > w.settings.max_slope - 0.1);
}

// What a ruler says.

bool is_over_limit(const Witness& w) {
    return w.number(1) > w.number(2);
}

bool is_within_limit(const Witness& w) {
    return w.number(1) > 0 && w.number(1) <= w.number(2) + 1e-4;
}

bool slope_is(const Witness& w) {
    if (w.about(0).is_mover) return touches(w);
    const std::vector<Blob> named{w.named(0)};
    const auto [at, below] = w.let_down(named);
    const auto slopes_so = [&](const Vec3& normal) {
        return w.gives(1, degrees_between(normal, upwards), 0.1);
    };
    // A flat foot may be beside the face that it walks on.
    const Touch any_face{.gap = -HUGE_VAL, .other = named.data()};
    if (w.says("Walks on") && overhangs(w) &&
        std::ranges::any_of(surfaces_at(w.body_at(w.place), any_face), slopes_so))
        return true;
    if (below.empty()) return false;
    if (w.says("a ridge")) return !below[0].face && slopes_so(below[0].normal);
    return std::ranges::any_of(surfaces_at(w.stander_at(at), below[0]), slopes_so);
}

bool corner_is(const Witness& w) {
    const std::optional<Touch> first = w.body_touch(0);
    const std::optional<Touch> second = w.body_touch(1);
    if (!first || !second) return false;
    for (const Vec3& a : surfaces_at(w.body_at(w.place), *first))
        for (const Vec3& b : surfaces_at(w.body_at(w.place), *second))
            if (w.gives(2, 180 - degrees_between(a, b), 0.1)) return true;
    return false;
}

bool crease_is(const Witness& w) {
    const std::optional<Touch> a = w.touch(0, w.place);
    const std::optional<Touch> b = w.touch(1, w.place);
    return a && b &&
           w.gives(2, std::abs(90 - degrees_between(glm::cross(a->normal, b->normal), upwards)), 0.2);
}

/// Judged where a thing stands by itself on the first object, which is level. Feature levels judge the rest.
bool height_is(const Witness& w) {
    const Blob& floor = w.blobs().front();
    const Blob& thing = w.named(0);
    const Blob body = w.body_at(w.place);
    for (const Blob& other : w.blobs())
        if (&other != &thing && &other != &floor &&
            (oracle_distance(other, swept_blob(thing, -9.0 * upwards), 0.1) < 0.1 ||
             oracle_distance(other, body, 0.3) < 0.3))
            return true;
    double least = 0;
    if (const std::optional<Touch> touch = w.touch(0, w.place);
        touch && body.box.min.y - w.skin < floor.box.max.y + 1e-4 &&
        degrees_between(touch->normal, upwards) > w.settings.max_slope)
        least = oracle_point(body, *touch).y - floor.box.max.y;
    return w.gives(1,
                   std::clamp(w.number(1), std::min(least, thing.box.max.y - floor.box.max.y),
                              thing.box.max.y - floor.box.max.y),
                   1e-3);
}

/// The thing whose top is given reaches that high, though a mesh may do so with another triangle. The ground
/// may fall away across the mover's width, and the mover may be on the side of a step, or have been lifted.
/// It is no lower than the first object, if the mover is over that.
bool top_is(const Witness& w) {
    const Aabb body = w.body_at(w.place).box;
    const double fall = (across(body.max - body.min) + w.skin) * std::tan(glm::radians(w.settings.max_slope));
    const double sole = body.min.y + std::min(w.from.y - w.place.y, 0.0) - w.skin;
    const double floor = w.blobs().front().box.max.y;
    const double lowest = std::max(sole - std::max({fall, w.settings.step_height, w.settings.snap}),
                                   floor < sole + 1e-4 ? floor : -HUGE_VAL);
    return w.named(w.says("top of") ? 3 : 0).box.max.y > lowest + w.number(1) - 0.0051 ||
           (!w.says("top of") && w.why.part.triangle >= 0);
}

/// A level ruler lies across it, at the mover's height.
bool gap_is(const Witness& w) {
    const Blob body = w.body_at(w.place);
    for (const std::size_t side : {0, 1}) {
        const std::vector<Blob> beyond{w.named(1 - side)};
        const Touch apart = oracle_touches(w.named(side), beyond, HUGE_VAL).at(0);
        if (!w.gives(2, apart.gap) || std::abs(apart.normal.y) > 2e-3 || w.number(2) >= w.number(5))
            return false;
        std::vector<Vec3> ends = outline_towards(beyond[0], apart.normal);
        const Vec3 nearest = ends.emplace_back(oracle_point(w.named(side), apart));
        for (int i = 0; i <= 100; ++i)
            ends.emplace_back(nearest.x, glm::mix(body.box.min.y, body.box.max.y, i / 100.0), nearest.z);
        const double inner = apart.gap - 6e-3;
        for (const Vec3& end : ends)
            if (end.y >= body.box.min.y && end.y <= body.box.max.y && lies_on(end, beyond[0]) &&
                lies_on(end + apart.normal * apart.gap, w.named(side)) &&
                w.clear_for(end + apart.normal * 3e-3, apart.normal, inner) == inner)
                return true;
    }
    return false;
}

/// An upright ruler stands under it, somewhere along where the mover touches it.
bool room_is(const Witness& w) {
    if (w.is_point() && w.why.kind == StepKind::stop) {
        const Vec3 knee = w.points_at(w.place)[0];
        const double above = w.clear_for(knee, upwards, 9);
        return lies_on(knee + upwards * above, w.named(0)) && w.number(1) < w.number(4) &&
               w.gives(1, above + w.clear_for(knee, -upwards, 9));
    }
    const std::optional<Touch> touch = w.body_touch(0);
    if (!touch || w.number(1) >= w.number(4)) return false;
    const Blob& over = w.named(0);
    const Blob column = swept_blob(w.body_at(w.place - upwards), 2.0 * upwards);
    const Vec3 met = oracle_point(w.body_at(w.place), *touch);
    std::vector<Vec3> places = outline_towards(over, -upwards);
    places.insert(places.end(), {met, {met.x, over.box.min.y, met.z}});
    double least = HUGE_VAL;
    double most = 0;
    for (const Vec3& place : places) {
        if (!lies_on(place, over) || oracle_distance(column, speck_at(place)) > w.settings.skin + 0.02)
            continue;
        const double room = w.clear_for(place + (touch->normal - upwards) * 1e-4, -upwards, 9);
        least = std::min(least, room);
        most = std::max(most, room);
    }
    return least <= most && w.gives(1, std::clamp(w.number(1), least, most), 1e-3);
}

// What moves it.

bool is_carried(const Witness& w) {
    const Witness::Solid& carrier = w.about(0);
    if (!w.gives(1, glm::distance(w.from, w.place))) return false;
    if (carrier.is_mover) return w.touch(0, w.from).has_value();
    // No point of the mover would go further, if it were fixed to the carrier.
    const Aabb box = w.body_at(w.from).box;
    double farthest = 0;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = glm::mix(box.min, box.max, Vec3(i & 1, i >> 1 & 1, i >> 2));
        farthest =
            std::max(farthest, glm::distance(carrier.is.to_world(carrier.was.to_local(corner)), corner));
    }
    // A teaching method may lift a mover far off an edge that it then counts as its ground.
    const Blob below =
        swept_blob(w.body_at(w.from), upwards * (w.settings.method == Method::sweep ? 0.0 : -9.0));
    return w.number(1) > 0 && w.number(1) <= farthest + 1e-3 &&
           (oracle_distance(below, carrier.before) < w.skin + 2e-3 ||
            w.is_perched_on(carrier.before, w.from));
}

bool is_shoved(const Witness& w) {
    return w.number(1) > 0 && (w.about(0).travel > 0 || w.about(0).is_mover) &&
           w.touch(0, w.place, 2e-3 + w.about(0).travel + w.number(1) + glm::distance(w.from, w.place));
}

bool is_held_back(const Witness& w) {
    return w.number(1) > 0 && (w.about(0).travel == 0 || w.about(0).is_mover) &&
           w.touch(0, w.place, 2e-3 + w.number(1) + glm::distance(w.from, w.place));
}

bool meets_mover(const Witness& w) {
    // The two share the push before either moves.
    return w.about(0).is_mover && touches(w);
}

bool began_inside(const Witness& w) {
    // An object, or a ride, may have brought them together since.
    const double reach = w.about(0).travel + (w.about(0).is_mover ? w.jostle : 0);
    return w.number(1) > 0 && oracle_distance(w.body_at(w.from), w.about(0).before) < reach;
}

bool is_crushed(const Witness& w) {
    return w.touch(0, w.place, w.about(0).travel + glm::distance(w.from, w.place)) &&
           w.about(0).travel + w.about(1).travel > 0;
}

bool used_all_iterations(const Witness& w) {
    return w.gives(1, w.settings.max_iterations);
}

const std::vector<Claim>& claims() {
    static const std::vector<Claim> all{
        {"it goes on", stays, {"Stopped", "Cornered", "Stays on"}},
        {"it does not go on", goes_on, {"Turned aside", "Slides along", "Pushed along"}},
        {"it is not idle", is_idle, {"Stands still", "Stands between", "Lands on", "m straight"}},
        {"it goes up or down", keeps_its_height, {"Stands still", "Stands between"}},
        {"it does not come down from the air", comes_down, {"Lands on"}},
        {"its change of height is another", changes_height_so, {"m straight"}},
        {"something turns or slows it",
         makes_its_move,
         {"nothing in the way", "Walks on", "Goes over", "Kept on", "Climbs"}},
        {"it has no momentum", has_momentum, {"Coasts"}},
        {"its speed is another",
         speed_is,
         {"Walks on {0} at", "Slides along", "Coasts", "Pushes against", "Pushed along"}},
        {"it is faster than asked", is_slowed, {"Slides along", "Pushes against"}},
        {"it does not rise along that", rises_along, {"Rises along"}},
        {"its rise does not end there", rise_ends, {"rise is ended"}},
        {"it is on a floor", is_aloft, {"In the air"}},
        {"it could have jumped", could_not_jump, {"No jump"}},
        {"it does not touch that",
         touches,
         {"Stopped by", "Stopped against", "Turned aside", "Slides along", "Coasts", "Cannot climb",
          "Bounces", "Stands still", "Lands on", "m straight", "Walks on {0} at", "Pushed against"}},
        {"it does not touch both", touches_both, {"Stopped between", "Cornered", "hold it up together"}},
        {"it is not head on", is_head_on, {"head on"}},
        {"that is no edge", is_on_an_edge, {"an edge"}},
        {"that is not overhead", is_overhead, {"closes in"}},
        {"that is not over the step", hangs_over, {"Keeps clear", "leaves no room above"}},
        {"there is ground below", none_below, {"none within snap"}},
        {"it could stand there", is_no_footing, {"cannot stand where"}},
        {"that is within the setting",
         is_over_limit,
         {"Stopped by {0}: it is", "Stopped by {0}: up to", "Stopped by {0}: it slopes", "Stopped by a ridge",
          "Turned aside", "Slides down", "Rests on", "Leaves the ground: it drops",
          "Leaves the ground: {0}"}},
        {"that is beyond the setting", is_within_limit, {"Climbs", "Kept on", "Walks on {0}: it"}},
        {"the slope is another", slope_is, {"slopes {1}", "a ridge"}},
        {"the corner's angle is another", corner_is, {"which meet at"}},
        {"the crease's slope is another", crease_is, {"their crease"}},
        {"the height is another", height_is, {"m tall and"}},
        {"that is not so tall", top_is, {"m tall and"}},
        {"the gap is another", gap_is, {"the gap is"}},
        {"the room is another", room_is, {"} m under it"}},
        {"that does not carry it", is_carried, {"Carried"}},
        {"that does not shove it", is_shoved, {"Shoved"}},
        {"that does not hold it back", is_held_back, {"Held back"}},
        {"that mover is not there", meets_mover, {"Pushes against", "Pushed along", "Stands against"}},
        {"it was not inside that", began_inside, {"began the frame inside"}},
        {"those do not crush it", is_crushed, {"Crushed"}},
        {"the limit is another", used_all_iterations, {"Cut short:"}}};
    return all;
}

} // namespace

/// To a millimetre. An engine may carry it as a part of its move.
bool keeps_its_height(const Witness& w) {
    const double rise = w.to.y - w.start.y;
    return std::min(std::abs(rise), std::abs(rise - w.ground_travel.y)) <= 1e-3 + 1e-9;
}

bool comes_down(const Witness& w) {
    return w.began_aloft && w.to.y - w.start.y < std::max(w.ground_travel.y, 0.0);
}

bool changes_height_so(const Witness& w) {
    return w.gives(1, (w.to.y - w.start.y) * (w.says("straight up") ? 1 : -1));
}

std::string fault_in_reason(const Witness& witness) {
    // An engine's sentences have their own claims, but for those about what the character itself did.
    const auto made_of = [&](const std::vector<Claim>& all, std::vector<Claim> made) {
        std::ranges::copy_if(all, std::back_inserter(made), [&](const Claim& claim) {
            return std::ranges::any_of(claim.words, [&](const char* words) { return witness.says(words); });
        });
        return made;
    };
    std::vector<Claim> made = witness.is_observed() ? made_of(observed_claims(), {}) : std::vector<Claim>();
    if (made.empty()) made = made_of(method_claims(), made_of(claims(), made_of(character_claims(), {})));
    for (const Claim& claim : made)
        if (!claim.holds(witness)) return claim.fault;
    return made.empty() ? "none of its claims is known" : "";
}

} // namespace pushback::test
