#include "core/analysis/explain/jump_verdict.hpp"
#include "core/analysis/space/space.hpp"
#include "core/simulation/failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace pushback {

namespace {

/// Seconds. Causes that take turns this quickly are one situation.
constexpr double flicker = 0.2;
/// The most causes that can take turns.
constexpr std::size_t longest_round = 4;
/// Metres. Rises or drops that are alike, and no further apart than this, are a flight of stairs.
constexpr double longest_tread = 1;

/// How much a stretch says of the ground: nothing, that there is an edge, or how that was weighed. None if it
/// is about something else.
std::optional<int> detail_of_ground(const Explanation& why) {
    constexpr std::array kinds{StepKind::step_up, StepKind::snap, StepKind::snap_refused, StepKind::land,
                               StepKind::slope};
    if (why.step < 0) return why.hindered ? std::nullopt : std::optional(0);
    if (std::ranges::find(kinds, why.kind) == kinds.end()) return {};
    return why.decider == Decider::none ? 1 : 2;
}

bool alike_but_for_name(const Explanation& a, const Explanation& b) {
    const auto shown = [](Explanation why) {
        for (std::string& value : why.sentence.values)
            if (value.substr(0, value.find_first_of("#/")) == why.cause || value == why.cause) value.clear();
        return why.sentence.text();
    };
    return shown(a) == shown(b);
}

/// Lets a stretch go on to the end of a later one that is alike.
void extend(ExplainedStretch& told, const ExplainedStretch& later) {
    told.last = later.last;
    const auto add = [&](const std::string& cause) {
        if (cause != told.explanation.cause && std::ranges::count(told.likewise, cause) == 0)
            told.likewise.push_back(cause);
    };
    add(later.explanation.cause);
    std::ranges::for_each(later.likewise, add);
}

/// Folds a free walk over tiles, or a slide along a row of blocks, into one stretch.
std::vector<ExplainedStretch> without_seams(std::vector<ExplainedStretch> all) {
    std::vector<ExplainedStretch> folded;
    for (ExplainedStretch& stretch : all) {
        if (!folded.empty() && !stretch.explanation.hindered &&
            alike_but_for_name(folded.back().explanation, stretch.explanation))
            extend(folded.back(), stretch);
        else
            folded.push_back(std::move(stretch));
    }
    return folded;
}

/// Folds each flight of stairs into one stretch, told by its first step. The mover had `gone` so many metres
/// as each began.
std::vector<ExplainedStretch> without_treads(std::vector<ExplainedStretch> all,
                                             const std::map<int, double>& gone) {
    std::vector<ExplainedStretch> folded;
    for (std::size_t at = 0; at < all.size();) {
        ExplainedStretch& told = folded.emplace_back(std::move(all[at++]));
        const int detail = detail_of_ground(told.explanation).value_or(0);
        if (detail == 0 || told.explanation.decider == Decider::max_slope) continue;
        for (std::size_t next = at; next < all.size(); ++next) {
            const double metres = gone.at(all[next].first);
            const bool stood = next > at && metres - gone.at(all[next - 1].first) < 1e-6;
            if (stood || metres - gone.at(all[at].first) > longest_tread) break;
            if (alike_but_for_name(all[next].explanation, told.explanation)) {
                extend(told, all[next]);
                at = next + 1;
            } else if (detail_of_ground(all[next].explanation).value_or(detail) >= detail) {
                break;
            }
        }
    }
    return folded;
}

/// Folds each run of stretches whose causes come round twice or more into one, told by its longest hindrance,
/// or else by what says most of the ground.
std::vector<ExplainedStretch> without_flicker(std::vector<ExplainedStretch> all, int brief) {
    const auto frames = [](const ExplainedStretch& stretch) { return stretch.last - stretch.first + 1; };
    std::vector<ExplainedStretch> folded;
    for (std::size_t begin = 0; begin < all.size();) {
        std::size_t end = begin + 1;
        for (std::size_t next = end, returns = 0; next < all.size() && frames(all[next - 1]) <= brief;
             ++next) {
            const auto earlier = std::span(all).subspan(begin, next - begin);
            const bool seen = std::ranges::any_of(earlier, [&](const ExplainedStretch& stretch) {
                return stretch.explanation.same_cause(all[next].explanation);
            });
            // Rough ground is met in ever new ways, which is still one situation.
            const bool rough = !all[next].explanation.hindered && detail_of_ground(all[next].explanation);
            if (!seen && (returns > 0 ? !rough : earlier.size() >= longest_round)) break;
            if (seen && returns == 0 && !all[begin].explanation.same_cause(all[next].explanation)) break;
            if (seen && ++returns >= 2 && frames(all[next]) <= brief) end = next + 1;
        }
        const auto round = std::span(all).subspan(begin, end - begin);
        ExplainedStretch told = std::ranges::max(round, {}, [&](const ExplainedStretch& stretch) {
            return std::tuple(stretch.explanation.hindered, detail_of_ground(stretch.explanation).value_or(0),
                              frames(stretch));
        });
        told.first = round.front().first;
        told.last = round.back().last;
        if (!folded.empty() && folded.back().explanation.same_cause(told.explanation))
            folded.back().last = told.last;
        else
            folded.push_back(std::move(told));
        begin = end;
    }
    return folded;
}

} // namespace

void explain_run(const Scene& scene, const std::function<void(const ExplainedStretch&)>& report) {
    Simulation simulation(std::make_shared<const Scene>(scene), Looks::in_range);
    // A second simulation trails by a frame, which costs less than a copy at every frame.
    Simulation before = simulation;
    const Space& space = space_of(scene);
    const std::vector<std::string_view> actors = space.actors(scene);
    std::vector<std::vector<ExplainedStretch>> stories(actors.size());
    std::vector<JumpVerdicts> verdicts(actors.size());
    std::vector<double> fastest(actors.size());
    std::vector<double> metres(actors.size());
    std::vector<std::map<int, double>> gone(actors.size());
    while (!simulation.finished()) {
        FrameTrace trace;
        simulation.step(&trace);
        throw_if_failed(simulation.frame());
        const int frame = simulation.frame().number;
        for (std::size_t actor = 0; actor < actors.size(); ++actor) {
            std::vector<ExplainedStretch>& story = stories[actor];
            Explanation why = space.explain(simulation, trace, actor);
            const JumpVerdict* verdict = verdicts[actor].about(
                simulation.frame(), actor, why, [&](int) { return judge_jump(before, actor); });
            if (verdict != nullptr) why = verdict->why;
            const double speed = scene.flat.active() ? 0 : simulation.frame().movers[actor].speed;
            if (story.empty() || !why.same_cause(story.back().explanation)) {
                std::optional<Remedy> remedy = !offers_remedies(scene) ? std::nullopt
                                               : verdict != nullptr    ? verdict->remedy
                                               : why.hindered          ? find_remedy(before, actor, why)
                                                                       : std::nullopt;
                story.push_back(
                    {std::string(actors[actor]), frame, frame, std::move(why), std::move(remedy)});
                fastest[actor] = speed;
                gone[actor][frame] = metres[actor];
            } else if (why.step < 0 && !why.hindered && speed > fastest[actor]) {
                // A free walk is told at its full speed, and not that of its first frame.
                story.back().explanation = std::move(why);
                fastest[actor] = speed;
            }
            story.back().last = frame;
            metres[actor] += speed / scene.settings.rate;
        }
        before.step();
    }
    std::multimap<int, ExplainedStretch> by_end;
    const auto brief = static_cast<int>(flicker * scene.settings.rate);
    for (std::size_t actor = 0; actor < actors.size(); ++actor)
        for (ExplainedStretch& stretch :
             without_seams(without_treads(without_flicker(std::move(stories[actor]), brief), gone[actor])))
            by_end.emplace(stretch.last, std::move(stretch));
    for (const auto& [last, stretch] : by_end)
        report(stretch);
}

std::string stretch_text(const ExplainedStretch& stretch) {
    const std::string frames = stretch.first == stretch.last
                                   ? fmt::format("frame {}", stretch.first)
                                   : fmt::format("frames {}-{}", stretch.first, stretch.last);
    std::string text =
        fmt::format("{:<16} {}  {}.", frames, stretch.actor, stretch.explanation.sentence.text());
    if (const std::vector<std::string>& others = stretch.likewise; !others.empty())
        text += others.size() == 1
                    ? fmt::format(" Likewise {}.", others[0])
                    : fmt::format(" Likewise {} more, up to {}.", others.size(), others.back());
    if (stretch.remedy) text += fmt::format(" Try {}.", stretch.remedy->change.text());
    return text;
}

} // namespace pushback
