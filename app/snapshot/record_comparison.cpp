#include "app/snapshot/record_comparison.hpp"

#include "core/analysis/space/space.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <span>

namespace pushback {

namespace {

/// A word, or in brackets a list of the terms between each pair of commas.
struct RecordTerm {
    std::string_view word;
    std::vector<std::vector<RecordTerm>> items;
};

using RecordTerms = std::vector<RecordTerm>;

/// Up to the next comma or closing bracket.
RecordTerms take_record_terms(std::string_view& line, int depth = 0) {
    constexpr int deepest = 16; // any deeper, a bracket is read as part of a word
    RecordTerms terms;
    while (!(line = trimmed(line)).empty() && (depth == 0 || (line[0] != ',' && line[0] != ')'))) {
        RecordTerm& term = terms.emplace_back();
        if (line[0] != '(' || depth == deepest) {
            term.word = take_record_word(line);
            continue;
        }
        while (!line.empty() && line[0] != ')') {
            line.remove_prefix(1);
            term.items.push_back(take_record_terms(line, depth + 1));
        }
        line.remove_prefix(line.empty() ? 0 : 1);
    }
    return terms;
}

struct LineJudge {
    double tolerance = record_tolerance;
    bool may_grow = false; ///< the new terms may have keys that the old release did not write

    bool same_word(std::string_view a, std::string_view b) const {
        if (a == b) return true;
        const std::optional<double> number_a = parse_number(a);
        const std::optional<double> number_b = parse_number(b);
        return number_a && number_b && std::abs(*number_a - *number_b) <= tolerance;
    }

    bool same_terms(const RecordTerms& old_terms, const RecordTerms& new_terms) const {
        const auto same_item = [&](const RecordTerms& a, const RecordTerms& b) { return same_terms(a, b); };
        return std::ranges::equal(old_terms, new_terms, [&](const RecordTerm& was, const RecordTerm& now) {
            if (!same_word(was.word, now.word)) return false;
            const bool keyed = !was.items.empty() && was.items[0].size() == 2;
            if (!may_grow || !keyed) return std::ranges::equal(was.items, now.items, same_item);
            return std::ranges::all_of(was.items, [&](const RecordTerms& member) {
                return std::ranges::any_of(
                    now.items, [&](const RecordTerms& other) { return same_item(member, other); });
            });
        });
    }

    bool same_line(std::string_view was, std::string_view now) const {
        return was == now || same_terms(take_record_terms(was), take_record_terms(now));
    }
};

using RecordTrack = std::span<const RecordStretch>;

RecordTrack track_of(const RecordedRun& run, const std::string& subject) {
    const auto found = run.tracks.find(subject);
    return found == run.tracks.end() ? RecordTrack() : found->second;
}

/// Leaves what happened, and drops how the solver got there.
void drop_steps(RecordedRun& run) {
    for (auto& [subject, track] : run.tracks) {
        for (RecordStretch& stretch : track) {
            std::string kept;
            for (const std::string_view line : split_text(stretch.lines, '\n'))
                if (!line.empty() && !line.starts_with("step ")) kept.append(line).append("\n");
            stretch.lines = std::move(kept);
        }
    }
}

/// Drops the stretches that end before the frame, and gives its lines. Lowers `next` to the first frame at
/// which they may change.
std::string advance_track(RecordTrack& track, int frame, int& next) {
    while (!track.empty() && track[0].last < frame)
        track = track.subspan(1);
    if (track.empty()) return {};
    const RecordStretch& stretch = track[0];
    next = std::min(next, frame < stretch.first ? stretch.first
                          : stretch.steady()    ? stretch.last + 1
                                                : frame + 1);
    return frame < stretch.first ? "" : stretch.lines_at(frame);
}

RecordDifference line_difference(const Scene& scene, const std::string& subject, int frame,
                                 std::string_view was, std::string_view now) {
    RecordDifference difference{.frame = frame};
    for (const auto& [line, shown] : {std::pair(was, &difference.expected), {now, &difference.actual}}) {
        const bool step = line.starts_with("step ");
        if (!line.empty()) *shown = fmt::format("{}{} {}", subject, step ? "" : ":", line);
        const double number = step ? parse_number(line.substr(5, line.find(':') - 5)).value_or(0) : 0;
        if (step) difference.step = static_cast<int>(std::clamp(number, 0.0, 1e9));
    }
    for (const Mover& mover : scene.movers)
        if (record_name(mover.id) == subject) difference.mover = mover.id;
    return difference;
}

std::optional<RecordDifference> first_difference(const Scene& scene, const RecordedRun& old_run,
                                                 const RecordedRun& new_run, const LineJudge& judge) {
    std::optional<RecordDifference> first;
    int end = std::min(old_run.last_frame, new_run.last_frame) + 1;
    if (old_run.last_frame != new_run.last_frame)
        first = {.frame = end,
                 .expected = fmt::format("end {}", old_run.last_frame),
                 .actual = fmt::format("end {}", new_run.last_frame)};
    // The 2D steps lead to all else in their frame.
    std::vector<std::string> subjects{"2d"};
    std::ranges::remove_copy(new_run.subjects, std::back_inserter(subjects), "2d");
    std::ranges::copy_if(old_run.subjects, std::back_inserter(subjects),
                         [&](const std::string& subject) { return !new_run.tracks.contains(subject); });
    for (const std::string& subject : subjects) {
        RecordTrack old_track = track_of(old_run, subject);
        RecordTrack new_track = track_of(new_run, subject);
        if (std::ranges::equal(old_track, new_track)) continue;
        for (int frame = 0, next = end; frame < end; frame = next, next = end) {
            const std::string old_text = advance_track(old_track, frame, next);
            const std::string new_text = advance_track(new_track, frame, next);
            std::vector<std::string_view> was = split_text(old_text, '\n');
            std::vector<std::string_view> now = split_text(new_text, '\n');
            was.resize(std::max(was.size(), now.size()));
            now.resize(was.size());
            const auto [a, b] = std::ranges::mismatch(
                was, now, [&](std::string_view x, std::string_view y) { return judge.same_line(x, y); });
            if (a == was.end()) continue;
            first = line_difference(scene, subject, frame, *a, *b);
            end = frame;
        }
    }
    return first;
}

/// A mover's "at (x, y, z)", or the "position (x, y)" of a 2D actor.
std::optional<Vec3> recorded_position(std::string_view line) {
    RecordTerms terms = take_record_terms(line);
    if (terms.size() == 1)
        for (const RecordTerms& member : std::vector(std::move(terms[0].items)))
            if (member.size() == 2 && member[0].word == "position") terms = member;
    if (terms.size() < 2 || terms[1].items.size() < 2 || terms[1].items.size() > 3) return std::nullopt;
    Vec3 position(0);
    for (int i = 0; const RecordTerms& item : terms[1].items) {
        const std::optional<double> number = item.size() == 1 ? parse_number(item[0].word) : std::nullopt;
        if (!number) return std::nullopt;
        position[i++] = *number;
    }
    return position;
}

/// From frame 0, for as long as it has positions.
std::vector<Vec3> recorded_path(RecordTrack track, int last_frame) {
    std::vector<Vec3> path;
    for (int frame = 0, next = 0; frame <= last_frame; ++frame) {
        const std::optional<Vec3> position = recorded_position(advance_track(track, frame, next));
        if (!position) break;
        path.push_back(*position);
    }
    return path;
}

/// Of runs that have no steps.
std::optional<PathDifference> path_difference(const Scene& scene, const RecordedRun& old_run,
                                              const RecordedRun& new_run, double tolerance) {
    PathDifference paths;
    const int last_frame = std::min(old_run.last_frame, new_run.last_frame);
    for (const std::string_view actor : space_of(scene).actors(scene)) {
        const std::string name = record_name(std::string(actor));
        for (const std::string& subject : {name, "sprites " + name, "balls " + name, "fighters " + name}) {
            if (std::ranges::equal(track_of(old_run, subject), track_of(new_run, subject))) continue;
            std::vector<Vec3> was = recorded_path(track_of(old_run, subject), last_frame);
            std::vector<Vec3> now = recorded_path(track_of(new_run, subject), last_frame);
            was.resize(std::min(was.size(), now.size()));
            now.resize(was.size());
            const auto parting = std::ranges::mismatch(was, now, [&](const Vec3& a, const Vec3& b) {
                return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)}) <= tolerance;
            });
            if (parting.in1 == was.end()) continue;
            for (std::size_t i = 0; i < was.size(); ++i)
                paths.distance = std::max(paths.distance, glm::distance(was[i], now[i]));
            const int frame = static_cast<int>(parting.in1 - was.begin());
            if (++paths.actors == 1 || frame < paths.frame)
                paths = {std::string(actor), frame,          paths.actors,
                         paths.distance,     std::move(was), std::move(now)};
        }
    }
    return paths.actors > 0 ? std::optional(std::move(paths)) : std::nullopt;
}

} // namespace

std::optional<RecordDifference> compare_records(const Scene& scene, std::string_view expected,
                                                std::string_view actual, const std::string& file,
                                                double tolerance) {
    RecordedRun old_run = read_record(expected, file);
    RecordedRun new_run = read_record(actual, file);
    const LineJudge judge{tolerance, !old_run.header.current()};
    // The first solver had no events in 2D.
    if (scene.flat.active() && old_run.header.versions.solver == 1)
        for (RecordedRun* run : {&old_run, &new_run})
            run->tracks.erase("event");

    std::optional<RecordDifference> difference;
    // A run that strays further than rounding takes other steps, which no tolerance could forgive.
    if (old_run.header.current() && tolerance <= record_tolerance) {
        difference = first_difference(scene, old_run, new_run, judge);
        if (!difference) return std::nullopt;
    }
    drop_steps(old_run);
    drop_steps(new_run);
    const std::optional<RecordDifference> outcome = first_difference(scene, old_run, new_run, judge);
    if (!outcome) return difference;
    if (!difference) difference = outcome;
    difference->outcome_frame = outcome->frame;
    difference->path = path_difference(scene, old_run, new_run, tolerance);
    return difference;
}

} // namespace pushback
