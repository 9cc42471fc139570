// The one description of each field of a scene. The reader, the writer, the schema, the inspector and
// `tune` all walk it without knowing the structs.
//
//     const Record& lamp_record() {
//         static const Record record = describe<Lamp>("Lamp", [](Fields& f, Lamp& lamp) {
//             f.add("id", lamp.id, "Name", "Unique in the scene").id();
//             f.choice("kind", lamp.kind, {"bulb", "spot"}, "Kind", "How it shines").required();
//             f.add("angle", lamp.angle, "Angle", "Of the cone").unit("deg").range(0, 180)
//                 .when(lamp.kind, {LampKind::spot});
//         });
//         return record;
//     }
//
// The struct handed to the function holds the defaults. Members of members can be added too.
#pragma once

#include "pushback/scene.hpp"

#include <functional>
#include <initializer_list>
#include <span>
#include <type_traits>

namespace pushback {

enum class FieldKind : std::uint8_t {
    flag,    ///< bool
    integer, ///< int
    number,  ///< double
    text,    ///< std::string
    choice,  ///< an enum of one byte, written by name
    set,     ///< one byte, written as a list of names. Bit n stands for choices[n]
    vector,  ///< `components` doubles, or ints if `whole`: Vec3, glm::dvec2, std::array, a plain struct
    range,   ///< as vector, [low, high]
    json,    ///< std::string holding any JSON object
    mesh,    ///< std::shared_ptr<const TriangleMesh>, written as `vertices`, `triangles` and `parts`
    record,  ///< a described struct
};

/// How the values are held: T, std::optional<T> or std::vector<T>.
enum class Holder : std::uint8_t { single, optional, list };

enum class FieldUse : std::uint8_t {
    plain,
    id,          ///< text: unique among all the scene's items
    reference,   ///< text: the id of an item in one of `targets`, or empty
    file,        ///< text: a path relative to the scene
    prose,       ///< text of several lines
    world_point, ///< vector: a place in the world
    local_point, ///< vector: a place in the frame of its item's `position` and `rotation`
    frame,       ///< integer or range: frame numbers
};

/// The size of the largest number that a scene may hold.
inline constexpr double largest_number = 1e12;

struct Record;

/// What can be done to a std::optional or a std::vector whose element is not known.
struct HolderOps {
    std::size_t (*size)(const void* holder);
    void* (*at)(void* holder, std::size_t index);
    void* (*insert)(void* holder, std::size_t index);
    void (*erase)(void* holder, std::size_t index);
};

/// `owner` is always the address of the struct that the field's Record describes, and `value` an address
/// given by at() or insert().
struct Field {
    const char* key = "";
    const char* label = ""; ///< English
    const char* help = "";  ///< English
    const char* units = "";
    FieldKind kind = FieldKind::number;
    Holder holder = Holder::single;
    FieldUse use = FieldUse::plain;
    int components = 1;
    bool whole = false;   ///< the numbers are ints
    bool lasting = false; ///< the text is a LastingText
    double low = -largest_number;
    double high = largest_number;
    bool above_low = false; ///< `low` itself is refused
    double soft_low = 0;    ///< for a slider, if below soft_high
    double soft_high = 0;
    std::size_t fewest = 0; ///< of a list
    std::size_t most = 1000000;
    bool needed = false;              ///< must be in the file, and is always written
    bool rarely_used = false;         ///< the inspector may fold it away
    bool remakes_mesh = false;        ///< it acts only when a mesh's file is read
    const char* single_key = nullptr; ///< a range: the key under which one number stands for both ends
    const char* section = "";         ///< an inspector heading, in English
    std::vector<const char*>
        choices;         ///< a choice's names, null for a value not allowed; for text, names to offer
    bool closed = false; ///< text must be one of `choices`
    std::vector<const char*> targets; ///< the list keys that a reference may name
    const Record* record = nullptr;
    std::ptrdiff_t offset = 0;
    std::ptrdiff_t when_offset = -1;   ///< of the choice that decides whether it applies
    std::uint64_t when_mask = 0;       ///< 1 << value, for each value at which it does
    std::ptrdiff_t unless_offset = -1; ///< of the optional number that stands in its place
    std::function<bool(const void* owner)> condition;
    const HolderOps* ops = nullptr;

    // Declaring. Each returns the field, so that calls chain.
    Field& unit(const char* text);
    Field& range(double lowest, double highest);
    Field& at_least(double lowest);
    Field& positive();
    Field& slider(double lowest, double highest);
    Field& count(std::size_t at_fewest, std::size_t at_most);
    Field& required();
    Field& advanced();
    Field& read_with_mesh();
    Field& id();
    Field& refers_to(std::initializer_list<const char*> lists); ///< none means any item
    Field& file();
    Field& prose();
    Field& json();
    Field& as_set();
    Field& world_point();
    Field& local_point();
    Field& frames();
    Field& or_single(const char* other_key);
    Field& offers(std::vector<const char*> names);
    Field& one_of(std::vector<const char*> names);
    /// Applies only while a choice declared earlier has one of these values. Elsewhere its key is refused,
    /// or belongs to another field.
    template <class Enum>
    Field& when(const Enum& member, std::initializer_list<Enum> values) {
        when_offset = reinterpret_cast<const char*>(&member) - base;
        for (const Enum value : values)
            when_mask |= std::uint64_t{1} << static_cast<unsigned>(value);
        return *this;
    }
    /// Applies only while an optional number declared earlier is not given.
    Field& unless(const std::optional<double>& member);
    /// Hides it from the inspector unless the test passes. Files are read and written as before.
    template <class Owner>
    Field& shown_if(bool (*test)(const Owner&)) {
        condition = [test](const void* owner) { return test(*static_cast<const Owner*>(owner)); };
        return *this;
    }

    // Walking.
    bool applies(const void* owner) const;
    bool shown(const void* owner) const;
    /// How many values it holds: 1 when single, 0 or 1 when optional.
    std::size_t size(const void* owner) const;
    void* at(void* owner, std::size_t index = 0) const;
    const void* at(const void* owner, std::size_t index = 0) const;
    /// Adds a default value to a list, or fills an optional.
    void* insert(void* owner, std::size_t index = 0) const;
    void erase(void* owner, std::size_t index = 0) const;
    /// Of a flag, integer, number, choice, set, vector or range.
    double number(const void* value, int component = 0) const;
    void set_number(void* value, double number, int component = 0) const;
    /// Of text or json.
    const std::string& text(const void* value) const;
    void set_text(void* value, std::string text) const;
    /// The place of a name among `choices`.
    std::optional<std::size_t> choice_named(std::string_view name) const;
    /// What a record in this field is compared with, given what its owner is compared with.
    const void* inner_defaults(const void* owner_defaults) const;
    bool numeric() const;
    bool allows(double number) const;
    /// The nearest number that it allows.
    double clamp(double number) const;
    bool same(const void* owner, const void* other_owner) const;
    void copy(const void* from_owner, void* to_owner) const;

    const char* base = nullptr; ///< the Record's defaults
};

/// A described struct.
struct Record {
    const char* label = ""; ///< English, for one of them
    std::vector<Field> fields;
    std::shared_ptr<void> defaults;
    void (*assign)(const void* from, void* to) = nullptr;

    /// With an owner, only a field that applies to it.
    const Field* find(std::string_view key, const void* owner = nullptr) const;
    const Field* id_field() const;
    /// The field that may stand in this one's place. Null if there is none.
    const Field* stand_in(const Field& field) const;
};

namespace field_detail {

template <class T>
struct Held {
    using Value = T;
    static constexpr Holder holder = Holder::single;
    static const HolderOps* ops() { return nullptr; }
};

template <class T>
struct Held<std::optional<T>> {
    using Value = T;
    using Box = std::optional<T>;
    static constexpr Holder holder = Holder::optional;
    static const HolderOps* ops() {
        // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constexpr
        static constexpr HolderOps table{
            [](const void* box) -> std::size_t { return static_cast<const Box*>(box)->has_value() ? 1 : 0; },
            [](void* box, std::size_t) -> void* { return &**static_cast<Box*>(box); },
            [](void* box, std::size_t) -> void* { return &static_cast<Box*>(box)->emplace(); },
            [](void* box, std::size_t) { static_cast<Box*>(box)->reset(); }};
        return &table;
    }
};

template <class T>
struct Held<std::vector<T>> {
    using Value = T;
    using Box = std::vector<T>;
    static constexpr Holder holder = Holder::list;
    static auto place(void* box, std::size_t index) {
        return static_cast<Box*>(box)->begin() + static_cast<std::ptrdiff_t>(index);
    }
    static const HolderOps* ops() {
        // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constexpr
        static constexpr HolderOps table{
            [](const void* box) { return static_cast<const Box*>(box)->size(); },
            [](void* box, std::size_t i) -> void* { return &*place(box, i); },
            [](void* box, std::size_t i) -> void* {
                return &*static_cast<Box*>(box)->emplace(place(box, i));
            },
            [](void* box, std::size_t i) { static_cast<Box*>(box)->erase(place(box, i)); }};
        return &table;
    }
};

} // namespace field_detail

/// Collects a Record's fields. They are written, and shown, in the order they were added.
class Fields {
public:
    explicit Fields(Record& record) : record_(&record) {}

    /// A bool, int, double, string, Range, glm vector or std::array of ints or doubles; or an optional or
    /// a vector of those.
    template <class T>
    Field& add(const char* key, T& member, const char* label, const char* help) {
        using V = typename field_detail::Held<T>::Value;
        if constexpr (std::is_same_v<V, bool>)
            return held(key, member, FieldKind::flag, label, help);
        else if constexpr (std::is_same_v<V, int>)
            return held(key, member, FieldKind::integer, label, help);
        else if constexpr (std::is_same_v<V, double>)
            return held(key, member, FieldKind::number, label, help);
        else if constexpr (std::is_same_v<V, std::string>)
            return held(key, member, FieldKind::text, label, help);
        else if constexpr (std::is_same_v<V, Range>)
            return span<double>(key, member, label, help);
        else
            return numbers<typename V::value_type>(key, member, label, help);
    }
    Field& add(const char* key, LastingText& member, const char* label, const char* help) {
        Field& field = held(key, member, FieldKind::text, label, help);
        field.lasting = true;
        return field;
    }
    /// A struct with its own Record, or an optional or a vector of them. A list of records that have an
    /// id, reached from the Scene through single records, is a list of items.
    template <class T>
    Field& add(const char* key, T& member, const Record& record, const char* label, const char* help) {
        Field& field = held(key, member, FieldKind::record, label, help);
        field.record = &record;
        return field;
    }
    /// `names` are in the order of the enum's values, from 0.
    template <class T>
    Field& choice(const char* key, T& member, std::initializer_list<const char*> names, const char* label,
                  const char* help) {
        static_assert(sizeof(typename field_detail::Held<T>::Value) == 1);
        return held(key, member, FieldKind::choice, label, help).offers(names);
    }
    /// `names` are in the order of the bits, from the lowest.
    template <class T>
    Field& set(const char* key, T& member, std::initializer_list<const char*> names, const char* label,
               const char* help) {
        return choice(key, member, names, label, help).as_set();
    }
    /// Any struct made only of ints, or only of doubles, written as [a, b, ...].
    template <class Number, class T>
    Field& numbers(const char* key, T& member, const char* label, const char* help) {
        static_assert(std::is_same_v<Number, int> || std::is_same_v<Number, double>);
        Field& field = held(key, member, FieldKind::vector, label, help);
        constexpr std::size_t bytes = sizeof(typename field_detail::Held<T>::Value);
        field.components = static_cast<int>(bytes / sizeof(Number));
        field.whole = std::is_same_v<Number, int>;
        return field;
    }
    /// [low, high]: a struct of two numbers, or the first of two neighbouring members.
    template <class Number, class T>
    Field& span(const char* key, T& member, const char* label, const char* help) {
        Field& field = numbers<Number>(key, member, label, help);
        field.kind = FieldKind::range;
        field.components = 2;
        return field;
    }
    template <class T>
    Field& held(const char* key, T& member, FieldKind kind, const char* label, const char* help) {
        return append(key, &member, kind, field_detail::Held<T>::holder, field_detail::Held<T>::ops(), label,
                      help);
    }
    /// The inspector's heading for the fields added after this.
    void section(const char* heading) { section_ = heading; }

private:
    Field& append(const char* key, const void* member, FieldKind kind, Holder holder, const HolderOps* ops,
                  const char* label, const char* help);

    Record* record_;
    const char* section_ = "";
};

template <class T>
Record describe(const char* label, void (*declare)(Fields&, T&)) {
    Record record;
    record.label = label;
    record.defaults = std::shared_ptr<void>(new T(), [](void* value) { delete static_cast<T*>(value); });
    record.assign = [](const void* from, void* to) { *static_cast<T*>(to) = *static_cast<const T*>(from); };
    Fields fields(record);
    declare(fields, *static_cast<T*>(record.defaults.get()));
    return record;
}

const Record& scene_record();
const Record& settings_record();
const Record& object_record();
const Record& mesh_parts_record(); ///< of a TriangleMesh; its one field is `parts`
const Record& mover_record();
const Record& solver_record();
const Record& character_record();
const Record& profile_record();
const Record& motion_record();
const Record& input_key_record();
const Record& expectation_record();

/// Whether a field is a solver setting that this mover's controller does not read.
bool mover_ignores(const Mover& mover, const Field& field);

/// Adds `shape`, `position`, `rotation` and the keys of the allowed kinds of shape, except a mesh's. No kinds
/// means all.
void add_shape_fields(Fields& fields, Shape& shape, Vec3& position, Vec3& rotation,
                      std::initializer_list<ShapeKind> kinds = {});
/// Spelt as in scenes and JSON.
const char* machine_name(ShapeKind kind);

} // namespace pushback
