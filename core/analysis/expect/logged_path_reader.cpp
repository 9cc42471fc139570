#include "core/analysis/expect/logged_path.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace pushback {
namespace {

constexpr int last_logged_frame = 1'000'000'000;
constexpr double farthest_logged = 1e12;

enum LogColumn : std::uint8_t { log_frame, log_x, log_y, log_z, log_mover, log_grounded, log_column_count };
constexpr const char* log_column_names[] = {"frame", "x", "y", "z", "mover", "grounded"};

/// Headings as games write them: "Frame", "pos_x", "position.x", "X (m)".
std::optional<LogColumn> log_column(std::string_view heading) {
    std::string word;
    for (const char letter : lower_case(heading.substr(0, heading.find_first_of("(["))))
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) word += letter;
    if (word == "frame" || word == "tick" || word == "frameno" || word == "framenumber") return log_frame;
    if (word == "mover") return log_mover;
    if (word == "grounded" || word == "isgrounded" || word == "onfloor" || word == "isonfloor")
        return log_grounded;
    for (const LogColumn axis : {log_x, log_y, log_z}) {
        const std::string name = log_column_names[axis];
        if (word == name || word == "pos" + name || word == "position" + name) return axis;
    }
    return {};
}

/// Collects rows from either format, and checks them as a whole.
class LogBook {
public:
    explicit LogBook(std::string name) : name_(std::move(name)) {}

    const std::string& name() const { return name_; }
    [[noreturn]] void fail(std::size_t line, std::string_view message) const {
        throw InputError(fmt::format("{}:{}: {}", name_, line, message));
    }

    void add(std::size_t line, const std::string& mover, double frame, const Vec3& position,
             std::optional<bool> grounded) {
        if (frame < 0 || frame > last_logged_frame || frame != std::floor(frame))
            fail(line,
                 fmt::format(
                     "frame is {}; it must be a whole number from 0 to {}. Log frame numbers, not seconds.",
                     frame, last_logged_frame));
        if (glm::length(position) > farthest_logged)
            fail(line, "the position is more than 1e12 m from the origin.");
        rows_[mover].push_back({{static_cast<int>(frame), position, grounded}, line});
    }

    std::vector<LoggedPath> paths() {
        if (rows_.empty()) throw InputError(name_ + ": there are no rows of frame, x, y and z.");
        if (rows_.size() > 1 && rows_.contains(""))
            fail(rows_[""].front().line, "this row names no mover, though others do.");
        std::vector<LoggedPath> paths;
        for (auto& [mover, rows] : rows_) {
            std::ranges::sort(rows, {}, [](const Row& row) { return std::pair(row.point.frame, row.line); });
            LoggedPath& path = paths.emplace_back(LoggedPath{mover});
            for (std::size_t i = 0; i < rows.size(); ++i) {
                if (i == 0 || rows[i].point.frame != rows[i - 1].point.frame)
                    path.points.push_back(rows[i].point);
                else if (rows[i].point != rows[i - 1].point)
                    fail(rows[i].line, fmt::format("frame {} is also on line {}, with other values. For "
                                                   "several movers, add a \"mover\" column.",
                                                   rows[i].point.frame, rows[i - 1].line));
            }
        }
        return paths;
    }

private:
    struct Row {
        LoggedPoint point;
        std::size_t line = 0;
    };
    std::string name_;
    std::map<std::string, std::vector<Row>> rows_;
};

/// A space as the separator stands for any run of spaces.
std::vector<std::string> log_cells(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    for (const char letter : separator == ' ' ? trimmed(line) : line) {
        if (letter == '"')
            quoted = !quoted;
        else if (letter != separator || quoted)
            cells.back() += letter;
        else if (separator != ' ' || !cells.back().empty())
            cells.emplace_back();
    }
    for (std::string& cell : cells)
        cell = std::string(trimmed(cell));
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

class LogTable {
public:
    explicit LogTable(LogBook& book) : book_(book) {}

    void read(const std::vector<std::string_view>& lines) {
        for (std::size_t i = find_start(lines); i < lines.size(); ++i) {
            line_ = i + 1;
            const std::vector<std::string> cells = log_cells(lines[i], separator_);
            if (!cells.empty() && !cells[0].starts_with('#') && !cells[0].starts_with("//") &&
                cells != headings_)
                read_row(cells);
        }
    }

private:
    static constexpr char separators[] = {'\t', ';', '|', ',', ' '};

    /// The first row of data: after the heading, or without one, the first row of four numbers.
    std::size_t find_start(const std::vector<std::string_view>& lines) {
        constexpr std::size_t most_title_rows = 100;
        std::optional<std::size_t> near_miss;
        for (std::size_t i = 0; i < std::min(lines.size(), most_title_rows); ++i) {
            line_ = i + 1;
            for (const char separator : separators) {
                separator_ = separator;
                // A heading may be written as a comment.
                const std::vector<std::string> cells =
                    log_cells(lines[i].substr(lines[i].starts_with('#') ? 1 : 0), separator);
                if (take_headings(cells)) return i + 1;
                const auto known = std::ranges::count_if(
                    cells, [](const std::string& cell) { return log_column(cell).has_value(); });
                if (known >= 2 && separator != ' ') near_miss = i;
                const bool numbers = std::ranges::all_of(cells, [](const std::string& cell) {
                    return parse_number(cell) || parse_number(cell, true);
                });
                if (!numbers || cells.size() < 3 || lines[i].starts_with('#')) continue;
                if (near_miss)
                    book_.fail(*near_miss + 1, "the heading must name the columns frame, x, y and z.");
                if (cells.size() != 4)
                    book_.fail(line_, fmt::format("there are {} numbers and no heading. Give frame, x, y and "
                                                  "z, or a heading that names them.",
                                                  cells.size()));
                places_ = {0, 1, 2, 3, -1, -1};
                width_ = 4;
                return i;
            }
        }
        book_.fail(near_miss.value_or(0) + 1,
                   "found no heading with frame, x, y and z, and no row of four numbers.");
    }

    bool take_headings(const std::vector<std::string>& cells) {
        places_.fill(-1);
        std::optional<LogColumn> twice;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const auto column = log_column(cells[i]);
            if (column && places_[*column] >= 0) twice = column;
            if (column) places_[*column] = static_cast<int>(i);
        }
        if (*std::min_element(places_.begin(), places_.begin() + 4) < 0) return false;
        // A title such as "Log of frame x y z" is not a heading.
        if (separator_ == ' ' && std::ranges::any_of(cells, [](const std::string& cell) {
                return cell.ends_with(',') || cell.ends_with(':');
            }))
            return false;
        if (twice) book_.fail(line_, fmt::format("two columns are headed {}.", log_column_names[*twice]));
        for (const LogColumn axis : {log_x, log_y, log_z})
            check_unit(cells[places_[axis]]);
        headings_ = cells;
        width_ = cells.size();
        return true;
    }

    void check_unit(std::string_view heading) const {
        const std::size_t open = heading.find_first_of("([");
        if (open == std::string_view::npos) return;
        const std::string unit =
            lower_case(trimmed(heading.substr(open + 1, heading.find_first_of(")]") - open - 1)));
        if (unit != "m" && !unit.starts_with("met"))
            book_.fail(line_, fmt::format("the column {} must be in metres.", in_quotes(heading)));
    }

    double number(const std::vector<std::string>& cells, LogColumn column) {
        std::string cell = text(cells, column);
        if (cell.starts_with("−")) cell.replace(0, std::string_view("−").size(), "-");
        const char* name = log_column_names[column];
        if (cell.empty()) book_.fail(line_, fmt::format("{} is missing.", name));
        const bool comma = cell.find(',') != std::string::npos;
        const bool point = cell.find('.') != std::string::npos;
        const auto value = comma && point ? std::nullopt : parse_number(cell, comma);
        if (!value)
            book_.fail(line_, fmt::format("{} is {}, which is not a plain number.", name, in_quotes(cell)));
        // In a file with both marks, one of them groups thousands, and 1,234 could be either.
        if (comma || point) {
            if (decimal_comma_.value_or(comma) != comma)
                book_.fail(line_, fmt::format("{} is {}, but earlier numbers use the other decimal mark. Use "
                                              "one, and no thousands separators.",
                                              name, in_quotes(cell)));
            decimal_comma_ = comma;
        }
        return *value;
    }

    std::string text(const std::vector<std::string>& cells, LogColumn column) const {
        const int place = places_[column];
        return place >= 0 && static_cast<std::size_t>(place) < cells.size() ? cells[place] : std::string();
    }

    std::optional<bool> grounded(const std::vector<std::string>& cells) const {
        const std::string word = lower_case(text(cells, log_grounded));
        if (word.empty()) return {};
        if (word == "1" || word == "true" || word == "yes") return true;
        if (word == "0" || word == "false" || word == "no") return false;
        book_.fail(line_, fmt::format("grounded is {}; it must be true, false, 1 or 0.", in_quotes(word)));
    }

    void read_row(const std::vector<std::string>& cells) {
        if (cells.size() > width_)
            book_.fail(line_, fmt::format("there are {} values for {} columns. With decimal commas, part the "
                                          "columns with semicolons or tabs.",
                                          cells.size(), width_));
        const double frame = number(cells, log_frame);
        const Vec3 position{number(cells, log_x), number(cells, log_y), number(cells, log_z)};
        book_.add(line_, text(cells, log_mover), frame, position, grounded(cells));
    }

    LogBook& book_;
    std::array<int, log_column_count> places_{};
    std::vector<std::string> headings_;
    std::size_t width_ = 0;
    std::size_t line_ = 0;
    char separator_ = ',';
    std::optional<bool> decimal_comma_;
};

const JsonValue* log_member(const JsonValue& object, LogColumn column) {
    const auto found = std::ranges::find_if(
        object.items, [&](const JsonValue& member) { return log_column(member.key) == column; });
    return found == object.items.end() ? nullptr : &*found;
}

double log_number(const LogBook& book, const JsonValue& record, const JsonValue* value, LogColumn column) {
    if (!value)
        book.fail(record.line,
                  fmt::format("{} is missing. Each line needs frame, x, y and z.", log_column_names[column]));
    if (value->type == JsonType::number) return value->number;
    if (const auto number = parse_number(value->text)) return *number;
    book.fail(value->line, fmt::format("{} must be a number, not {}.", log_column_names[column],
                                       value->type == JsonType::text ? in_quotes(value->text)
                                                                     : json_text(*value).substr(0, 40)));
}

void read_log_point(LogBook& book, const JsonValue& record, double frame, const JsonValue* mover) {
    const JsonValue* nested = record.find("position") ? record.find("position") : record.find("pos");
    const JsonValue& place = nested ? *nested : record;
    const bool listed = place.type == JsonType::array;
    if (listed && place.items.size() != 3) book.fail(place.line, "position must be [x, y, z].");
    Vec3 position(0);
    for (const LogColumn axis : {log_x, log_y, log_z})
        position[axis - log_x] =
            log_number(book, record, listed ? &place.items[axis - log_x] : log_member(place, axis), axis);
    std::optional<bool> grounded;
    if (const JsonValue* flag = log_member(record, log_grounded); flag && flag->type != JsonType::null) {
        if (flag->type != JsonType::flag && flag->type != JsonType::number)
            book.fail(flag->line, "grounded must be true or false.");
        grounded = flag->number != 0;
    }
    if (mover && mover->type != JsonType::text) book.fail(mover->line, "the mover's name must be text.");
    book.add(record.line, mover ? mover->text : "", frame, position, grounded);
}

void read_log_record(LogBook& book, const JsonValue& record) {
    if (record.type != JsonType::object)
        book.fail(record.line, R"(each line must be an object, such as {"frame":1,"x":0,"y":0.9,"z":0}.)");
    const double frame = log_number(book, record, log_member(record, log_frame), log_frame);
    const JsonValue* movers = record.find("movers");
    if (!movers) return read_log_point(book, record, frame, log_member(record, log_mover));
    for (const JsonValue& mover : movers->items)
        read_log_point(book, mover, frame, mover.find("id"));
}

} // namespace

std::vector<LoggedPath> parse_logged_paths(std::string_view bytes, const std::string& name) {
    const std::string text = decode_text(bytes);
    const std::vector<std::string_view> lines = split_text(text, '\n');
    LogBook book(name);
    const auto is_json = [](std::string_view line) { return trimmed(line).starts_with('{'); };
    const auto first_json = std::ranges::find_if(lines, is_json);
    if (trimmed(text).starts_with('[') && trimmed(text).ends_with(']')) {
        const JsonValue records = parse_json(text, name);
        for (const JsonValue& record : records.items)
            read_log_record(book, record);
    } else if (first_json != lines.end()) {
        for (auto line = first_json; line != lines.end(); ++line) {
            const std::string_view content = trimmed(*line);
            if (content.empty() || content.starts_with('#') || content.starts_with("//")) continue;
            read_log_record(book,
                            parse_json(content, name, static_cast<std::uint32_t>(line - lines.begin() + 1)));
        }
    } else {
        LogTable(book).read(lines);
    }
    return book.paths();
}

std::vector<LoggedPath> load_logged_paths(const std::filesystem::path& file) {
    return parse_logged_paths(read_bytes(file), file.string());
}

} // namespace pushback
