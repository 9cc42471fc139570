#include "core/text/json_comments.hpp"

#include "core/text/json.hpp"
#include "core/text/json_outline.hpp"
#include "core/text/json_tokens.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <algorithm>
#include <deque>

namespace pushback {
namespace {

std::vector<std::string> comments_in(std::string_view text) {
    std::vector<std::string> comments;
    while (!text.empty())
        if (const std::string_view token = take_json_token(text); is_json_comment(token))
            comments.emplace_back(token);
    return comments;
}

bool is_json_object(std::string_view text) {
    try {
        const auto drop = [](const std::string&, std::size_t, const JsonValue&) { return true; };
        return parse_json_items(text, "file", drop).type == JsonType::object;
    } catch (const InputError&) {
        return false;
    }
}

/// Without the spaces and comments round it.
std::string_view outermost_value(std::string_view text) {
    const char* begin = nullptr;
    const char* end = nullptr;
    while (!text.empty()) {
        const std::string_view token = take_json_token(text);
        if (is_json_space(token) || is_json_comment(token)) continue;
        if (begin == nullptr) begin = token.data();
        end = text.data();
    }
    return {begin, end};
}

bool needs_lines(const JsonOutline& outline) {
    const auto any_ends_line = [](const std::vector<JsonComment>& comments) {
        return std::ranges::any_of(comments, &JsonComment::ends_line);
    };
    return any_ends_line(outline.opening) || !outline.closing.empty() ||
           std::ranges::any_of(outline.entries, [&](const JsonEntry& entry) {
               return any_ends_line(entry.before) || any_ends_line(entry.after);
           });
}

/// Each with a space before it.
std::string comments_in_a_row(const std::vector<JsonComment>& comments) {
    std::string text;
    for (const JsonComment& comment : comments)
        text.append(" ").append(comment.text);
    return text;
}

class CommentCarrier {
public:
    CommentCarrier(const OmittedMember& omitted, std::vector<std::string>& strays)
        : omitted_(&omitted), strays_(&strays) {}

    /// The value `fresh` with the comments inside `old`. `margin` is a line break and the indent of its line.
    std::string carry(std::string_view old, std::string_view fresh, const std::string& margin) {
        if (old[0] != fresh[0]) {
            std::ranges::copy(comments_in(old), std::back_inserter(*strays_));
            return std::string(fresh);
        }
        const bool object = old[0] == '{';
        JsonOutline outline = json_outline(fresh);
        const std::vector<std::string_view> old_values = take_comments(json_outline(old), outline, object);

        // A comment that ends its line would swallow the rest, so each entry then gets a line of its own.
        const bool lines = needs_lines(outline) || outline.closing_gap.starts_with('\n');
        const std::string inner = margin + "  ";
        std::string text = fresh[0] + comments_in_a_row(outline.opening);
        for (std::size_t i = 0; i < outline.entries.size(); ++i) {
            const JsonEntry& entry = outline.entries[i];
            const std::string gap = lines                         ? inner
                                    : entry.gap.starts_with('\n') ? std::string(entry.gap)
                                    : i > 0                       ? " "
                                                                  : "";
            text += gap;
            for (const JsonComment& comment : entry.before)
                text.append(comment.text).append(comment.ends_line ? gap : " ");
            if (object) text += JsonWriter(true).key(entry.key).text();
            path_.push_back(object ? entry.key : std::to_string(i));
            text += old_values[i].empty()
                        ? std::string(entry.value)
                        : carry(old_values[i], entry.value, gap.starts_with('\n') ? gap : margin);
            path_.pop_back();
            const std::string comma = i + 1 < outline.entries.size() ? "," : "";
            text += lines ? comma + comments_in_a_row(entry.after) : comments_in_a_row(entry.after) + comma;
        }
        for (const JsonComment& comment : outline.closing)
            text.append(inner).append(comment.text);
        return text + (lines ? margin : "") + fresh.back();
    }

private:
    /// Moves the comments of one level. Returns, for each entry of `to`, the old value if that has more
    /// inside.
    std::vector<std::string_view> take_comments(const JsonOutline& from, JsonOutline& to, bool object) {
        if (object) restore_omitted(from, to);
        to.opening = from.opening;
        to.closing = from.closing;
        const std::vector<std::size_t> partners = match_json_entries(from.entries, to.entries, object);
        std::vector<std::string_view> old_values(to.entries.size());
        for (std::size_t i = 0; i < partners.size(); ++i) {
            const JsonEntry& entry = from.entries[i];
            if (partners[i] == std::string::npos) {
                give_up(entry);
                continue;
            }
            to.entries[partners[i]].before = entry.before;
            to.entries[partners[i]].after = entry.after;
            if (entry.comments_inside) old_values[partners[i]] = entry.value;
        }
        return old_values;
    }

    /// Puts each back after the member that it followed.
    void restore_omitted(const JsonOutline& from, JsonOutline& to) {
        auto place = to.entries.begin();
        for (const JsonEntry& entry : from.entries) {
            if (const auto found = std::ranges::find(to.entries, entry.key, &JsonEntry::key);
                found != to.entries.end()) {
                place = found + 1;
            } else if (entry.commented()) {
                path_.push_back(entry.key);
                const std::string& value = restored_.emplace_back((*omitted_)(path_));
                path_.pop_back();
                if (!value.empty()) place = to.entries.insert(place, {.key = entry.key, .value = value}) + 1;
            }
        }
    }

    void give_up(const JsonEntry& entry) {
        for (const JsonComment& comment : entry.before)
            strays_->emplace_back(comment.text);
        std::ranges::copy(comments_in(entry.value), std::back_inserter(*strays_));
        for (const JsonComment& comment : entry.after)
            strays_->emplace_back(comment.text);
    }

    const OmittedMember* omitted_;
    std::vector<std::string>* strays_;
    std::vector<std::string> path_;
    std::deque<std::string> restored_; ///< entries point into these
};

} // namespace

std::string CommentedText::with_strays_at_end() const {
    std::string whole = text;
    for (const std::string& comment : strays)
        whole += comment + "\n";
    return whole;
}

CommentedText carry_comments(std::string_view old, std::string fresh, const OmittedMember& omitted) {
    if (comments_in(old).empty() || !is_json_object(old)) return {std::move(fresh), {}};
    const std::string_view root = outermost_value(old);
    CommentedText result;
    const auto start = static_cast<std::size_t>(root.data() - old.data());
    result.text = old.substr(0, start);
    result.text += CommentCarrier(omitted, result.strays).carry(root, trimmed(fresh), "\n");
    result.text += old.substr(start + root.size());
    if (!result.text.ends_with('\n')) result.text += '\n';
    return result;
}

} // namespace pushback
