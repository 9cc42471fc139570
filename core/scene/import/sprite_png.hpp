// Reads the PNG of a sprite.
#pragma once

#include "pushback/2d.hpp"

#include <filesystem>

namespace pushback {

/// Pixels along either side of a sprite, and of its PNG.
inline constexpr int largest_sprite_side = 2048;

/// Throws InputError.
std::shared_ptr<const SpriteImage> load_sprite_png(const std::filesystem::path& file);

} // namespace pushback
