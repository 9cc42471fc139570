// What Why? says of the player's buttons, and of the help that a jump is given.
#include "tests/support/claims.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

double height_of(const Blob& body) {
    return body.box.max.y - body.box.min.y;
}

bool holds(const Witness& w, Buttons button) {
    return (w.intent.held & button) != 0;
}

bool jumps_as_asked(const Witness& w) {
    return w.gives(1, w.intent.jump);
}

bool jumps_its_height(const Witness& w) {
    const double height = w.character.jump_height;
    return w.gives(0, std::sqrt(2 * w.gravity * height)) && w.gives(1, height);
}

bool jumps_late(const Witness& w) {
    return w.character.coyote_time > 0 && w.gives(0, w.character.coyote_time) && w.intent.presses_jump &&
           w.is_off_the_floor(w.from);
}

/// Ground that it brushes may lift it further.
bool jump_is_cut(const Witness& w) {
    const double kept = (w.number(1) + 0.005) * w.character.jump_cut / w.rate;
    const double brushed = w.speed() / w.rate * std::tan(glm::radians(w.settings.max_slope)) + w.skin +
                           (w.is_point() ? w.settings.step_height : 0);
    const double least = kept - (0.01 + w.gravity * w.character.fall_multiplier / w.rate) / w.rate;
    const bool free = oracle_distance(w.body_at(w.to), w.blobs(), 1) > w.skin + brushed + kept;
    const double rise = w.to.y - w.start.y;
    return !holds(w, jump_button) && w.gives(2, w.character.jump_cut) &&
           rise <= kept + (free ? 0 : brushed) && (!free || rise >= least || w.settings.foot == Foot::flat);
}

/// A sphere gets no lower, and is told the height that it has.
bool crouches(const Witness& w) {
    const double height = height_of(w.body_at(w.to));
    return holds(w, crouch_button) && w.gives(1, height) && height < w.standing_height + 1e-6;
}

bool stands_up(const Witness& w) {
    return !holds(w, crouch_button) && w.gives(1, height_of(w.body_at(w.to))) &&
           w.gives(1, w.standing_height);
}

bool cannot_stand(const Witness& w) {
    const Blob body = w.body_at(w.from);
    const double growth = w.standing_height - height_of(body);
    const auto confines = [&](const Blob& blob) {
        const double gap = oracle_distance(body, blob);
        return oracle_distance(swept_blob(body, {0, growth, 0}), blob) <
               std::min(w.settings.skin + 1e-4, gap);
    };
    return !holds(w, crouch_button) && growth > 0 &&
           (confines(w.about(0).before) || (w.about(0).is_mover && confines(w.named(0))));
}

bool is_nudged(const Witness& w) {
    const Vec3 before = w.trace.steps.at(w.why.step).before;
    const std::optional<Touch> touch = w.touch(0, before);
    return touch && touch->normal.y < 0 && w.gives(1, glm::distance(before, w.place)) &&
           w.gives(2, w.settings.corner_forgiveness) && w.number(1) <= w.number(2) && w.to.y > w.place.y;
}

} // namespace

const std::vector<Claim>& character_claims() {
    static const std::vector<Claim> all{
        {"its input asks another jump", jumps_as_asked, {"as its input asks"}},
        {"its jump is another", jumps_its_height, {"jump_height is"}},
        {"that is no late jump", jumps_late, {"within coyote_time"}},
        {"its jump is not cut so", jump_is_cut, {"Jump is let go"}},
        {"it does not crouch so", crouches, {"Crouches"}},
        {"it does not stand so", stands_up, {"Stands up"}},
        {"that leaves room to stand", cannot_stand, {"Stays crouched"}},
        {"it is not nudged past that", is_nudged, {"Nudged"}}};
    return all;
}

} // namespace pushback::test
