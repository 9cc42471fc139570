#include "app/features/arrange/repeat_panel.hpp"

#include "app/editor/commands/icons.hpp"
#include "app/editor/groups/groups.hpp"
#include "app/editor/items/children.hpp"
#include "app/editor/items/item_parts.hpp"
#include "app/editor/tools/picking.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace pushback {
namespace {

constexpr std::size_t most_repeated_items = 100000;
constexpr std::size_t most_previewed_shapes = 2000;

struct Row {
    int count = 3;
    Vec3 offset{1, 0, 0};
};

const Record& row_record() {
    static const Record record = describe<Row>("Row", [](Fields& f, Row& row) {
        f.add("count", row.count, "Count", "How many in all, with the original").range(2, 1000).slider(2, 20);
        f.add("offset", row.offset, "Offset", "From each to the next").unit("m").range(-100000, 100000);
    });
    return record;
}

bool can_repeat(const Editor& editor) {
    return !editor.selection().empty() && is_3d(editor);
}

void preview_row(const Editor& editor, const Row& row, Diagram& diagram) {
    std::vector<PickShape> shapes;
    for (const ItemRef& item : with_children(editor.scene(), editor.selection()))
        if (std::optional<Shape> shape = item_volume(editor.scene(), item))
            shapes.push_back({std::move(*shape), item_pose(editor.scene(), item)});
    const auto copies = static_cast<std::size_t>(row.count - 1);
    // Too many shapes, or a model of any size, are shown by the box round them.
    const auto box = start_bounds(editor, editor.selection());
    const bool heavy =
        shapes.size() * copies > most_previewed_shapes ||
        std::ranges::any_of(shapes, [](const PickShape& it) { return it.shape.kind == ShapeKind::mesh; });
    if (box && (heavy || shapes.empty()))
        shapes = {{Shape::make_box(box->max - box->min), {(box->min + box->max) / 2.0}}};
    const Color color = diagram.palette.selection;
    for (std::size_t copy = 1; copy <= copies; ++copy)
        for (const auto& [shape, pose] : shapes)
            diagram.solids.push_back({shape,
                                      {pose.position + row.offset * static_cast<double>(copy), pose.rotation},
                                      color.faded(0.25F),
                                      color.faded(0.7F)});
}

void draw_repeat_panel(Editor& editor, Row& row) {
    if (record_rows(editor, row_record(), &row)) editor.redraw();
    const bool done = primary_button("Repeat", nullptr, can_repeat(editor)) &&
                      repeat_selection(editor, row.count, row.offset);
    ImGui::SameLine();
    if (button("Cancel") || done) editor.hide_panel("repeat");
}

} // namespace

bool repeat_selection(Editor& editor, int count, const Vec3& offset) {
    std::vector<ItemRef> all = with_children(editor.scene(), editor.selection());
    const std::size_t each = all.size();
    const auto times = static_cast<std::size_t>(count - 1);
    const bool done = editor.edit("Repeat in a row", [&](Scene& scene) {
        if (each * times > most_repeated_items)
            throw InputError(tr(Phrase{"That would add {0} items. One row can add up to {1}.",
                                       {std::to_string(each * times), std::to_string(most_repeated_items)}}));
        const std::vector<ItemRef> copies = duplicate_items(scene, all, times);
        for (std::size_t i = 0; i < copies.size(); ++i) {
            const std::size_t place = i / each + 1;
            move_item(editor.registry, scene, copies[i], offset * static_cast<double>(place));
        }
        all.insert(all.end(), copies.begin(), copies.end());
    });
    if (done) editor.select(std::move(all));
    return done;
}

void add_repeating(Registry& registry) {
    const auto row = std::make_shared<Row>();
    const auto open = [row](Editor& editor) {
        // Side by side with a gap, so that the preview shows each copy.
        if (const auto box = start_bounds(editor, editor.selection()))
            row->offset = {std::ceil(tidy(box->max.x - box->min.x) * 4) / 4 + 0.5, 0, 0};
        editor.show_panel("repeat");
    };
    registry.commands.add({.id = "arrange.repeat",
                           .menu = "Edit/Arrange",
                           .label = "Repeat in a row...",
                           .shortcut = "Ctrl+Shift+D",
                           .run = open,
                           .enabled = can_repeat,
                           .help = "Make several copies of the selection, evenly spaced",
                           .icon = icon::copy,
                           .separated = true});
    registry.panels.add({.id = "repeat",
                         .title = "Repeat in a row",
                         .place = PanelPlace::floating,
                         .draw = [row](Editor& editor) { draw_repeat_panel(editor, *row); },
                         .width = 21});
    // Esc clears the selection, and so closes it too.
    registry.updates.emplace_back([](Editor& editor, double) {
        if (!can_repeat(editor)) editor.hide_panel("repeat");
    });
    registry.drawings.emplace_back([row](const Editor& editor, Diagram& diagram) {
        if (editor.panel_open("repeat") && can_repeat(editor)) preview_row(editor, *row, diagram);
    });
}

} // namespace pushback
