// Each feature's share of the scene format. A check runs only after ranges, ids and references have passed.
#pragma once

#include "core/scene/fields/fields.hpp"
#include "core/scene/format/problems.hpp"

namespace pushback {

inline constexpr double most_frames = 10000000;

void add_controller_fields(Fields& f, SolverSettings& solver);
/// Its character, input and takes.
void add_character_fields(Fields& f, Mover& mover);
void check_characters(const Scene& scene, Problems& problems);

/// Goals, pits and accepted findings.
void add_audit_fields(Fields& f, Scene& scene);
void add_import_fields(Fields& f, Scene& scene);

void add_homework_fields(Fields& f, Scene& scene);
/// Only warns, so that deleting what `allow` names does not make the scene unreadable.
void check_homework(const Scene& scene, Problems& problems);

void add_hazard_fields(Fields& f, Scene& scene);
void add_hazard_fields(Fields& f, Object& object);
void add_hazard_fields(Fields& f, Mover& mover);
/// The names to offer for an object's `attributes`.
std::vector<const char*> offered_attributes();
void check_hazard_scene(const Scene& scene, Problems& problems);

void add_2d_fields(Fields& f, Scene& scene);
void load_2d_files(Scene& scene, const std::filesystem::path& folder, Problems& problems);
void check_2d_scene(const Scene& scene, Problems& problems);

void add_presentation_fields(Fields& f, Scene& scene);
void check_presentation(const Scene& scene, Problems& problems);

} // namespace pushback
