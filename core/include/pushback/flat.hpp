// The names that release 0.1.0 gave to what is in 2d.hpp.
#pragma once

#include "pushback/2d.hpp"

namespace pushback {

using FlatField = Field2d;
using FlatFrame = Frame2d;
using FlatItem = Item2d;
using FlatKind = Kind2d;
using FlatRect = Rect2d;
using FlatRef = Ref2d;
using FlatScene = Scene2d;
using FlatStep = Step2d;
using FlatStepKind = StepKind2d;
using FlatTrace = Trace2d;
using FlatVerdict = Verdict2d;

inline Frame2d first_flat_frame(const Scene2d& scene) {
    return first_2d_frame(scene);
}

inline void advance_flat_frame(const Scene2d& scene, Frame2d& frame, int number, Trace2d* trace = nullptr) {
    advance_2d_frame(scene, frame, number, trace);
}

} // namespace pushback
