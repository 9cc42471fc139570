#include "app/snapshot/record_comparison.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {

namespace {

struct RecordedFrame {
    int number = 0;
    std::vector<std::string_view> lines;
};

/// The last entry has no lines, and is numbered one past the run's end.
std::vector<RecordedFrame> parse_text_record(std::string_view text, const std::string& file) {
    const std::vector<std::string_view> lines = split_text(text, '\n');
    const int format = record_header(text).format;
    if (format == 0) throw InputError(file + ":1: this is not a record of a run");
    if (format > record_version)
        throw InputError(fmt::format("{}:1: the record is of version {}, and this Pushback reads up to {}",
                                     file, format, record_version));
    std::vector<RecordedFrame> frames;
    bool ended = false;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        const bool heading = line.starts_with(trimmed(driver_prefix)) || line.starts_with(versions_prefix);
        if (line.empty() || (frames.empty() && heading)) continue;
        const bool last = line.starts_with("end ");
        const auto number =
            last || line.starts_with("frame ") ? parse_number(line.substr(line.find(' '))) : std::nullopt;
        const double next = number.value_or(0) + (last ? 1 : 0);
        const bool in_order = frames.empty()
                                  ? next == 0
                                  : next > frames.back().number && next < 2e9 && next == std::floor(next);
        if (ended || (number ? !in_order : frames.empty() || line.find(':') == std::string_view::npos))
            throw InputError(fmt::format("{}:{}: the record is damaged at {}", file, i + 1, in_quotes(line)));
        if (number)
            frames.push_back({static_cast<int>(next), {}});
        else
            frames.back().lines.push_back(line);
        ended = last && number;
    }
    if (!ended) throw InputError(file + ": the record is cut short: it has no \"end\" line");
    return frames;
}

/// A word, or in brackets a list of the terms between each pair of commas.
struct RecordTerm {
    std::string_view word;
    std::vector<std::vector<RecordTerm>> items;
};

using RecordTerms = std::vector<RecordTerm>;

std::string_view take_record_word(std::string_view& line) {
    std::size_t end = 0;
    if (line.starts_with('"'))
        for (end = 1; end < line.size() && line[end] != '"';)
            end += line[end] == '\\' ? 2 : 1;
    const std::string_view word = line.substr(0, line.find_first_of(" \t,()", std::max<std::size_t>(end, 1)));
    line.remove_prefix(word.size());
    return word;
}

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

bool same_record_word(std::string_view a, std::string_view b) {
    if (a == b) return true;
    const std::optional<double> number_a = parse_number(a);
    const std::optional<double> number_b = parse_number(b);
    return number_a && number_b && std::abs(*number_a - *number_b) <= record_tolerance;
}

/// With `may_grow`, the new terms may have keys that the old release did not write.
bool same_record_terms(const RecordTerms& old_terms, const RecordTerms& new_terms, bool may_grow) {
    const auto same_item = [&](const RecordTerms& a, const RecordTerms& b) {
        return same_record_terms(a, b, may_grow);
    };
    return std::ranges::equal(old_terms, new_terms, [&](const RecordTerm& was, const RecordTerm& now) {
        if (!same_record_word(was.word, now.word)) return false;
        const bool keyed = !was.items.empty() && was.items[0].size() == 2;
        if (!may_grow || !keyed) return std::ranges::equal(was.items, now.items, same_item);
        return std::ranges::all_of(was.items, [&](const RecordTerms& member) {
            return std::ranges::any_of(now.items,
                                       [&](const RecordTerms& other) { return same_item(member, other); });
        });
    });
}

bool same_record_line(std::string_view was, std::string_view now, bool may_grow) {
    return was == now || same_record_terms(take_record_terms(was), take_record_terms(now), may_grow);
}

/// Leaves what happened, and drops how the solver got there.
void keep_outcomes(std::vector<RecordedFrame>& run, bool with_events) {
    for (RecordedFrame& frame : run)
        std::erase_if(frame.lines, [&](std::string_view line) {
            const std::string_view word = take_record_word(line);
            return word.ends_with(':') ? word == "event:" && !with_events : line.starts_with(" step ");
        });
}

/// Fills in the mover and the step that a line is about.
void locate_record_line(const Scene& scene, std::string_view line, RecordDifference& difference) {
    const auto about = [&](const std::string& name) {
        if (line.starts_with(name + ":")) return true;
        if (!line.starts_with(name + " step ")) return false;
        const std::string_view rest = line.substr(name.size() + 6);
        difference.step =
            static_cast<int>(std::clamp(parse_number(rest.substr(0, rest.find(':'))).value_or(0), 0.0, 1e9));
        return true;
    };
    for (const Mover& mover : scene.movers)
        if (about(record_name(mover.id))) difference.mover = mover.id;
    if (scene.flat.active()) about("2d");
}

} // namespace

RecordHeader record_header(std::string_view record) {
    RecordHeader header;
    if (!record.starts_with(record_signature)) return header;
    for (std::string_view line : split_text(record.substr(0, record.find("\nframe ")), '\n')) {
        const auto take = [&](std::string_view prefix) {
            const bool there = line.starts_with(prefix);
            if (there) line = trimmed(line.substr(prefix.size()));
            return there;
        };
        if (take(record_signature))
            header.format = static_cast<int>(std::clamp(parse_number(line).value_or(0), 0.0, 1e9));
        else if (take(versions_prefix))
            header.versions = parse_versions(line).value_or(first_versions);
        else if (take(driver_prefix))
            header.driver = line;
    }
    return header;
}

std::optional<RecordDifference> compare_records(const Scene& scene, std::string_view expected,
                                                std::string_view actual, const std::string& file) {
    std::vector<RecordedFrame> old_run = parse_text_record(expected, file);
    std::vector<RecordedFrame> new_run = parse_text_record(actual, file);
    const bool outdated = !record_header(expected).current();
    if (outdated) {
        // The first solver had no events in 2D.
        const bool with_events = !scene.flat.active() || record_header(expected).versions.solver > 1;
        keep_outcomes(old_run, with_events);
        keep_outcomes(new_run, with_events);
    }
    std::size_t a = 0;
    std::size_t b = 0;
    for (int frame = 0; a + 1 < old_run.size() && b + 1 < new_run.size();) {
        const auto& old_lines = old_run[a].lines;
        const auto& new_lines = new_run[b].lines;
        for (std::size_t i = 0; i < std::max(old_lines.size(), new_lines.size()); ++i) {
            const std::string_view old_line = i < old_lines.size() ? old_lines[i] : "";
            const std::string_view new_line = i < new_lines.size() ? new_lines[i] : "";
            if (same_record_line(old_line, new_line, outdated)) continue;
            RecordDifference difference{frame, 0, {}, std::string(old_line), std::string(new_line)};
            locate_record_line(scene, new_line, difference);
            if (difference.step == 0) locate_record_line(scene, old_line, difference);
            return difference;
        }
        frame = std::min(old_run[a + 1].number, new_run[b + 1].number);
        if (old_run[a + 1].number == frame) ++a;
        if (new_run[b + 1].number == frame) ++b;
    }
    const int old_end = old_run.back().number;
    const int new_end = new_run.back().number;
    if (old_end == new_end) return std::nullopt;
    return RecordDifference{std::min(old_end, new_end),
                            0,
                            {},
                            fmt::format("end {}", old_end - 1),
                            fmt::format("end {}", new_end - 1)};
}

} // namespace pushback
