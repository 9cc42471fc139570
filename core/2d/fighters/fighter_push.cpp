// Fighters push each other apart along X.
#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/fighters/fighter_body.hpp"
#include "core/2d/items.hpp"
#include "core/2d/stages.hpp"

#include <cmath>

namespace pushback {
namespace {

/// With more fighters than this, pairs whose widths are apart are not traced.
constexpr std::size_t most_traced_fighters = 4;
/// Pixels. Two that have just been pushed apart must not overlap again by rounding.
constexpr double least_overlap = 1e-9;

enum class TieRule : std::uint8_t { none, player_order, backwards, airborne_backwards, first_right };

struct PushSides {
    bool first_on_left = true;
    TieRule rule = TieRule::none;
};

PushSides choose_sides(PushRules rules, const FighterFrame& first, const FighterFrame& second) {
    if (first.position.x != second.position.x) return {first.position.x < second.position.x};
    if (rules == PushRules::win) return {true, TieRule::player_order};
    const bool faces_right = first.facing == Facing::right;
    if (first.facing != second.facing) return {faces_right, TieRule::backwards};
    const bool airborne = first.posture == Posture::air;
    if (airborne != (second.posture == Posture::air))
        return {airborne == faces_right, TieRule::airborne_backwards};
    return {false, TieRule::first_right};
}

Phrase tie_phrase(TieRule rule) {
    if (rule == TieRule::player_order)
        return Phrase{"Same x: the earlier player, {0}, goes left and {1} right"};
    if (rule == TieRule::backwards)
        return Phrase{"Same x, facing differently: each goes backwards, {0} left and {1} right"};
    if (rule == TieRule::airborne_backwards)
        return Phrase{"Same x, facing alike: the airborne one goes backwards, so {0} left and {1} right"};
    return Phrase{"Same x, facing alike: the earlier player, {1}, goes right and {0} left"};
}

/// One pair's test, with the two named by the side that each will be pushed to.
class PushPair {
public:
    PushPair(const Scene2d& scene, Frame2d& frame, std::size_t left, std::size_t right, StepLog2d& log)
        : scene_(scene), camera_(frame.camera), log_(log), left_ref_(fighter_ref(left)),
          right_ref_(fighter_ref(right)), left_(scene.fighters[left]), right_(scene.fighters[right]),
          at_left_(frame.fighters[left]), at_right_(frame.fighters[right]),
          left_reach_(at_left_.position.x + width_towards(push_widths(left_, at_left_), at_left_.facing, 1)),
          right_reach_(at_right_.position.x -
                       width_towards(push_widths(right_, at_right_), at_right_.facing, -1)) {}

    void resolve(TieRule tie) {
        if (overlap() <= least_overlap && scene_.fighters.size() > most_traced_fighters) return;
        if (!both_push() || !teams_differ() || !widths_overlap() || !hurt_boxes_overlap() || !low_enough())
            return;
        if (log_ && tie != TieRule::none)
            note(StepKind2d::tie, Verdict2d::none, tie_phrase(tie), {left_.id, right_.id});
        separate();
    }

private:
    double overlap() const { return left_reach_ - right_reach_; }

    void note(StepKind2d kind, Verdict2d verdict, Phrase phrase, std::vector<std::string> values,
              std::vector<Rect2d> lit = {}) {
        phrase.values = std::move(values);
        const Vec2 middle = (at_left_.position + at_right_.position) / 2.0;
        log_.add({kind, verdict, std::move(phrase), left_ref_, right_ref_, middle, middle, std::move(lit)});
    }

    bool both_push() {
        const bool holds = at_left_.push && at_right_.push;
        if (log_)
            note(StepKind2d::condition, verdict_of(holds),
                 holds ? Phrase{"{0} and {1} both have push on"} : Phrase{"No push: {2} has push off"},
                 {left_.id, right_.id, at_left_.push ? right_.id : left_.id});
        return holds;
    }

    bool teams_differ() {
        const bool holds = left_.team != right_.team;
        if (log_)
            note(StepKind2d::condition, verdict_of(holds),
                 holds ? Phrase{"{0} and {1} are on different teams"}
                       : Phrase{"No push: {0} and {1} are both on team {2}"},
                 {left_.id, right_.id, std::to_string(left_.team)});
        return holds;
    }

    bool widths_overlap() {
        const bool holds = overlap() > least_overlap;
        if (log_)
            note(
                StepKind2d::condition, verdict_of(holds),
                holds ? Phrase{"Their widths overlap by {0}"} : Phrase{"No push: their widths are {0} apart"},
                {pixel_text(std::abs(overlap()))},
                {{std::min(left_reach_, right_reach_),
                  std::min(at_left_.position.y - left_.height, at_right_.position.y - right_.height),
                  std::max(left_reach_, right_reach_), std::max(at_left_.position.y, at_right_.position.y)}});
        return holds;
    }

    bool hurt_boxes_overlap() {
        std::vector<Rect2d> overlaps = box_overlaps(placed_boxes(left_, at_left_, BoxKind::hurt),
                                                    placed_boxes(right_, at_right_, BoxKind::hurt));
        const bool holds = !overlaps.empty();
        if (log_)
            note(StepKind2d::condition, verdict_of(holds),
                 holds ? Phrase{"Their hurt boxes overlap"}
                       : Phrase{"No push: their hurt boxes do not overlap"},
                 {}, std::move(overlaps));
        return holds;
    }

    bool low_enough() {
        const bool left_lower = at_left_.position.y >= at_right_.position.y;
        const Fighter& lower = left_lower ? left_ : right_;
        const FighterFrame& under = left_lower ? at_left_ : at_right_;
        const double above = std::abs(at_left_.position.y - at_right_.position.y);
        const bool limited = under.posture == Posture::stand && above > 0;
        const bool holds = !limited || above <= lower.height;
        if (!log_) return holds;
        if (!limited) {
            note(StepKind2d::condition, Verdict2d::yes, Phrase{"Neither is above a standing fighter"}, {});
            return holds;
        }
        const double top = under.position.y - lower.height;
        note(StepKind2d::condition, verdict_of(holds),
             holds ? Phrase{"{0} is {1} up, within {2}'s height of {3}"}
                   : Phrase{"No push: {0} is {1} up, over {2}'s height of {3}"},
             {left_lower ? right_.id : left_.id, pixel_text(above), lower.id, pixel_text(lower.height)},
             {{under.position.x - lower.ground.front, top, under.position.x + lower.ground.front, top}});
        return holds;
    }

    void separate() {
        const double half = overlap() / 2;
        const double left_x = at_left_.position.x;
        const double right_x = at_right_.position.x;
        const double left_denied = bound_x(scene_, camera_, at_left_, left_x - half) - (left_x - half);
        const double right_denied = (right_x + half) - bound_x(scene_, camera_, at_right_, right_x + half);
        shift(left_ref_, right_ref_, at_left_, left_x - half - right_denied, left_denied, right_denied);
        shift(right_ref_, left_ref_, at_right_, right_x + half + left_denied, right_denied, left_denied);
    }

    void shift(Ref2d who, Ref2d other, FighterFrame& state, double x, double denied, double taken) {
        const Vec2 before = state.position;
        state.position.x = bound_x(scene_, camera_, state, x);
        state.pushed += state.position.x - before.x;
        if (!state.pushed_by) state.pushed_by = other;
        if (!log_) return;
        Phrase phrase = denied > 0 ? Phrase{"{0} is pushed {1} of its {2}: the edge denies it {3}"}
                        : taken > 0
                            ? Phrase{"{0} is pushed {1}: its half, plus the {4} that the edge denies {5}"}
                            : Phrase{"{0} is pushed {1}: half the overlap"};
        phrase.values = {item_2d(scene_, who).id,   pixel_text(std::abs(state.position.x - before.x)),
                         pixel_text(overlap() / 2), pixel_text(denied),
                         pixel_text(taken),         item_2d(scene_, other).id};
        log_.add({StepKind2d::push, Verdict2d::none, std::move(phrase), who, other, before, state.position});
    }

    const Scene2d& scene_;
    double camera_;
    StepLog2d& log_;
    Ref2d left_ref_, right_ref_;
    const Fighter& left_;
    const Fighter& right_;
    FighterFrame& at_left_;
    FighterFrame& at_right_;
    double left_reach_, right_reach_; ///< the X of each one's width towards the other, before the push
};

} // namespace

void push_fighters(const Scene2d& scene, Frame2d& frame, StepLog2d& log) {
    for (std::size_t i = 0; i < scene.fighters.size(); ++i) {
        for (std::size_t j = i + 1; j < scene.fighters.size(); ++j) {
            const auto [in_order, tie] =
                choose_sides(scene.stage.rules, frame.fighters[i], frame.fighters[j]);
            PushPair(scene, frame, in_order ? i : j, in_order ? j : i, log).resolve(tie);
        }
    }
}

} // namespace pushback
