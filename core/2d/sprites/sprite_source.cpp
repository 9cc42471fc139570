#include "pushback/2d.hpp"

namespace pushback {

bool SpriteSource::operator==(const SpriteSource& other) const {
    if (file != other.file) return false;
    return image == other.image || (image && other.image && *image == *other.image);
}

} // namespace pushback
