#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/scene/import/mugen/air_file.hpp"
#include "core/scene/import/mugen/mugen_text.hpp"
#include "core/scene/keys/2d_records.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace pushback {
namespace {

/// A default is copied into each frame, so a small file could otherwise ask for a great deal of memory.
constexpr std::size_t most_air_boxes = 1000000;
constexpr std::size_t most_air_frames = 200000;
constexpr std::size_t most_air_warnings = 20; ///< that are shown
constexpr std::size_t most_air_faults = 5000; ///< beyond this, it is not an .air file

void narrow_air_text(std::string_view bytes, AirFile& air) {
    const bool marked = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const bool wide = marked || (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0));
    if (!wide) {
        air.mark = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        air.text = bytes.substr(air.mark);
        return;
    }
    air.mark = marked ? 2 : 0;
    air.unit = 2;
    air.big_endian = bytes[0] == '\xFE' || bytes[0] == 0;
    for (std::size_t at = air.mark; at + 1 < bytes.size(); at += 2) {
        const auto byte = [&](bool high) {
            return static_cast<unsigned char>(bytes[at + (high == air.big_endian ? 0 : 1)]);
        };
        const int code = byte(true) << 8 | byte(false);
        air.text += code < 0x80 ? static_cast<char>(code) : code == 0xA0 || code == 0x3000 ? ' ' : '?';
    }
}

class AirReader {
public:
    AirReader(AirFile& air, const std::filesystem::path& file, std::vector<std::string>* warnings)
        : air_(air), file_(file), warnings_(warnings) {}

    void read() {
        MugenLines lines(air_.text);
        while (const std::optional<MugenLine> line = lines.next()) {
            line_ = *line;
            read_line();
        }
        end_action();
        lend_frames();
        if (air_.actions.empty())
            throw InputError(mugen_message(file_, 1, "there is no [Begin Action N] in this file"));
    }

private:
    std::string should_be(std::string_view expected) const {
        return fmt::format("{} should be {}", mugen_quoted(line_.content), expected);
    }

    /// Only for the limits. MUGEN runs files with sloppy lines, so those get warnings.
    [[noreturn]] void fail(std::string_view expected) const {
        throw InputError(mugen_message(file_, line_.number, should_be(expected)));
    }

    void pass_over(std::string_view expected) {
        warn(line_.number, should_be(expected) + "; it is passed over");
    }

    void warn(std::size_t line, std::string_view what) {
        if (++warned_ > most_air_faults)
            throw InputError(mugen_message(
                file_, line,
                fmt::format("over {} lines could not be used; is this an .air file?", most_air_faults)));
        if (warnings_ && warned_ <= most_air_warnings) warnings_->push_back(mugen_message(file_, line, what));
        if (warnings_ && warned_ == most_air_warnings + 1)
            warnings_->push_back(mugen_message(file_, line, "there are more warnings from here on"));
    }

    AirSpan span_of(std::string_view part) const {
        const auto begin = static_cast<std::size_t>(part.data() - air_.text.data());
        return {begin, begin + part.size()};
    }

    /// The whole number that the text starts with, as MUGEN reads it: 5 for "5.5" or "5f".
    std::optional<int> whole_number(std::string_view text) {
        text = mugen_trimmed(text);
        const std::optional<double> number =
            parse_number(text.substr(0, text.find_first_not_of("+-0123456789")));
        if (!number || std::abs(*number) > INT32_MAX) return std::nullopt;
        if (parse_number(text) != number)
            warn(line_.number, fmt::format("{} is read as {}", mugen_quoted(text), *number));
        return static_cast<int>(*number);
    }

    void read_line() {
        if (line_.content.size() > longest_mugen_value)
            fail(fmt::format("at most {} bytes long", longest_mugen_value));
        const std::string lower = lower_case(line_.content);
        if (const std::optional<std::string> section = mugen_section(line_.content))
            return begin_section(*section);
        if (!in_action_) return;
        if (lower.starts_with("clsn") && lower.find('=') != std::string::npos &&
            lower.find('[') != std::string::npos)
            return read_row();
        end_block();
        if (lower.find("clsn") != std::string::npos) return read_header(lower);
        if (lower.starts_with("loopstart")) {
            air_.actions.back().loop_start = static_cast<int>(air_.actions.back().frames.size());
        } else if (std::string_view("0123456789+-").find(lower[0]) != std::string_view::npos &&
                   lower.find_first_of("0123456789") != std::string::npos) {
            read_frame();
        } else if (!lower.starts_with("interpolate")) {
            warn(line_.number,
                 fmt::format("{} is not a frame or a box, and is passed over", mugen_quoted(line_.content)));
        }
    }

    void begin_section(std::string_view name) {
        end_action();
        constexpr std::string_view opening = "begin action";
        if (name.find("action") == std::string_view::npos) return;
        const std::optional<int> stated =
            name.starts_with(opening) ? whole_number(name.substr(opening.size())) : std::nullopt;
        if (!stated) return pass_over("[Begin Action N], with a whole number");
        const int number = *stated;
        in_action_ = numbers_.insert(number).second;
        if (!in_action_)
            return warn(line_.number, fmt::format("action {} is given again; the first one counts", number));
        if (numbers_.size() > most_air_frames)
            fail(fmt::format("among the file's first {} actions", most_air_frames));
        air_.actions.push_back({.number = number});
        air_.places.emplace_back();
    }

    void end_action() {
        end_block();
        if (!in_action_) return;
        if (next_[0] || next_[1]) warn(header_line_, "no frame follows these boxes, so they are not used");
        FighterAction& action = air_.actions.back();
        if (static_cast<std::size_t>(action.loop_start) >= action.frames.size()) action.loop_start = 0;
        in_action_ = false;
        next_ = defaults_ = {};
    }

    /// In MUGEN an action with no frames shows those of the next.
    void lend_frames() {
        for (std::size_t i = air_.actions.size(); i-- > 1;) {
            const FighterAction& next = air_.actions[i];
            FighterAction& action = air_.actions[i - 1];
            if (!action.frames.empty()) continue;
            action.loop_start = next.loop_start;
            for (const ActionFrame& frame : next.frames)
                add_frame(action, frame);
        }
    }

    void add_frame(FighterAction& action, ActionFrame frame) {
        boxes_ += frame.hurt.size() + frame.attack.size();
        if (++frames_ > most_air_frames || boxes_ > most_air_boxes)
            fail(fmt::format("among the file's first {} frames and {} boxes", most_air_frames,
                             most_air_boxes));
        action.frames.push_back(std::move(frame));
    }

    void read_header(const std::string& lower) {
        constexpr std::string_view expected =
            "a header such as Clsn2: 1, or a box such as Clsn2[0] = -10, -60, 10, 0";
        const std::size_t colon = lower.find_first_of(":=");
        if (!lower.starts_with("clsn") || colon == std::string::npos || colon < 5 ||
            (lower[4] != '1' && lower[4] != '2'))
            return pass_over(expected);
        const std::string_view word = mugen_trimmed(std::string_view(lower).substr(5, colon - 5));
        if (!word.empty() && word != "default") return pass_over(expected);
        const std::string_view count = mugen_trimmed(line_.content.substr(colon + 1));
        promised_ = whole_number(count).value_or(0);
        if (air_.blocks.size() >= 2 * most_air_frames)
            fail(fmt::format("among the file's first {} headers", 2 * most_air_frames));
        header_line_ = line_.number;
        in_block_ = true;

        const auto kind = static_cast<std::size_t>(lower[4] == '1' ? BoxKind::attack : BoxKind::hurt);
        (word.empty() ? next_ : defaults_)[kind] = air_.blocks.size();
        air_.blocks.push_back({{line_.begin, line_.end}, span_of(count), {}});
    }

    // The label of a row is not read: the header decides what kind of box it is.
    void read_row() {
        if (!in_block_) return pass_over("under a header such as Clsn2: 1");
        constexpr std::string_view expected = "a box of four numbers, x1, y1, x2, y2, each within a million";
        const std::vector<std::string_view> parts =
            mugen_list(line_.content.substr(line_.content.find('=') + 1));
        if (parts.size() < 4) return pass_over(expected);
        if (parts.size() > 4) warn(line_.number, should_be(expected) + "; the first four are used");
        AirRow row{{line_.begin, line_.end}};
        for (std::size_t i = 0; i < 4; ++i) {
            std::optional<double> number = parse_number(parts[i]);
            if (!number) number = whole_number(parts[i]);
            if (!number || std::abs(*number) > farthest_pixel) return pass_over(expected);
            row.spans[i] = span_of(parts[i]);
            row.corners[i] = *number + 0.0;
        }
        if (++rows_ > most_air_boxes) fail(fmt::format("among the file's first {} boxes", most_air_boxes));
        air_.blocks.back().rows.push_back(row);
        if (air_.blocks.back().rows.size() > most_action_boxes)
            fail(fmt::format("among the first {} boxes under its header", most_action_boxes));
    }

    void end_block() {
        if (!std::exchange(in_block_, false)) return;
        const std::size_t rows = air_.blocks.back().rows.size();
        if (rows != static_cast<std::size_t>(promised_))
            warn(header_line_,
                 fmt::format("the header counts {} boxes but {} follow; those that follow are used",
                             promised_, rows));
    }

    void read_frame() {
        constexpr std::string_view expected = "a frame: group, image, x, y, ticks";
        const std::vector<std::string_view> parts = split_text(line_.content, ',');
        // Boxes belong to this line even if it cannot be used.
        const auto own = std::exchange(next_, {});
        if (parts.size() < 5) return pass_over(expected);
        const std::optional<int> group = whole_number(parts[0]);
        const std::optional<int> image = whole_number(parts[1]);
        const std::optional<int> ticks = whole_number(parts[4]);
        if (!group || !image || !ticks) return pass_over(expected);
        for (const std::string_view offset : {mugen_trimmed(parts[2]), mugen_trimmed(parts[3])})
            if (!offset.empty() && !parse_number(offset))
                warn(line_.number, fmt::format("the offset {} is not a number", mugen_quoted(offset)));
        ActionFrame frame{*group, *image, std::max(*ticks, -1)};
        AirFramePlace place{line_.begin};
        for (const BoxKind kind : {BoxKind::hurt, BoxKind::attack}) {
            const auto k = static_cast<std::size_t>(kind);
            place.blocks[k] = own[k] ? own[k] : defaults_[k];
            if (place.blocks[k]) boxes_of(frame, kind) = air_.blocks[*place.blocks[k]].boxes();
        }
        add_frame(air_.actions.back(), std::move(frame));
        air_.places.back().push_back(place);
    }

    AirFile& air_;
    const std::filesystem::path& file_;
    std::vector<std::string>* warnings_;
    MugenLine line_;
    std::set<int> numbers_;
    std::array<std::optional<std::size_t>, 2> next_, defaults_; ///< blocks, by BoxKind
    bool in_action_ = false;
    bool in_block_ = false;
    int promised_ = 0; ///< by the last header
    std::size_t header_line_ = 0;
    std::size_t frames_ = 0;
    std::size_t rows_ = 0;
    std::size_t boxes_ = 0; ///< in all the frames, with each use of a default
    std::size_t warned_ = 0;
};

} // namespace

std::vector<Rect2d> AirBlock::boxes() const {
    std::vector<Rect2d> result;
    result.reserve(rows.size());
    for (const AirRow& row : rows)
        result.push_back(
            rectangle_between({row.corners[0], row.corners[1]}, {row.corners[2], row.corners[3]}));
    return result;
}

AirFile parse_air(std::string_view bytes, const std::filesystem::path& file,
                  std::vector<std::string>* warnings) {
    AirFile air;
    narrow_air_text(bytes, air);
    AirReader(air, file, warnings).read();
    return air;
}

} // namespace pushback
