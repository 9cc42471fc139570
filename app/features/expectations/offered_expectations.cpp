#include "app/features/expectations/offered_expectations.hpp"

#include "core/analysis/json/frame_json.hpp"
#include "core/analysis/space/space.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Metres of slack on a position: enough for small retuning, too little to hide a snag.
constexpr double place_slack = 0.05;
constexpr double still_drift = 0.001;
constexpr double answer_slack = 0.001;

Range rounded_outwards(double low, double high) {
    return {std::floor(low * 100) / 100 + 0.0, std::ceil(high * 100) / 100 + 0.0};
}

/// The frames around this one, for as long as a test of a sample passes. A thinned record has only the one.
template <class Test>
Expectation over_stretch(const Playback& playback, Test holds) {
    const RunRecord& record = playback.record();
    Expectation expectation{.first = playback.frame(),
                            .last = playback.frame(),
                            .mover = playback.scene().movers[playback.actor()].id};
    while (record.stride == 1 && expectation.first > 0 && holds(expectation.first - 1))
        --expectation.first;
    while (record.stride == 1 && expectation.last < record.last_frame && holds(expectation.last + 1))
        ++expectation.last;
    return expectation;
}

std::vector<std::string> stretch_values(const Expectation& expectation) {
    return {expectation.mover, std::to_string(expectation.first), std::to_string(expectation.last)};
}

void offer_mover(std::vector<OfferedExpectation>& offers, const Playback& playback) {
    const MoverFrame& now = playback.simulation().frame().movers[playback.actor()];
    const std::vector<MoverSample>& samples = playback.record().samples[playback.actor()];
    const std::vector<Vec3>& path = playback.record().paths[playback.actor()];
    const Vec3& at = now.state.position;

    Expectation here = over_stretch(playback, [](int) { return false; });
    here.x = rounded_outwards(at.x - place_slack, at.x + place_slack);
    here.y = rounded_outwards(at.y - place_slack, at.y + place_slack);
    here.z = rounded_outwards(at.z - place_slack, at.z + place_slack);
    offers.push_back({"Is here", {"{0} is here at frame {1}", stretch_values(here)}, here});

    const bool grounded = now.state.grounded();
    Expectation ground = over_stretch(
        playback, [&](int frame) { return ((samples[frame].marks & mark::grounded) != 0) == grounded; });
    ground.grounded = grounded;
    offers.push_back({"Keeps its footing",
                      grounded ? Phrase{"{0} is on the ground from frame {1} to {2}", stretch_values(ground)}
                               : Phrase{"{0} is in the air from frame {1} to {2}", stretch_values(ground)},
                      ground});

    if (now.speed > 0.01) {
        Expectation pace = over_stretch(playback, [&](int frame) {
            return std::abs(samples[frame].speed - now.speed) < 0.05 * now.speed;
        });
        pace.speed = rounded_outwards(0.9 * now.speed, 1.1 * now.speed);
        std::vector<std::string> values = stretch_values(pace);
        values.push_back(number_text(std::round(now.speed * 100) / 100));
        offers.push_back(
            {"Keeps its speed", {"{0} keeps about {3} m/s from frame {1} to {2}", values}, pace});
    }
    Expectation clear{
        .first = 1, .last = playback.scene().settings.frames, .mover = here.mover, .clear = true};
    if (clear.last > 0)
        offers.push_back(
            {"Stays clear", {"{0} is never inside anything, and crosses nothing", {here.mover}}, clear});

    Expectation still =
        over_stretch(playback, [&](int frame) { return glm::length(path[frame] - at) < still_drift / 2; });
    still.drift = still_drift;
    if (still.last > still.first)
        offers.push_back(
            {"Stays still", {"{0} stays still from frame {1} to {2}", stretch_values(still)}, still});
}

void offer_answers(std::vector<OfferedExpectation>& offers, const Playback& playback,
                   const std::vector<std::string>& ids) {
    JsonWriter writer;
    write_frame_json(writer, playback.scene(), playback.simulation().frame());
    const JsonValue frame = parse_json(writer.text(), "frame");
    for (const JsonValue& list : frame.items) {
        if (list.key == "movers" || list.type != JsonType::array) continue;
        for (JsonValue answer : list.items) {
            const JsonValue* id = answer.find("id");
            if (!id || std::ranges::find(ids, id->text) == ids.end()) continue;
            const std::string name = id->text;
            Expectation same{.first = playback.frame(), .last = playback.frame()};
            (list.key == "probes" ? same.probe : same.item) = name;
            std::erase_if(answer.items, [](const JsonValue& member) { return member.key == "id"; });
            same.equals = json_text(answer);
            same.within = answer_slack;
            offers.push_back(
                {"Is as now", {"{0} is as shown at frame {1}", {name, std::to_string(same.first)}}, same});
        }
    }
}

} // namespace

std::vector<OfferedExpectation> offered_expectations(const Playback& playback,
                                                     const std::vector<std::string>& selected_ids) {
    std::vector<OfferedExpectation> offers;
    if (playback.busy()) return offers;
    const Scene& scene = playback.scene();
    std::vector<std::string> ids = selected_ids;
    if (const auto actors = space_of(scene).actors(scene);
        ids.empty() && scene.movers.empty() && !actors.empty())
        ids.emplace_back(actors[playback.actor()]);
    if (!ids.empty()) offer_answers(offers, playback, ids);
    if (!scene.movers.empty()) offer_mover(offers, playback);
    for (const Event& event : playback.simulation().frame().events) {
        if (event.kind == EventKind::trap_stay) continue;
        Expectation happens{.first = playback.frame(), .last = playback.frame(), .mover = event.subject};
        happens.event = machine_name(event.kind);
        happens.source = event.source;
        offers.push_back({"Event happens", event_sentence(event), happens});
    }
    return offers;
}

} // namespace pushback
