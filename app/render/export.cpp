#include "app/render/export.hpp"

#include "app/diagram/export/gif.hpp"
#include "app/diagram/export/svg.hpp"
#include "core/analysis/space/space.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
constexpr int most_gif_pictures = 400;

std::vector<Still> run_stills(const Scene& scene, const ExportRequest& request) {
    const int first = request.first_frame;
    const int last = request.last_frame.value_or(scene.settings.frames);
    if (first < 0 || first > last || last > scene.settings.frames)
        throw InputError(fmt::format("frames {} to {} are not within the run's 0 to {}", first, last,
                                     scene.settings.frames));
    const double rate = scene.settings.rate;
    const int real_stride = static_cast<int>(std::ceil(rate / 30));
    const int stride = std::max(real_stride, (last - first) / most_gif_pictures + 1);
    const double each = 100 * real_stride / rate;
    std::vector<Still> stills;
    for (int frame = first; frame < last + stride; frame += stride) {
        const auto shown = static_cast<double>(stills.size());
        Still still{
            request.shot, 1,
            static_cast<int>(std::min(std::lround((shown + 1) * each) - std::lround(shown * each), 500L))};
        still.shot.frame = std::min(frame, last);
        stills.push_back(std::move(still));
    }
    stills.front().hundredths = std::max(stills.front().hundredths, 50);
    stills.back().hundredths = std::max(stills.back().hundredths, 120);
    return stills;
}

std::vector<Still> step_stills(const Shot& shot, int count) {
    if (count == 0) throw InputError(fmt::format("frame {} has no steps to animate", *shot.frame));
    const int each = std::clamp(most_gif_pictures / count, 1, 8);
    std::vector<Still> stills;
    for (int step = 1; step <= count; ++step) {
        for (int i = 1; i <= each; ++i) {
            stills.push_back(
                {shot, glm::smoothstep(0.0, 1.0, static_cast<double>(i) / each), i == each ? 130 : 4});
            stills.back().shot.step = step;
        }
    }
    return stills;
}

std::string stills_gif(OffscreenRenderer& renderer, const std::vector<Still>& stills,
                       const ExportRequest& request, const std::function<Picture(const Still&)>& picture) {
    std::vector<int> hundredths;
    hundredths.reserve(stills.size());
    for (const Still& still : stills)
        hundredths.push_back(still.hundredths);
    double drawn = 0;
    return encode_gif(hundredths, [&](std::size_t i) {
        if (request.progress) request.progress(++drawn / static_cast<double>(stills.size() + 10));
        return draw_picture(renderer, picture(stills[i]), request.scale);
    });
}

namespace {

std::string animation_bytes(OffscreenRenderer& renderer, PictureMaker& maker, ExportRequest request) {
    const Vec2 size = request.size / request.scale;
    // The main view holds still. With three views, the small ones follow the mover.
    const Vec2 main_size = maker.picture(request.shot, size).panes.front().camera.size;
    request.shot.camera = static_cast<Viewpoint>(maker.steady_camera(request.shot, main_size));
    // Arrows that changed at every picture would only flicker, unless they are asked for.
    if (!request.shot.frame && request.shot.view != View::all)
        request.shot.overlays.insert(request.shot.overlays.begin(), "no-steps");
    const std::vector<Still> stills = request.shot.frame
                                          ? step_stills(request.shot, maker.step_count(request.shot))
                                          : run_stills(maker.scene(), request);
    return stills_gif(renderer, stills, request,
                      [&](const Still& still) { return maker.picture(still.shot, size, still.progress); });
}

} // namespace

ExportFormat export_format(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".png") return ExportFormat::png;
    if (extension == ".svg") return ExportFormat::svg;
    if (extension == ".gif") return ExportFormat::gif;
    throw InputError(file.string() + ": the name must end in .png, .svg or .gif");
}

Image draw_picture(OffscreenRenderer& renderer, const Picture& picture, double scale) {
    const Vec2 pixels = glm::round(picture.size * scale);
    if (std::max(pixels.x, pixels.y) > largest_image_side)
        throw InputError(
            fmt::format("the picture would be {}x{} pixels, and the most is {} a side; use a smaller size",
                        pixels.x, pixels.y, largest_image_side));
    Image image(static_cast<int>(pixels.x), static_cast<int>(pixels.y), packed(picture.backdrop));
    for (const Pane& pane : picture.panes)
        image.paste(renderer.draw(pane.diagram, pane.camera, scale, pane.main),
                    static_cast<int>(std::lround(pane.corner.x * scale)),
                    static_cast<int>(std::lround(pane.corner.y * scale)));
    return image;
}

std::string export_bytes(OffscreenRenderer& renderer, PictureMaker& maker, const ExportRequest& request) {
    if (request.format == ExportFormat::gif) {
        if (request.strip)
            throw InputError("a strip is written as .png or .svg; a .gif of one frame animates its steps");
        return animation_bytes(renderer, maker, request);
    }
    const Vec2 size = request.size / request.scale;
    Shot shot = request.shot;
    const bool svg = request.format == ExportFormat::svg;
    if (svg && !request.strip && shot.view == View::automatic && space_of(maker.scene()).traits().solid)
        shot.view = View::top;
    const Picture picture = request.strip ? maker.strip(shot, size) : maker.picture(shot, size);
    return svg ? picture_svg(picture, request.scale)
               : encode_png(draw_picture(renderer, picture, request.scale));
}

} // namespace pushback
