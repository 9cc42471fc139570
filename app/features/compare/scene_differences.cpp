#include "app/features/compare/comparison.hpp"

#include "core/scene/keys/2d_records.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace pushback {
namespace {

std::string field_value_text(const Field& field, const void* owner) {
    const void* value = field.at(owner);
    if (field.kind == FieldKind::flag) return field.number(value) != 0 ? "true" : "false";
    if (field.kind == FieldKind::choice) return field.choices[static_cast<std::size_t>(field.number(value))];
    std::string text;
    for (int i = 0; i < field.components; ++i)
        text += (i > 0 ? ", " : "") + number_text(std::round(field.number(value, i) * 1e6) / 1e6);
    return field.components > 1 ? "[" + text + "]" : text;
}

void add_differences(std::vector<Phrase>& lines, const std::string& id, const Record& record,
                     const void* before, const void* after) {
    for (const Field& field : record.fields) {
        if (!field.applies(before) || !field.applies(after) || field.same(before, after)) continue;
        const bool single = field.holder == Holder::single;
        const bool plain =
            field.numeric() || field.kind == FieldKind::flag || field.kind == FieldKind::choice;
        if (single && field.kind == FieldKind::record)
            add_differences(lines, id, *field.record, field.at(before), field.at(after));
        else if (single && plain)
            lines.push_back(
                {"{0}: {1} {2} → {3}",
                 {id, field.key, field_value_text(field, before), field_value_text(field, after)}});
        else
            lines.push_back({"{0}: {1} changed", {id, field.key}});
    }
}

template <class T>
void add_list_differences(std::vector<Phrase>& lines, const Record& record, const std::vector<T>& before,
                          const std::vector<T>& after) {
    std::map<std::string_view, const T*> old;
    for (const T& item : before)
        old[item.id] = &item;
    for (const T& item : after) {
        const auto found = old.extract(item.id);
        if (!found)
            lines.push_back({"{0} was added", {item.id}});
        else if (*found.mapped() != item)
            add_differences(lines, item.id, record, found.mapped(), &item);
    }
    for (const auto& [id, item] : old)
        lines.push_back({"{0} was removed", {item->id}});
}

} // namespace

std::vector<Phrase> scene_differences(const Scene& before, const Scene& after) {
    std::vector<Phrase> lines;
    add_differences(lines, "settings", settings_record(), &before.settings, &after.settings);
    add_list_differences(lines, mover_record(), before.movers, after.movers);
    add_list_differences(lines, object_record(), before.objects, after.objects);
    add_differences(lines, "stage", fight_stage_record(), &before.flat.stage, &after.flat.stage);
    add_list_differences(lines, fighter_record(), before.flat.fighters, after.flat.fighters);
    add_list_differences(lines, sprite_record(), before.flat.sprites, after.flat.sprites);
    add_list_differences(lines, ball_record(), before.flat.balls, after.flat.balls);
    if (before.flat.field != after.flat.field) lines.push_back({"{0}: {1} changed", {"scene", "field"}});
    if (before.hazard != after.hazard) lines.push_back({"Probes, traps or zones changed", {}});
    return lines;
}

} // namespace pushback
