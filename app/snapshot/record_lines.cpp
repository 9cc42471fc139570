#include "app/snapshot/record_lines.hpp"

#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace pushback {
namespace {

constexpr std::string_view between_values = " .. ";
/// Stands for a number among the words. No name holds it, since names are escaped.
constexpr char number_mark = '\1';
/// How far a stretch may be from a number that it stands for. Rounding alone can take nearly this.
constexpr double stretch_error = 1.2e-5;
/// Bounds the memory that a long run of a crowd takes.
constexpr std::size_t most_waiting_numbers = std::size_t{1} << 23;

/// One number through a stretch.
struct Course {
    double start = 0;
    double middle = 0; ///< at half of the stretch's length, rounded down
    double end = 0;
    bool curved = false;

    /// `frame` counts from the stretch's first, up to `length`.
    double at(int frame, int length) const {
        const auto straight = [&](int t) { return length == 0 ? start : start + (end - start) * t / length; };
        const auto bulge = [&](int t) { return static_cast<double>(t) * (length - t); };
        if (!curved || length < 2) return straight(frame);
        return straight(frame) + (middle - straight(length / 2)) * bulge(frame) / bulge(length / 2);
    }

    std::string text() const {
        std::string values = record_number(start);
        if (curved) values.append(between_values).append(record_number(middle));
        if (curved || end != start) values.append(between_values).append(record_number(end));
        return values;
    }
};

/// Calls `replace(number, rest)` for each number, and puts what that returns in its place.
template <class Replace>
std::string with_numbers_replaced(std::string_view text, Replace replace) {
    std::string result;
    while (!text.empty()) {
        const bool gap = std::string_view(" ,()\n").find(text[0]) != std::string_view::npos;
        const std::string_view word = gap ? text.substr(0, 1) : take_record_word(text);
        if (gap) text.remove_prefix(1);
        if (const auto number = gap ? std::nullopt : parse_number(word))
            result += replace(*number, text);
        else
            result += word;
    }
    return result;
}

/// Nothing if some number follows neither a line nor a parabola through these frames.
std::optional<std::vector<Course>> fit_courses(std::span<const std::vector<double>> frames) {
    const int length = static_cast<int>(frames.size()) - 1;
    std::vector<Course> courses;
    for (std::size_t i = 0; i < frames[0].size(); ++i) {
        Course course{frames[0][i], frames[length / 2][i], frames[length][i]};
        const auto fits = [&] {
            for (int frame = 1; frame < length; ++frame)
                if (std::abs(course.at(frame, length) - frames[frame][i]) > stretch_error) return false;
            return true;
        };
        course.curved = !fits();
        if (course.curved && !fits()) return std::nullopt;
        courses.push_back(course);
    }
    return courses;
}

/// How many of the frames, from the first, make one stretch.
std::size_t stretch_size(std::span<const std::vector<double>> frames) {
    std::size_t good = 1;
    std::size_t bad = frames.size() + 1;
    while (good + 1 < bad) {
        const std::size_t tried = std::min(2 * good, (good + bad) / 2);
        (fit_courses(frames.first(tried)) ? good : bad) = tried;
    }
    return good;
}

/// Any three frames fit a parabola. Those that begin a long stretch read better as part of that.
std::size_t next_stretch_size(std::span<const std::vector<double>> frames) {
    constexpr std::size_t long_stretch = 8;
    const std::size_t size = stretch_size(frames);
    for (std::size_t fewer = 1; size <= 3 && fewer < size && fewer + long_stretch <= frames.size(); ++fewer)
        if (fit_courses(frames.subspan(fewer, long_stretch))) return fewer;
    return size;
}

} // namespace

std::string record_number(double number) {
    return rounded_text(number, 5);
}

std::string record_name(const std::string& name) {
    const bool plain = !name.empty() && !parse_number(name) && std::ranges::none_of(name, [](char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view("\"\\:,()").find(c) != std::string_view::npos;
    });
    return plain ? name : JsonWriter().value(name).text();
}

std::string_view take_record_word(std::string_view& line) {
    std::size_t end = 0;
    if (line.starts_with('"'))
        for (end = 1; end < line.size() && line[end] != '"';)
            end += line[end] == '\\' ? 2 : 1;
    const std::string_view word =
        line.substr(0, line.find_first_of(" \t\n,()", std::max<std::size_t>(end, 1)));
    line.remove_prefix(word.size());
    return word;
}

SubjectLines lines_by_subject(std::string_view frame_lines) {
    constexpr std::string_view item_start = "(id ";
    SubjectLines subjects;
    std::map<std::string, std::size_t> places;
    for (std::string_view line : split_text(frame_lines, '\n')) {
        line = trimmed(line);
        if (line.empty()) continue;
        std::string subject(take_record_word(line));
        if (subject.ends_with(':')) subject.pop_back();
        line = trimmed(line);
        if (line.starts_with(item_start)) {
            std::string_view rest = line.substr(item_start.size());
            subject.append(" ").append(take_record_word(rest));
        }
        const auto [place, fresh] = places.try_emplace(subject, subjects.size());
        if (fresh) subjects.emplace_back(subject, "");
        subjects[place->second].second.append(line).append("\n");
    }
    return subjects;
}

bool RecordStretch::steady() const {
    return lines.find(between_values) == std::string::npos;
}

std::string RecordStretch::lines_at(int frame) const {
    if (steady()) return lines;
    return with_numbers_replaced(lines, [&](double start, std::string_view& rest) {
        Course course{start, start, start};
        for (int more = 0; more < 2 && rest.starts_with(between_values); ++more) {
            rest.remove_prefix(between_values.size());
            course.middle = course.end;
            course.end = parse_number(take_record_word(rest)).value_or(NAN);
            course.curved = more > 0;
        }
        return record_number(course.at(frame - first, last - first));
    });
}

void StretchWriter::add(int frame, const SubjectLines& subjects) {
    for (const auto& [subject, lines] : subjects) {
        const auto [place, fresh] = places_.try_emplace(subject, tracks_.size());
        if (fresh) tracks_.push_back({.subject = subject});
        Track& track = tracks_[place->second];
        std::vector<double> numbers;
        std::string words = with_numbers_replaced(lines, [&](double number, std::string_view& /*rest*/) {
            numbers.push_back(number);
            return number_mark;
        });
        if (words != track.words || frame != track.first + std::ssize(track.numbers)) {
            flush(track);
            track.first = frame;
            track.words = std::move(words);
        }
        waiting_ += numbers.size();
        track.numbers.push_back(std::move(numbers));
    }
    if (waiting_ <= most_waiting_numbers) return;
    for (Track& track : tracks_)
        flush(track);
}

void StretchWriter::flush(Track& track) {
    const std::size_t size_before = track.text.size();
    for (std::span<const std::vector<double>> frames = track.numbers; !frames.empty();) {
        const std::size_t count = next_stretch_size(frames);
        const int last = track.first + static_cast<int>(count) - 1;
        track.text += count == 1 ? fmt::format("{}, frame {}\n", track.subject, last)
                                 : fmt::format("{}, frames {}-{}\n", track.subject, track.first, last);
        const std::vector<Course> courses = *fit_courses(frames.first(count));
        auto course = courses.begin();
        for (const char c : track.words) {
            if (track.text.back() == '\n') track.text += "  ";
            track.text += c == number_mark ? (course++)->text() : std::string(1, c);
        }
        waiting_ -= count * courses.size();
        track.first = last + 1;
        frames = frames.subspan(count);
    }
    track.numbers.clear();
    size_ += track.text.size() - size_before;
}

std::string StretchWriter::finish() {
    std::string text;
    for (Track& track : tracks_) {
        flush(track);
        text += track.text;
    }
    return text;
}

} // namespace pushback
