// How a scene asks to be shown: its snapshots, and its pages when it is a lesson.
#pragma once

namespace pushback {

struct Presentation {
    bool operator==(const Presentation&) const = default;
};

} // namespace pushback
