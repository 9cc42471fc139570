#include "core/scene/fields/fields.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace pushback {
namespace {

using SharedMesh = std::shared_ptr<const TriangleMesh>;

bool same_field_value(const Field& field, const void* a, const void* b) {
    switch (field.kind) {
    case FieldKind::text:
    case FieldKind::json:
        return field.text(a) == field.text(b);
    case FieldKind::mesh: {
        const auto& first = *static_cast<const SharedMesh*>(a);
        const auto& second = *static_cast<const SharedMesh*>(b);
        return first == second || (first && second && *first == *second);
    }
    case FieldKind::record:
        return std::ranges::all_of(field.record->fields,
                                   [&](const Field& inner) { return !inner.applies(a) || inner.same(a, b); });
    default:
        for (int i = 0; i < field.components; ++i)
            if (field.number(a, i) != field.number(b, i)) return false;
        return true;
    }
}

void copy_field_value(const Field& field, const void* from, void* to) {
    switch (field.kind) {
    case FieldKind::text:
    case FieldKind::json:
        field.set_text(to, field.text(from));
        break;
    case FieldKind::mesh:
        *static_cast<SharedMesh*>(to) = *static_cast<const SharedMesh*>(from);
        break;
    case FieldKind::record:
        field.record->assign(from, to);
        break;
    default:
        for (int i = 0; i < field.components; ++i)
            field.set_number(to, field.number(from, i), i);
    }
}

template <class T>
T load_component(const void* value, int component) {
    T result{};
    std::memcpy(&result, static_cast<const char*>(value) + sizeof(T) * component, sizeof(T));
    return result;
}

template <class T>
void store_component(void* value, int component, T content) {
    std::memcpy(static_cast<char*>(value) + sizeof(T) * component, &content, sizeof(T));
}

} // namespace

bool Field::applies(const void* owner) const {
    if (unless_offset >= 0)
        return !reinterpret_cast<const std::optional<double>*>(static_cast<const char*>(owner) +
                                                               unless_offset)
                    ->has_value();
    if (when_offset < 0) return true;
    const unsigned value = static_cast<const std::uint8_t*>(owner)[when_offset];
    return value < 64 && (when_mask >> value & 1) != 0;
}

bool Field::shown(const void* owner) const {
    return applies(owner) && (!condition || condition(owner));
}

std::size_t Field::size(const void* owner) const {
    return ops != nullptr ? ops->size(static_cast<const char*>(owner) + offset) : 1;
}

void* Field::at(void* owner, std::size_t index) const {
    void* member = static_cast<char*>(owner) + offset;
    return ops != nullptr ? ops->at(member, index) : member;
}

const void* Field::at(const void* owner, std::size_t index) const {
    return at(const_cast<void*>(owner), index);
}

void* Field::insert(void* owner, std::size_t index) const {
    if (ops == nullptr) return at(owner);
    void* value = ops->insert(static_cast<char*>(owner) + offset, index);
    if (record != nullptr)
        record->assign(record->defaults.get(), value);
    else if (kind == FieldKind::choice || numeric())
        for (int i = 0; i < components; ++i)
            set_number(value, clamp(0), i);
    return value;
}

void Field::erase(void* owner, std::size_t index) const {
    if (ops != nullptr) ops->erase(static_cast<char*>(owner) + offset, index);
}

const std::string& Field::text(const void* value) const {
    return lasting ? static_cast<const LastingText*>(value)->str() : *static_cast<const std::string*>(value);
}

void Field::set_text(void* value, std::string text) const {
    if (lasting)
        *static_cast<LastingText*>(value) = LastingText(text);
    else
        *static_cast<std::string*>(value) = std::move(text);
}

double Field::number(const void* value, int component) const {
    if (kind == FieldKind::flag || kind == FieldKind::choice || kind == FieldKind::set)
        return load_component<std::uint8_t>(value, 0);
    return whole ? load_component<int>(value, component) : load_component<double>(value, component);
}

void Field::set_number(void* value, double number, int component) const {
    constexpr double most_whole = std::numeric_limits<int>::max();
    if (kind == FieldKind::flag)
        store_component(value, 0, number != 0);
    else if (kind == FieldKind::choice || kind == FieldKind::set)
        store_component(value, 0, static_cast<std::uint8_t>(number));
    else if (!whole)
        store_component(value, component, number);
    else
        store_component(value, component,
                        static_cast<int>(std::lround(std::clamp(number, -most_whole, most_whole))));
}

std::optional<std::size_t> Field::choice_named(std::string_view name) const {
    for (std::size_t i = 0; i < choices.size(); ++i)
        if (choices[i] != nullptr && name == choices[i]) return i;
    return std::nullopt;
}

const void* Field::inner_defaults(const void* owner_defaults) const {
    return holder == Holder::single ? at(owner_defaults) : record->defaults.get();
}

bool Field::numeric() const {
    return kind == FieldKind::integer || kind == FieldKind::number || kind == FieldKind::vector ||
           kind == FieldKind::range;
}

bool Field::allows(double number) const {
    if (kind == FieldKind::choice)
        return number >= 0 && number < static_cast<double>(choices.size()) &&
               choices[static_cast<std::size_t>(number)] != nullptr;
    return (above_low ? number > low : number >= low) && number <= high &&
           (!whole || number == std::floor(number));
}

double Field::clamp(double number) const {
    if (allows(number)) return number;
    if (kind == FieldKind::choice)
        return static_cast<double>(
            std::ranges::find_if(choices, [](const char* name) { return name != nullptr; }) -
            choices.begin());
    // A size held just above zero could not be seen or picked again.
    const double lowest = above_low ? low + (whole ? 1 : 0.001) : low;
    const double inside = std::min(std::max(std::isnan(number) ? 0 : number, lowest), high);
    return whole ? std::round(inside) : inside;
}

bool Field::same(const void* owner, const void* other_owner) const {
    const std::size_t length = size(owner);
    if (length != size(other_owner)) return false;
    for (std::size_t i = 0; i < length; ++i)
        if (!same_field_value(*this, at(owner, i), at(other_owner, i))) return false;
    return true;
}

void Field::copy(const void* from_owner, void* to_owner) const {
    const std::size_t length = size(from_owner);
    while (size(to_owner) > length)
        erase(to_owner, size(to_owner) - 1);
    for (std::size_t i = 0; i < length; ++i)
        copy_field_value(*this, at(from_owner, i),
                         i < size(to_owner) ? at(to_owner, i) : insert(to_owner, i));
}

const Field* Record::find(std::string_view key, const void* owner) const {
    for (const Field& field : fields)
        if (key == field.key && (owner == nullptr || field.applies(owner))) return &field;
    return nullptr;
}

const Field* Record::stand_in(const Field& field) const {
    const auto found = std::ranges::find(fields, field.unless_offset, &Field::offset);
    return found != fields.end() ? &*found : nullptr;
}

const Field* Record::id_field() const {
    for (const Field& field : fields)
        if (field.use == FieldUse::id) return &field;
    return nullptr;
}

} // namespace pushback
