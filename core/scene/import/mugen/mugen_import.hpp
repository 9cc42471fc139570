// Brings MUGEN characters and stages into a scene. Everything here throws InputError.
#pragma once

#include "core/scene/import/mugen/mugen_text.hpp"
#include "pushback/scene.hpp"

namespace pushback {

enum class DefKind : std::uint8_t { character, stage };
DefKind def_kind(const MugenKeys& def);

/// Gives one of the scene's fighters the character's sizes, speeds and actions, scaled to the scene's screen.
/// Its place, team and input stay. `folder` is the scene's.
void load_character(const MugenKeys& def, Scene2d& scene, std::size_t fighter,
                    const std::filesystem::path& folder, std::vector<std::string>* warnings);

/// Sets the screen, the camera and the margins, and puts the first two fighters at their starts.
void load_stage(const MugenKeys& def, Scene2d& scene);

/// Two fighters with the usual values, facing each other.
Scene2d usual_fight();

/// Makes a scene, to be saved in `folder`, from a MUGEN .def file.
Scene import_def_file(const std::filesystem::path& file, const std::filesystem::path& folder,
                      std::vector<std::string>* warnings);

} // namespace pushback
