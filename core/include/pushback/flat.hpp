// The 2D techniques: inset rectangles, circles and pixels, and fighting-game push boxes.
#pragma once

namespace pushback {

/// The 2D part of a scene.
struct FlatScene {
    bool operator==(const FlatScene&) const = default;
};

/// The 2D part of a frame.
struct FlatFrame {
    bool operator==(const FlatFrame&) const = default;
};

/// The 2D tests and decisions of one step.
struct FlatTrace {};

} // namespace pushback
