// A picture of a path beside its baseline.
#pragma once

#include "app/diagram/scene/picture.hpp"
#include "app/snapshot/record_comparison.hpp"

namespace pushback {

/// The whole of both paths on the left, and a close view of where they part on the right.
Picture paths_picture(PictureMaker& maker, const PathDifference& paths);

} // namespace pushback
