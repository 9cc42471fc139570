// A lesson for people who have nothing installed.
#pragma once

#include "app/features/lessons/lesson_stage.hpp"
#include "app/render/export.hpp"

namespace pushback {

/// A size that fits a laptop's browser with the caption, and stays sharp on a dense screen.
inline ExportRequest lesson_html_request() {
    return {.size = {1600, 760}, .scale = 2};
}

/// One HTML file that needs no other and no network, in the current language. Of the request it uses the
/// size and scale, which a page's panes share, and the progress. Throws InputError and GraphicsError.
/// With a link to the lesson in the editor's web page, each page has a button that embeds it from there.
std::string lesson_html(OffscreenRenderer& renderer, const Scene& scene, const Palette& palette,
                        const ExportRequest& request, const std::string& live_link = {});

} // namespace pushback
