#include "app/diagram/layout/lettering.hpp"

#include "app/diagram/layout/typeface.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pushback {
namespace {

constexpr std::size_t most_labels = 80;
constexpr double note_margin = 8;

struct TextBlock {
    std::vector<std::string> lines;
    double size;
    bool bold;
    double leading = std::round(size * 1.35);
    Vec2 padding{std::round(size * 0.45), 2};
    Vec2 extent{0};

    TextBlock(std::string_view text, double em, bool heavy, double widest)
        : lines(wrap_text(text, em, heavy, widest - em)), size(em), bold(heavy) {
        for (const std::string& line : lines)
            extent.x = std::max(extent.x, std::ceil(text_width(line, size, bold)));
        extent = Vec2(extent.x, leading * static_cast<double>(lines.size())) + padding * 2.0;
    }

    void draw(Sheet& sheet, const Vec2& corner, const Color& ink, const Color& plate) const {
        constexpr double rounding = 4;
        SheetShape back{{}, no_stroke, plate, true};
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Vec2 centre = corner + Vec2(quarter == 0 || quarter == 3 ? extent.x - rounding : rounding,
                                              quarter < 2 ? extent.y - rounding : rounding);
            for (int i = 0; i < 4; ++i) {
                const double angle = std::numbers::pi / 2 * (quarter + i / 3.0);
                back.points.push_back(centre + rounding * Vec2(std::cos(angle), std::sin(angle)));
            }
        }
        if (plate.a > 0) sheet.add(std::move(back));
        Vec2 pen = corner + padding + Vec2(0, std::round(leading / 2 + size * 0.36));
        for (const std::string& line : lines) {
            sheet.add(SheetText{pen, line, ink, size, bold});
            pen.y += leading;
        }
        sheet.text_boxes.push_back({corner, corner + extent});
    }
};

bool is_free_for_text(const Sheet& sheet, const PixelBox& box) {
    const PixelBox page{Vec2(0), sheet.size};
    return page.holds(box.min) && page.holds(box.max) &&
           std::ranges::none_of(sheet.text_boxes,
                                [&](const PixelBox& other) { return other.meets(box.grown(2)); });
}

bool stroke_crosses(const KeepClear& stroke, const PixelBox& box) {
    if (!box.meets(PixelBox{glm::min(stroke.from, stroke.to), glm::max(stroke.from, stroke.to)}.grown(0.1)))
        return false;
    const Vec2 across(stroke.from.y - stroke.to.y, stroke.to.x - stroke.from.x);
    return std::abs(glm::dot((box.min + box.max) / 2.0 - stroke.from, across)) <=
           glm::dot((box.max - box.min) / 2.0, glm::abs(across));
}

/// The free place that is nearest, most on the label's own side, and over the fewest strokes.
std::optional<PixelBox> best_label_place(const Sheet& sheet, const PixelLabel& label, const Vec2& extent,
                                         const std::vector<KeepClear>& strokes) {
    std::optional<PixelBox> best;
    double least = 1e9;
    for (const double gap : {9.0, 24.0, 44.0, 70.0}) {
        if (gap >= least) break;
        for (int i = 0; i < 12; ++i) {
            const Vec2 way(std::cos(i * std::numbers::pi / 6), std::sin(i * std::numbers::pi / 6));
            const Vec2 lean = glm::clamp(way * 1.5, -1.0, 1.0);
            const Vec2 corner = glm::round(label.anchor + way * gap + (lean - 1.0) * extent / 2.0);
            const PixelBox box{corner, corner + extent};
            // The last term settles ties, which rounding would otherwise settle differently on each machine.
            double cost = gap + 14 * (1 - glm::dot(way, label.side)) + i * 0.01;
            if (cost >= least || !is_free_for_text(sheet, box)) continue;
            for (const KeepClear& stroke : strokes)
                if (stroke_crosses(stroke, box.grown(5))) cost += 70;
            if (cost >= least) continue;
            least = cost;
            best = box;
        }
    }
    return best;
}

} // namespace

void add_notes(Sheet& sheet, const std::vector<Note>& notes, const Palette& palette) {
    for (const Note& note : notes) {
        const TextBlock block(note.text, note.size, note.size > 12, sheet.size.x - 2 * note_margin);
        const bool left = note.corner == Corner::top_left || note.corner == Corner::bottom_left;
        const bool top = note.corner == Corner::top_left || note.corner == Corner::top_right;
        Vec2 corner = glm::round(Vec2(left ? note_margin : sheet.size.x - note_margin - block.extent.x,
                                      top ? note_margin : sheet.size.y - note_margin - block.extent.y));
        while (corner.y >= 0 && corner.y < sheet.size.y &&
               !is_free_for_text(sheet, {corner, corner + block.extent}))
            corner.y += top ? 1 : -1;
        if (!block.lines.empty() && is_free_for_text(sheet, {corner, corner + block.extent}))
            block.draw(sheet, corner, palette.ink(note.color), palette.plate);
    }
}

void add_labels(Sheet& sheet, std::vector<PixelLabel> labels, const std::vector<KeepClear>& strokes,
                const Palette& palette) {
    std::erase_if(labels, [&](const PixelLabel& label) {
        return label.label.text.empty() || !PixelBox{Vec2(0), sheet.size}.holds(label.anchor);
    });
    std::vector<std::pair<int, std::size_t>> order;
    order.reserve(labels.size());
    for (const PixelLabel& label : labels)
        order.emplace_back(-label.label.priority, order.size());
    std::ranges::sort(order);
    order.resize(std::min(order.size(), most_labels));
    const auto under_text = static_cast<std::ptrdiff_t>(sheet.items.size());
    for (const auto& rank : order) {
        const PixelLabel& placed = labels[rank.second];
        const Label& label = placed.label;
        const TextBlock block(label.text, label.size, label.priority >= 10,
                              std::min(sheet.size.x, 30 * label.size));
        const Vec2 middle = glm::round(placed.anchor - block.extent / 2.0);
        if (label.centred && is_free_for_text(sheet, {middle, middle + block.extent})) {
            block.draw(sheet, middle, palette.ink(label.color), no_color);
            continue;
        }
        const std::optional<PixelBox> box = best_label_place(sheet, placed, block.extent, strokes);
        if (!box) continue;
        const Vec2 nearest = glm::clamp(placed.anchor, box->min, box->max);
        if (glm::distance(nearest, placed.anchor) > 16)
            sheet.items.insert(sheet.items.begin() + under_text,
                               SheetShape{{placed.anchor, nearest}, {label.color.faded(0.6F), 1}});
        block.draw(sheet, box->min, palette.ink(label.color), palette.plate);
    }
}

} // namespace pushback
