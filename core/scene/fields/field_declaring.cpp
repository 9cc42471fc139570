#include "core/scene/fields/fields.hpp"

#include <algorithm>

namespace pushback {

Field& Field::unit(const char* text) {
    units = text;
    return *this;
}

Field& Field::range(double lowest, double highest) {
    low = lowest;
    high = highest;
    return *this;
}

Field& Field::at_least(double lowest) {
    low = lowest;
    return *this;
}

Field& Field::positive() {
    low = 0;
    above_low = true;
    return *this;
}

Field& Field::slider(double lowest, double highest) {
    soft_low = lowest;
    soft_high = highest;
    return *this;
}

Field& Field::count(std::size_t at_fewest, std::size_t at_most) {
    fewest = at_fewest;
    most = at_most;
    return *this;
}

Field& Field::required() {
    needed = true;
    return *this;
}

Field& Field::read_with_mesh() {
    remakes_mesh = true;
    return *this;
}

Field& Field::advanced() {
    rarely_used = true;
    return *this;
}

Field& Field::id() {
    use = FieldUse::id;
    needed = true;
    return *this;
}

Field& Field::refers_to(std::initializer_list<const char*> lists) {
    use = FieldUse::reference;
    targets = lists;
    return *this;
}

Field& Field::file() {
    use = FieldUse::file;
    return *this;
}

Field& Field::prose() {
    use = FieldUse::prose;
    return *this;
}

Field& Field::json() {
    kind = FieldKind::json;
    return *this;
}

Field& Field::as_set() {
    kind = FieldKind::set;
    return *this;
}

Field& Field::unless(const std::optional<double>& member) {
    unless_offset = reinterpret_cast<const char*>(&member) - base;
    return *this;
}

Field& Field::world_point() {
    use = FieldUse::world_point;
    return *this;
}

Field& Field::local_point() {
    use = FieldUse::local_point;
    return *this;
}

Field& Field::frames() {
    use = FieldUse::frame;
    low = std::max(low, 0.0);
    return *this;
}

Field& Field::or_single(const char* other_key) {
    single_key = other_key;
    return *this;
}

Field& Field::offers(std::vector<const char*> names) {
    choices = std::move(names);
    return *this;
}

Field& Field::one_of(std::vector<const char*> names) {
    choices = std::move(names);
    closed = true;
    return *this;
}

Field& Fields::append(const char* key, const void* member, FieldKind kind, Holder holder,
                      const HolderOps* ops, const char* label, const char* help) {
    Field& field = record_->fields.emplace_back();
    field.key = key;
    field.label = label;
    field.help = help;
    field.kind = kind;
    field.holder = holder;
    field.ops = ops;
    field.whole = kind == FieldKind::integer;
    field.section = section_;
    field.base = static_cast<const char*>(record_->defaults.get());
    field.offset = static_cast<const char*>(member) - field.base;
    return field;
}

} // namespace pushback
