// What the step list, the timeline and live play deal in, whether a scene is 3D or 2D.
#pragma once

#include "pushback/phrase.hpp"

#include <cstdint>

namespace pushback {

/// The colour of a row or a track. Its words say the same, so colour is never the only signal.
enum class RowTone : std::uint8_t { plain, xz, y, result, fault, xyz, prepare };

struct StepRow {
    Phrase heading; ///< a few letters, such as "XZ 2"
    RowTone tone = RowTone::plain;
    Phrase sentence;
    std::vector<Phrase> arithmetic;
    bool refusal = false; ///< something was declined, or went wrong
};

struct TrackInfo {
    Phrase name;
    RowTone tone = RowTone::plain;
};

/// The keyboard and a gamepad, as one controller.
struct PadState {
    double right = 0;    ///< -1 to 1: D and A, the arrows, or the left stick
    double forward = 0;  ///< -1 to 1: W or Up is 1, S or Down is -1
    bool jump = false;   ///< Space, or the pad's A
    bool run = false;    ///< Shift, or the pad's B
    bool action = false; ///< J, or the pad's X
    bool second = false; ///< K, or the pad's Y
};

} // namespace pushback
