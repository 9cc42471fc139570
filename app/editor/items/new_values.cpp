#include "app/editor/items/new_values.hpp"

#include "app/editor/items/item_parts.hpp"
#include "app/text/language.hpp"
#include "core/scene/character/timing.hpp"
#include "core/simulation/character/intent.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

/// The newest item that a reference may name.
std::string likely_target(const Editor& editor, const Field& field) {
    for (const char* list : field.targets.empty() ? std::vector{"objects", "movers"} : field.targets) {
        const ItemList* items = find_item_list(list);
        for (std::size_t i = items != nullptr ? items->size(editor.scene()) : 0; i-- > 0;)
            if (!editor.selected({list, i})) return item_id(editor.scene(), {list, i});
    }
    return {};
}

void fill_needed_text(const Editor& editor, const Field& field, void* value, const std::string& stem) {
    if (!field.text(value).empty()) return;
    if (field.use == FieldUse::reference)
        field.set_text(value, likely_target(editor, field));
    else if (!field.choices.empty())
        field.set_text(value, field.choices[0]);
    else if (field.use != FieldUse::file)
        field.set_text(value, field.kind == FieldKind::json ? "{}" : stem);
}

void fill_new_record(const Editor& editor, const Record& record, void* owner, std::size_t number) {
    const std::string stem = lower_case(record.label) + "-" + std::to_string(number);
    for (const Field& field : record.fields) {
        if (field.holder != Holder::single || !field.applies(owner)) continue;
        if (field.kind == FieldKind::text && (field.needed || field.use == FieldUse::id))
            fill_needed_text(editor, field, field.at(owner), unused_id(editor.scene(), stem));
        if (field.use != FieldUse::frame || !field.needed) continue;
        for (int i = 0; i < field.components; ++i)
            field.set_number(field.at(owner), field.clamp(editor.playback.frame()), i);
    }
}

/// Keys are kept in frame order, so a new one comes after the last.
void keep_frame_order(const Field& list, void* owner, std::size_t index) {
    const Field* frame = list.record->find("frame");
    if (index == 0 || frame == nullptr || frame->holder != Holder::single ||
        frame->kind != FieldKind::integer)
        return;
    const double last = frame->number(frame->at(list.at(owner, index - 1)));
    void* value = frame->at(list.at(owner, index));
    if (frame->number(value) <= last) frame->set_number(value, frame->clamp(last + 30));
}

/// A mover's new last key is written as the others are, and holds what they left, so it changes nothing yet.
void continue_input(std::vector<InputKey>& input, double rate) {
    if (input.size() < 2) return;
    InputKey& key = input.back();
    const InputKey& before = input[input.size() - 2];
    if (const int last = before.first_frame(rate); key.frame <= last)
        key.frame = static_cast<int>(input_key_record().find("frame")->clamp(last + std::ceil(rate / 2)));
    if (std::ranges::any_of(input, [](const InputKey& other) { return other.stick || other.buttons; })) {
        const Intent held = InputCursor().intent(input, key.frame, rate);
        key.stick = held.stick;
        key.buttons = held.held;
    }
    if (before.time) key.time = time_of_frame(std::exchange(key.frame, 0), rate);
}

} // namespace

void append_value(const Editor& editor, const Field& field, void* owner) {
    const std::size_t index = field.size(owner);
    if (field.holder == Holder::optional && index > 0) return;
    void* value = field.insert(owner, index);
    const double rate = editor.scene().settings.rate;
    if (field.kind == FieldKind::record) {
        fill_new_record(editor, *field.record, value, index + 1);
        if (&field == mover_record().find("input"))
            continue_input(static_cast<Mover*>(owner)->input, rate);
        else
            keep_frame_order(field, owner, index);
    } else if (&field == input_key_record().find("time")) {
        InputKey& key = *static_cast<InputKey*>(owner);
        key.time = time_of_frame(std::exchange(key.frame, 0), rate);
    } else if (field.kind == FieldKind::text || field.kind == FieldKind::json) {
        fill_needed_text(editor, field, value, "new");
    } else if (index > 0 && field.use == FieldUse::local_point) {
        // On the closing edge, where it keeps a floor flat and convex.
        write_point(field, value,
                    (read_point(field, field.at(owner, 0)) + read_point(field, field.at(owner, index - 1))) /
                        2.0);
    } else if (index > 0 && field.use == FieldUse::world_point) {
        write_point(field, value, read_point(field, field.at(owner, index - 1)) + Vec3(2, 0, 0));
    } else if (field.kind == FieldKind::choice) {
        const auto first =
            std::ranges::find_if(field.choices, [](const char* name) { return name != nullptr; });
        field.set_number(value, static_cast<double>(first - field.choices.begin()));
    } else if (field.numeric() && !field.allows(0)) {
        for (int i = 0; i < field.components; ++i)
            field.set_number(value, field.clamp(1), i);
    }
}

void add_listed_item(Editor& editor, const ItemList& list) {
    ItemRef item;
    const bool added = editor.edit("Add", [&](Scene& scene) {
        item = add_item(scene, list.key, lower_case(list.record().label));
        fill_new_record(editor, list.record(), item_data(scene, item), item.index + 1);
        if (list.key != "expect") return;
        if (scene.movers.empty()) throw InputError(tr("An expectation is about a mover. Add one first."));
        scene.expect.back().mover = scene.movers[editor.playback.actor()].id;
        scene.expect.back().grounded =
            editor.playback.simulation().frame().movers[editor.playback.actor()].state.grounded();
    });
    if (added) editor.select({item});
}

} // namespace pushback
