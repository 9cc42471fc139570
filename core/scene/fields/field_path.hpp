// Numbers of a scene named by a path: `hero.solver.skin`, `step-3.size.y`, `hero.input[0].velocity.x`,
// `settings.rate`. A path starts with an item's id or a key of the scene.
#pragma once

#include "core/scene/fields/fields.hpp"

namespace pushback {

/// Valid until the scene's lists change.
struct NumberRef {
    const Field* field = nullptr;
    void* value = nullptr;
    int component = 0;

    double get() const { return field->number(value, component); }
    /// Rounds for a whole number. The range is not checked: see Field::allows.
    void set(double number) const { field->set_number(value, number, component); }
};

/// The innermost field on a path, which may be of any kind.
struct FieldPlace {
    const Field* field = nullptr;
    void* owner = nullptr;
    bool whole = true; ///< false if the path goes on to one of its numbers
};
FieldPlace place_at(Scene& scene, std::string_view path);

/// For what changes a scene without its files at hand. Throws InputError for a field that remakes a mesh.
void refuse_remaking(const Field& field, std::string_view path);

/// All these throw InputError, which suggests the nearest name.
NumberRef number_at(Scene& scene, std::string_view path);
/// As number_at, but also reaches a flag (0 or 1) and a choice (its place among the names).
NumberRef value_at(Scene& scene, std::string_view path);
double get_number(const Scene& scene, std::string_view path);
/// Throws InputError for a number that the field does not allow.
void set_number(Scene& scene, std::string_view path, double number);
/// The paths of the numbers of the item with this id, or of "settings".
std::vector<std::string> number_paths(const Scene& scene, std::string_view id);

/// As value_at, from a described struct: "solver.skin".
NumberRef value_in(const Record& record, void* owner, std::string_view path);

} // namespace pushback
