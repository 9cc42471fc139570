#include "app/snapshot/recorded_run.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// -1 for anything but a whole number that a frame could have.
int recorded_frame_number(std::string_view text) {
    const double number = parse_number(text).value_or(-1);
    return number >= 0 && number < 2e9 && number == std::floor(number) ? static_cast<int>(number) : -1;
}

bool take_prefix(std::string_view& line, std::string_view prefix) {
    const bool there = line.starts_with(prefix);
    if (there) line = trimmed(line.substr(prefix.size()));
    return there;
}

/// Returns how many lines the header takes.
std::size_t read_record_header(const std::vector<std::string_view>& lines, RecordHeader& header) {
    std::string_view line = lines[0];
    if (!take_prefix(line, record_signature)) return 0;
    header.format = std::max(recorded_frame_number(line), 0);
    std::size_t count = 1;
    for (; count < lines.size(); ++count) {
        line = lines[count];
        if (take_prefix(line, versions_prefix))
            header.versions = parse_versions(line).value_or(first_versions);
        else if (take_prefix(line, trimmed(driver_prefix)))
            header.driver = line;
        else if (header.scene.empty() && take_prefix(line, scene_prefix))
            header.scene = line;
        else if (!header.scene.empty() && line.starts_with("  "))
            header.notes.append(line).append("\n");
        else if (!trimmed(line).empty())
            break;
    }
    return count;
}

/// Each function returns false for a line that cannot be right.
class RecordBodyReader {
public:
    explicit RecordBodyReader(RecordedRun& run) : run_(&run) {}

    bool ended() const { return ended_; }

    bool read(std::string_view line) {
        if (ended_) return false;
        const bool by_frame = run_->header.format < 3;
        if (line.starts_with(' ') || line.starts_with('\t')) {
            if (lines_ == nullptr || (by_frame && line.find(':') == std::string_view::npos)) return false;
            lines_->append(trimmed(line)).append("\n");
            return true;
        }
        if (std::string_view rest = line; take_prefix(rest, "end ") && recorded_frame_number(rest) >= 0) {
            run_->last_frame = recorded_frame_number(rest);
            ended_ = true;
            return run_->last_frame >= latest_ && (!by_frame || start_frame(run_->last_frame + 1));
        }
        if (by_frame) return take_prefix(line, "frame ") && start_frame(recorded_frame_number(line));
        return start_stretch(line);
    }

private:
    /// Versions 1 and 2 go frame by frame, and leave out a frame that repeats the one before.
    bool start_frame(int frame) {
        if (lines_ == nullptr ? frame != 0 : frame <= latest_) return false;
        for (auto& [subject, lines] : lines_by_subject(frame_lines_))
            track(subject).push_back({latest_, frame - 1, std::move(lines)});
        frame_lines_.clear();
        lines_ = &frame_lines_;
        latest_ = frame;
        return true;
    }

    bool start_stretch(std::string_view heading) {
        const std::size_t comma = heading.rfind(", ");
        std::string_view frames = comma == std::string_view::npos ? "" : heading.substr(comma + 2);
        if (!take_prefix(frames, "frame ") && !take_prefix(frames, "frames ")) return false;
        const std::size_t dash = frames.find('-');
        const int first = recorded_frame_number(frames.substr(0, dash));
        const int last =
            dash == std::string_view::npos ? first : recorded_frame_number(frames.substr(dash + 1));
        std::vector<RecordStretch>& stretches = track(std::string(heading.substr(0, comma)));
        if (first <= (stretches.empty() ? -1 : stretches.back().last) || last < first) return false;
        stretches.push_back({first, last, {}});
        lines_ = &stretches.back().lines;
        latest_ = std::max(latest_, last);
        return true;
    }

    std::vector<RecordStretch>& track(const std::string& subject) {
        const auto [found, fresh] = run_->tracks.try_emplace(subject);
        if (fresh) run_->subjects.push_back(subject);
        return found->second;
    }

    RecordedRun* run_;
    std::string frame_lines_;
    std::string* lines_ = nullptr; ///< under the last heading
    int latest_ = 0;
    bool ended_ = false;
};

} // namespace

RecordHeader record_header(std::string_view record) {
    RecordHeader header;
    read_record_header(split_text(record, '\n'), header);
    return header;
}

RecordedRun read_record(std::string_view text, const std::string& file) {
    const std::vector<std::string_view> lines = split_text(text, '\n');
    RecordedRun run;
    const std::size_t start = read_record_header(lines, run.header);
    if (run.header.format == 0) throw InputError(file + ":1: this is not a record of a run");
    if (run.header.format > record_version)
        throw InputError(fmt::format("{}:1: the record is of version {}, and this Pushback reads up to {}",
                                     file, run.header.format, record_version));
    RecordBodyReader reader(run);
    for (std::size_t i = start; i < lines.size(); ++i)
        if (!trimmed(lines[i]).empty() && !reader.read(lines[i]))
            throw InputError(
                fmt::format("{}:{}: the record is damaged at {}", file, i + 1, in_quotes(trimmed(lines[i]))));
    if (!reader.ended()) throw InputError(file + ": the record is cut short: it has no \"end\" line");
    return run;
}

} // namespace pushback
