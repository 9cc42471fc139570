// Pictures and animations of a scene, as the bytes of a file.
#pragma once

#include "app/diagram/scene/picture.hpp"
#include "app/render/offscreen_renderer.hpp"

namespace pushback {

enum class ExportFormat : std::uint8_t { png, svg, gif };

/// By the file's extension. Throws InputError.
ExportFormat export_format(const std::filesystem::path& file);

struct ExportRequest {
    ExportFormat format = ExportFormat::png;
    /// A GIF shows the steps of the shot's frame, or if it has none the run.
    Shot shot;
    Vec2 size{960, 600}; ///< in pixels of the file; for a strip, of each step
    double scale = 1;    ///< of lines and text
    bool strip = false;
    int first_frame = 0; ///< of a GIF of the run
    std::optional<int> last_frame;
    /// Told the share that is done. It may throw to stop the work.
    std::function<void(double)> progress;
};

/// One picture of a GIF.
struct Still {
    Shot shot;
    double progress = 1; ///< of the shot's step
    int hundredths = 4;
};

/// The request's frames in real time, at up to 30 pictures a second. A long run is sped up.
std::vector<Still> run_stills(const Scene& scene, const ExportRequest& request);
/// The `count` steps of the shot's frame, each with a pause at its end.
std::vector<Still> step_stills(const Shot& shot, int count);
std::string stills_gif(OffscreenRenderer& renderer, const std::vector<Still>& stills,
                       const ExportRequest& request, const std::function<Picture(const Still&)>& picture);

/// Throws InputError for a picture that is too large, and GraphicsError.
Image draw_picture(OffscreenRenderer& renderer, const Picture& picture, double scale = 1);
/// Throws InputError and GraphicsError.
std::string export_bytes(OffscreenRenderer& renderer, PictureMaker& maker, const ExportRequest& request);

} // namespace pushback
