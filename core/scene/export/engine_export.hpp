// A mover as a source file for another engine's character controller.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

enum class Engine : std::uint8_t { jolt, unity };

/// "Jolt"
const char* engine_name(Engine engine);
/// Unity wants a file named after its class.
const char* engine_file_name(Engine engine);
/// C++ or C#. It ends with a comment that lists what the file does not carry over.
std::string engine_source(const Scene& scene, std::size_t mover, Engine engine);

} // namespace pushback
