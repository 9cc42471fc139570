// One page of a lesson as a file, with its caption, code and sums.
#pragma once

#include "app/features/lessons/lesson_stage.hpp"
#include "app/render/export.hpp"

namespace pushback {

/// The usual size of each step of a page's strip, in pixels.
inline constexpr Vec2 page_strip_cell{720, 420};

/// A GIF or a strip has the steps of the moment's frame; a GIF of a page with none has the run.
/// The request's shot is not used. Throws InputError and GraphicsError.
std::string page_bytes(OffscreenRenderer& renderer, LessonStage& stage, const LessonMoment& moment,
                       const ExportRequest& request);

/// The page at that moment, `size` large in all.
Picture page_picture(LessonStage& stage, const LessonMoment& moment, const Vec2& size);

} // namespace pushback
