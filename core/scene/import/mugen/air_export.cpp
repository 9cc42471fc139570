#include "core/2d/fighters/fighter_actions.hpp"
#include "core/2d/hit_tests.hpp"
#include "core/scene/import/mugen/air_file.hpp"
#include "core/scene/import/mugen/mugen_text.hpp"
#include "core/text/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace pushback {
namespace {

/// MUGEN reads only whole numbers in a box.
std::string air_number(double value) {
    return std::to_string(std::lround(value));
}

std::vector<Rect2d> ordered_boxes(std::vector<Rect2d> boxes) {
    for (Rect2d& box : boxes)
        box = rectangle_between({box.left, box.top}, {box.right, box.bottom});
    return boxes;
}

class AirPatch {
public:
    explicit AirPatch(const AirFile& air) : air_(air) {
        const std::size_t first = air.text.find_first_of("\r\n");
        if (first != std::string::npos)
            newline_ = air.text.substr(first, air.text.compare(first, 2, "\r\n") == 0 ? 2 : 1);
    }

    void set_boxes(std::size_t action, const FighterAction& edited, BoxKind kind) {
        const std::vector<AirFramePlace>& places = air_.places[action];
        const auto wanted = [&](std::size_t frame) {
            return ordered_boxes(boxes_of(edited.frames[frame], kind));
        };
        std::map<std::optional<std::size_t>, std::vector<std::size_t>> users;
        for (std::size_t frame = 0; frame < places.size(); ++frame)
            users[places[frame].blocks[static_cast<std::size_t>(kind)]].push_back(frame);

        for (const auto& [block, frames] : users) {
            const std::vector<Rect2d> first = wanted(frames[0]);
            if (block && std::all_of(frames.begin(), frames.end(),
                                     [&](std::size_t f) { return wanted(f) == first; })) {
                rewrite(air_.blocks[*block], first, kind);
                continue;
            }
            // The default still serves other frames, so each changed frame gets boxes of its own.
            for (const std::size_t frame : frames) {
                const std::vector<Rect2d> boxes = wanted(frame);
                if (boxes == boxes_of(air_.actions[action].frames[frame], kind)) continue;
                insert(places[frame].line_begin,
                       fmt::format("{}: {}{}{}", label(kind), boxes.size(), newline_, rows(boxes, 0, kind)));
            }
        }
    }

    std::string apply(std::string_view bytes) {
        std::sort(edits_.begin(), edits_.end(), [](const Edit& a, const Edit& b) {
            return std::tie(a.span.begin, a.new_block, a.text) < std::tie(b.span.begin, b.new_block, b.text);
        });
        std::string result;
        std::size_t copied = 0;
        for (const Edit& edit : edits_) {
            result += bytes.substr(copied, air_.mark + edit.span.begin * air_.unit - copied);
            for (const char c : edit.text) {
                if (air_.unit == 2 && air_.big_endian) result += '\0';
                result += c;
                if (air_.unit == 2 && !air_.big_endian) result += '\0';
            }
            copied = air_.mark + edit.span.end * air_.unit;
        }
        return result.append(bytes.substr(copied));
    }

private:
    struct Edit {
        AirSpan span;
        std::string text;
        bool new_block = false; ///< goes after rows that are added to an old block at the same place
    };

    static const char* label(BoxKind kind) { return kind == BoxKind::attack ? "Clsn1" : "Clsn2"; }
    void insert(std::size_t at, std::string text) { edits_.push_back({{at, at}, std::move(text), true}); }

    std::string rows(const std::vector<Rect2d>& boxes, std::size_t first, BoxKind kind) const {
        std::string text;
        for (std::size_t i = first; i < boxes.size(); ++i)
            text += fmt::format("  {}[{}] = {}, {}, {}, {}{}", label(kind), i, air_number(boxes[i].left),
                                air_number(boxes[i].top), air_number(boxes[i].right),
                                air_number(boxes[i].bottom), newline_);
        return text;
    }

    void rewrite(const AirBlock& block, const std::vector<Rect2d>& boxes, BoxKind kind) {
        if (boxes.size() != block.rows.size()) edits_.push_back({block.count, std::to_string(boxes.size())});
        for (std::size_t i = 0; i < block.rows.size(); ++i) {
            if (i < boxes.size())
                rewrite(block.rows[i], boxes[i]);
            else
                edits_.push_back({block.rows[i].line, ""});
        }
        const std::size_t end = block.rows.empty() ? block.header.end : block.rows.back().line.end;
        if (boxes.size() > block.rows.size())
            edits_.push_back({{end, end}, rows(boxes, block.rows.size(), kind)});
    }

    /// Keeps the row's order of corners, so that only the numbers that changed are touched.
    void rewrite(const AirRow& row, const Rect2d& box) {
        std::array corners{box.left, box.top, box.right, box.bottom};
        for (const std::size_t axis : {0, 1})
            if (row.corners[axis] > row.corners[axis + 2]) std::swap(corners[axis], corners[axis + 2]);
        for (std::size_t i = 0; i < 4; ++i)
            if (corners[i] != row.corners[i]) edits_.push_back({row.spans[i], air_number(corners[i])});
    }

    const AirFile& air_;
    std::string newline_ = "\r\n";
    std::vector<Edit> edits_;
};

/// An action that borrows the next one's frames has no lines in which to keep boxes of its own.
void refuse_own_boxes(const AirFile& air, std::size_t index, const std::vector<FighterAction>& actions,
                      const FighterAction& action, const std::filesystem::path& file) {
    if (action.frames.empty() || action.frames == air.actions[index].frames) return;
    while (index + 1 < air.actions.size() && air.places[index].empty())
        ++index;
    const auto lender = std::ranges::find(actions, air.actions[index].number, &FighterAction::number);
    if (air.places[index].empty() || lender == actions.end() || lender->frames != action.frames)
        throw InputError(
            fmt::format("{}: action {} has no frames of its own in this file, and shows those of "
                        "the next. Change that one's boxes instead",
                        file.string(), action.number));
}

} // namespace

AirExport air_with_boxes(std::string_view bytes, const std::filesystem::path& file,
                         const std::vector<FighterAction>& actions) {
    const AirFile air = parse_air(bytes, file);
    std::map<int, std::size_t> by_number;
    for (std::size_t i = 0; i < air.actions.size(); ++i)
        by_number[air.actions[i].number] = i;

    AirPatch patch(air);
    int changed = 0;
    for (const FighterAction& action : actions) {
        const auto found = by_number.find(action.number);
        if (found == by_number.end())
            throw InputError(
                fmt::format("{}: it has no action {}; only the boxes of its own actions can be exported",
                            file.string(), action.number));
        const std::vector<ActionFrame>& original = air.actions[found->second].frames;
        if (air.places[found->second].empty()) {
            refuse_own_boxes(air, found->second, actions, action, file);
            continue;
        }
        if (original.size() != action.frames.size())
            throw InputError(
                fmt::format("{}: action {} has {} frames here but {} in the scene; load the character again",
                            file.string(), action.number, original.size(), action.frames.size()));
        for (std::size_t i = 0; i < original.size(); ++i)
            if (ordered_boxes(action.frames[i].hurt) != original[i].hurt ||
                ordered_boxes(action.frames[i].attack) != original[i].attack)
                ++changed;
        patch.set_boxes(found->second, action, BoxKind::hurt);
        patch.set_boxes(found->second, action, BoxKind::attack);
    }
    return {patch.apply(bytes), changed};
}

int export_air(const Fighter& fighter, const std::filesystem::path& folder,
               const std::filesystem::path& copy) {
    const std::filesystem::path original = named_file(folder, fighter.air_file);
    std::error_code missing;
    if (std::filesystem::equivalent(original, copy, missing))
        throw InputError(copy.string() + ": this is the character's own file; give the copy another name");
    const AirExport result =
        air_with_boxes(read_bytes(original, largest_mugen_file), original, fighter.actions);
    write_file(copy, result.bytes);
    return result.changed_frames;
}

} // namespace pushback
