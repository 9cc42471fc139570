// A mover's settings as code for another engine's character controller.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

enum class Engine : std::uint8_t { godot, unity, jolt };

/// "Godot"
const char* engine_name(Engine engine);
/// ".gd"
const char* engine_file_suffix(Engine engine);
/// GDScript, C# or C++. It ends with a comment that lists each setting with no equivalent there.
std::string engine_settings(const Scene& scene, std::size_t mover, Engine engine);

} // namespace pushback
