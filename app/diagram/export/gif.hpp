// Animated GIF files.
#pragma once

#include "app/diagram/model/image.hpp"

#include <functional>

namespace pushback {

/// `hundredths` gives how long each picture stays, and so how many there are. Pictures are asked for one at a
/// time, a few of them twice, and must all be of one size.
std::string encode_gif(const std::vector<int>& hundredths, const std::function<Image(std::size_t)>& picture);

} // namespace pushback
