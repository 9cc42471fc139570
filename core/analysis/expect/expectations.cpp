#include "core/analysis/expect/expectations.hpp"
#include "core/simulation/failure.hpp"

#include "core/analysis/json/frame_json.hpp"
#include "core/analysis/json/json_match.hpp"
#include "core/analysis/words/event_words.hpp"
#include "core/scene/format/problems.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace pushback {
namespace {

/// Short, but never so short that it seems to be within the range.
std::string value_outside_text(double value, const Range& range) {
    const std::string brief = fmt::format("{:.6g}", value);
    const double shown = parse_number(brief).value_or(value);
    return shown < range.low || shown > range.high ? brief : number_text(value);
}

void record_failure(Verdict& verdict, int frame, Phrase failure) {
    if (verdict.outcome == Outcome::failed) return;
    verdict.outcome = Outcome::failed;
    verdict.frame = frame;
    verdict.failure = std::move(failure);
}

/// What the bounds of an expectation are compared with.
struct Measured {
    Vec3 position{0};
    double speed = 0;
    bool grounded = false;
};

/// A 2D item is measured from its part of the frame's JSON.
Measured measured_from_answer(const JsonValue& answer, double rate) {
    Measured measured;
    if (const JsonValue* position = answer.find("position"))
        for (std::size_t i = 0; i < std::min<std::size_t>(position->items.size(), 3); ++i)
            measured.position[static_cast<int>(i)] = position->items[i].number;
    if (const JsonValue* velocity = answer.find("velocity"); velocity != nullptr && !velocity->items.empty())
        measured.speed = std::abs(velocity->items[0].number) * rate;
    if (const JsonValue* grounded = answer.find("grounded")) measured.grounded = grounded->number != 0;
    return measured;
}

void judge_measures(const Expectation& wanted, const Measured& now, const Vec3& start, int frame,
                    Verdict& verdict) {
    const auto within = [&](const char* name, double value, const std::optional<Range>& range) {
        if (!range) return;
        verdict.margin = std::min({verdict.margin, value - range->low, range->high - value});
        if ((value >= range->low && value <= range->high) || verdict.outcome == Outcome::failed) return;
        record_failure(verdict, frame,
                       {"frame {0}: {1} has {2} = {3}, outside [{4}, {5}]",
                        {std::to_string(frame), wanted.mover, name, value_outside_text(value, *range),
                         number_text(range->low), number_text(range->high)}});
    };
    within("x", now.position.x, wanted.x);
    within("y", now.position.y, wanted.y);
    within("z", now.position.z, wanted.z);
    within("speed", now.speed, wanted.speed);
    if (wanted.drift) {
        const double drift = glm::distance(now.position, start);
        verdict.margin = std::min(verdict.margin, *wanted.drift - drift);
        if (drift > *wanted.drift || std::isnan(drift))
            record_failure(
                verdict, frame,
                {"frame {0}: {1} is {2} from where it was at frame {3}, over the drift of {4}",
                 {std::to_string(frame), wanted.mover, value_outside_text(drift, {0, *wanted.drift}),
                  std::to_string(wanted.first), number_text(*wanted.drift)}});
    }
    if (wanted.grounded && *wanted.grounded != now.grounded)
        record_failure(verdict, frame,
                       now.grounded ? Phrase{"frame {0}: {1} is grounded, and should not be",
                                             {std::to_string(frame), wanted.mover}}
                                    : Phrase{"frame {0}: {1} is not grounded, and should be",
                                             {std::to_string(frame), wanted.mover}});
}

void judge_events(const Expectation& wanted, const std::string& subject, const Frame& frame, int& count,
                  Verdict& verdict) {
    for (const Event& event : frame.events)
        if (wanted.event == machine_name(event.kind) &&
            (subject.empty() || subject == event.subject ||
             (wanted.mover.empty() && subject == event.source)) &&
            (wanted.source.empty() || wanted.source == event.source || wanted.source == event.other))
            ++count;
    const std::string span[] = {std::to_string(wanted.first), std::to_string(frame.number)};
    const bool over = frame.number >= wanted.last;
    if (!wanted.count) {
        if (over && count == 0)
            record_failure(verdict, frame.number,
                           {"frames {0} to {1}: no such {2} event", {span[0], span[1], wanted.event}});
    } else if (count > wanted.count->high || (over && count < wanted.count->low)) {
        record_failure(verdict, frame.number,
                       {"frames {0} to {1}: the count of {2} events is {3}, outside [{4}, {5}]",
                        {span[0], span[1], wanted.event, std::to_string(count),
                         number_text(wanted.count->low), number_text(wanted.count->high)}});
    }
}

const std::string& expectation_subject(const Expectation& expectation) {
    return !expectation.mover.empty()   ? expectation.mover
           : !expectation.probe.empty() ? expectation.probe
                                        : expectation.item;
}

} // namespace

struct Judge::Watch {
    std::optional<std::size_t> mover; ///< none for a probe or a 2D item
    JsonValue equals;
};

/// One frame's JSON, made only if an expectation needs it.
class Judge::Answers {
public:
    Answers(const Scene& scene, const Frame& frame) : scene_(&scene), frame_(&frame) {}

    const JsonValue* of_mover(std::size_t mover) {
        JsonWriter json;
        write_mover_json(json, *scene_, *frame_, mover);
        mover_ = parse_json(json.text(), "frame");
        return &mover_;
    }

    const JsonValue* of_item(const std::string& id) {
        if (features_.type == JsonType::null) {
            features_ = feature_answers(*scene_, *frame_);
            for (const JsonValue& list : features_.items)
                for (const JsonValue& item : list.items)
                    if (const JsonValue* name = item.find("id")) by_id_.emplace(name->text, &item);
        }
        const auto found = by_id_.find(id);
        return found != by_id_.end() ? found->second : nullptr;
    }

private:
    const Scene* scene_;
    const Frame* frame_;
    JsonValue mover_;
    JsonValue features_;
    std::unordered_map<std::string_view, const JsonValue*> by_id_;
};

Judge::Judge(const Scene& scene)
    : scene_(&scene), progress_(scene.expect.size()), verdicts_(scene.expect.size()) {
    std::unordered_map<std::string_view, std::size_t> movers;
    for (std::size_t i = 0; i < scene.movers.size(); ++i)
        movers.emplace(scene.movers[i].id, i);
    std::vector<Watch> watches(scene.expect.size());
    for (std::size_t i = 0; i < watches.size(); ++i) {
        const Expectation& wanted = scene.expect[i];
        if (const auto found = movers.find(expectation_subject(wanted)); found != movers.end())
            watches[i].mover = found->second;
        if (wanted.clear) last_clear_ = std::max(last_clear_, wanted.last);
        std::string flaw = expectation_flaw(scene, wanted);
        try {
            if (!wanted.equals.empty()) watches[i].equals = parse_json(wanted.equals, "equals");
        } catch (const InputError& error) {
            flaw = error.what();
        }
        if (flaw.empty())
            waiting_.push_back(i);
        else
            record_failure(verdicts_[i], std::min(wanted.first, scene.settings.frames),
                           {"cannot be judged: {0}", {flaw}});
    }
    std::ranges::sort(waiting_, std::greater(), [&](std::size_t i) { return scene.expect[i].first; });
    watches_ = std::make_shared<const std::vector<Watch>>(std::move(watches));
}

void Judge::observe(const Frame& frame, const Simulation& level) {
    if (frame.failure) {
        for (std::size_t i = 0; i < verdicts_.size() && !(waiting_.empty() && active_.empty()); ++i)
            if (verdicts_[i].outcome == Outcome::pending)
                record_failure(verdicts_[i], frame.failure->frame, {"{0}", {frame.failure->message}});
        return finish();
    }
    while (!waiting_.empty() && scene_->expect[waiting_.back()].first <= frame.number) {
        active_.push_back(waiting_.back());
        waiting_.pop_back();
    }
    Answers answers(*scene_, frame);
    for (const std::size_t index : active_)
        if (frame.number <= scene_->expect[index].last) judge(index, frame, level, answers);
    if (frame.number < last_clear_) clear_.remember(frame, level);
    std::erase_if(active_, [&](std::size_t index) { return frame.number >= scene_->expect[index].last; });
}

void Judge::judge(std::size_t index, const Frame& frame, const Simulation& level, Answers& answers) {
    const Expectation& wanted = scene_->expect[index];
    const Watch& watch = (*watches_)[index];
    const std::string& subject = expectation_subject(wanted);
    Progress& progress = progress_[index];
    Verdict& verdict = verdicts_[index];

    const bool measures = wanted.x || wanted.y || wanted.z || wanted.speed || wanted.drift || wanted.grounded;
    const bool is_mover = watch.mover && *watch.mover < frame.movers.size();
    const JsonValue* answer = nullptr;
    if (!wanted.equals.empty() || (measures && !is_mover)) {
        answer = is_mover ? answers.of_mover(*watch.mover) : answers.of_item(subject);
        if (answer == nullptr) {
            record_failure(verdict, frame.number,
                           {"frame {0}: there is no answer for {1}",
                            {std::to_string(frame.number), in_quotes(subject)}});
            return;
        }
    }
    if (wanted.clear && is_mover && verdict.outcome != Outcome::failed)
        if (std::optional<Phrase> fault = clear_.fault(frame, level, *watch.mover))
            record_failure(verdict, frame.number, std::move(*fault));
    if (measures) {
        const MoverFrame* mover = is_mover ? &frame.movers[*watch.mover] : nullptr;
        const Measured now = is_mover ? Measured{mover->state.position, mover->speed, mover->state.grounded()}
                                      : measured_from_answer(*answer, scene_->settings.rate);
        if (!std::exchange(progress.started, true)) progress.start = now.position;
        judge_measures(wanted, now, progress.start, frame.number, verdict);
    }
    if (verdict.outcome == Outcome::failed) return;
    if (!wanted.equals.empty())
        if (const auto mismatch = json_mismatch(*answer, watch.equals, wanted.within))
            record_failure(
                verdict, frame.number,
                {"frame {0}: {1} has {2} = {3}, not {4}",
                 {std::to_string(frame.number), subject, mismatch->path, mismatch->found, mismatch->wanted}});
    if (!wanted.event.empty()) judge_events(wanted, subject, frame, progress.events, verdict);
    if (frame.number == wanted.last && verdict.outcome == Outcome::pending) verdict.outcome = Outcome::passed;
}

void Judge::finish() {
    for (std::size_t i = 0; i < verdicts_.size(); ++i)
        if (const int last = scene_->expect[i].last; verdicts_[i].outcome == Outcome::pending)
            record_failure(verdicts_[i], last, {"frame {0} was never reached", {std::to_string(last)}});
    waiting_.clear();
    active_.clear();
}

std::size_t Judge::failures() const {
    return static_cast<std::size_t>(std::ranges::count(verdicts_, Outcome::failed, &Verdict::outcome));
}

bool Judge::settled() const {
    return waiting_.empty() && active_.empty();
}

std::vector<Verdict> judge_scene(const Scene& scene) {
    Judge judge(scene);
    if (judge.settled()) return judge.verdicts();
    // The simulation ends before the scene does, so it can borrow it.
    Simulation simulation(std::shared_ptr<const Scene>(std::shared_ptr<const Scene>(), &scene),
                          Looks::in_range);
    judge.observe(simulation);
    while (!judge.settled() && !simulation.finished()) {
        simulation.step();
        judge.observe(simulation);
    }
    throw_if_failed(simulation.frame());
    judge.finish();
    return judge.verdicts();
}

std::string expectation_summary(const Expectation& it, std::string (*say)(const Phrase&)) {
    std::string text = expectation_subject(it);
    if (!text.empty()) text += ", ";
    const std::vector frames{std::to_string(it.first), std::to_string(it.last)};
    text += say(it.first == it.last ? Phrase{"frame {0}", frames} : Phrase{"frames {0}-{1}", frames});
    const char* separator = ": ";
    const auto add = [&](const std::string& claim) { text += std::exchange(separator, ", ") + claim; };
    const auto add_range = [&](const char* name, const std::optional<Range>& range) {
        if (range)
            add(say({"{0} in [{1}, {2}]", {say({name}), number_text(range->low), number_text(range->high)}}));
    };
    add_range("x", it.x);
    add_range("y", it.y);
    add_range("z", it.z);
    add_range("speed", it.speed);
    if (it.drift) add(say({"drift <= {0}", {number_text(*it.drift)}}));
    if (it.grounded) add(say({*it.grounded ? "grounded" : "not grounded"}));
    if (it.clear) add(say({"clear"}));
    if (!it.equals.empty()) add(it.equals);
    if (!it.event.empty()) add(it.event + (it.source.empty() ? "" : " (" + it.source + ")"));
    add_range("count", it.count);
    return text;
}

} // namespace pushback
