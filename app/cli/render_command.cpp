#include "app/cli/scene_input.hpp"
#include "app/features/lessons/lesson_export.hpp"
#include "app/features/lessons/page_export.hpp"
#include "app/render/export.hpp"
#include "app/text/language.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Nothing unless every part is a number.
std::vector<double> option_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (const std::string_view part : split_text(text, separator)) {
        const std::optional<double> number = parse_number(part);
        if (!number || std::abs(*number) > 1e12) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

Vec2 parse_picture_size(const std::string& text) {
    const std::vector<double> sides = option_numbers(lower_case(text), 'x');
    const auto allowed = [](double side) {
        return side >= 16 && side <= largest_image_side && side == std::floor(side);
    };
    if (sides.size() != 2 || !std::ranges::all_of(sides, allowed))
        throw InputError(fmt::format("--size {}: give a width and a height from 16 to {}, such as 1280x720",
                                     in_quotes(text), largest_image_side));
    return {sides[0], sides[1]};
}

Viewpoint parse_viewpoint(const std::string& text) {
    const std::vector<double> n = option_numbers(text, ',');
    if ((n.size() != 4 && n.size() != 6) || n[3] < 1e-3 || (n.size() == 6 && std::abs(n[5]) > 89))
        throw InputError("--camera " + in_quotes(text) +
                         ": give X,Y,Z,SPAN or X,Y,Z,SPAN,YAW,PITCH, with a span of "
                         "at least 0.001 and a pitch from -89 to 89");
    return n.size() == 6 ? Viewpoint{{n[0], n[1], n[2]}, n[3], n[4], n[5]}
                         : Viewpoint{{n[0], n[1], n[2]}, n[3]};
}

class RenderCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "render";
        options.summary = "Draw a scene to a PNG, an SVG or an animated GIF, with no display";
        options.footer = "Examples:\n"
                         "  pushback render corner.json -o run.png\n"
                         "  pushback render corner.json -o step.svg --frame 42 --step 2 --view top\n"
                         "  pushback render corner.json -o steps.png --frame 42 --strip\n"
                         "  pushback render corner.json -o run.gif\n"
                         "  pushback render lesson.json -o lesson.html --language ja";
        Shot& shot = request_.shot;
        options.add("SCENE", &scene_, "The scene file").required();
        options
            .add("-o,--output", &output_, "The file to write: .png, .svg or .gif; .html for a whole lesson")
            .required()
            .value_name("FILE");
        options.add("--frame", &shot.frame, "The frame to show; without it, the whole run")
            .value_name("N")
            .range(0, 1e9);
        options.add("--step", &shot.step, "The solver step of that frame, from 1; 0 shows all")
            .value_name("K")
            .range(0, 1e9);
        options.add("--mover", &shot.mover, "Whose steps to show; the first mover by default")
            .value_name("ID");
        options.add("--view", &view_, "The view; all puts three in one picture").one_of(view_names());
        options.add("--size", &size_, "In pixels: 960x600, or 420x320 for each step of a strip")
            .value_name("WxH");
        options.add("--scale", &request_.scale, "Of lines and text").value_name("S").range(0.5, 8);
        options.add("--camera", &camera_, "The target and the height seen; then yaw and pitch")
            .value_name("X,Y,Z,SPAN");
        options.add("--overlay", &overlays_, "Overlays to add, or after no- to leave out")
            .value_name("A,no-B");
        options.add("--magnify", &shot.magnify, "The factor on a step's arrows; 0 chooses one")
            .value_name("F")
            .range(0, 1e6);
        options.add("--strip", &request_.strip, "Every step of the frame, side by side");
        options.add("--from", &request_.first_frame, "The first frame of a GIF")
            .value_name("N")
            .range(0, 1e9);
        options.add("--to", &request_.last_frame, "The last frame of a GIF").value_name("N").range(0, 1e9);
        options.add("--page", &page_, "A page of the scene's lesson, from 1, with its caption and sums")
            .value_name("N")
            .range(1, 1e9);
        options.add("--theme", &theme_, "The colours").one_of({"dark", "light"});
        options.add("--language", &language_, "Of the words in the picture").one_of({"en", "ja"});
        options.add("--gpu", &gpu_, "Draw on the graphics card, not in software");
        changes_.declare(options);
    }

    int run() override {
        complete_request();
        set_language(language_of(language_));
        Scene scene = changes_.load_aloud(scene_);
        guard_output("-o", output_, kind_of_output(), scene_inputs(scene_, scene));
        std::string bytes;
        try {
            bytes = file_content(std::move(scene));
        } catch (const InputError& error) {
            throw InputError(scene_ + ": " + error.what());
        }
        write_file(output_, bytes);
        fmt::print("{}\n", output_);
        return exit_status::ok;
    }

private:
    bool whole_lesson() const { return lower_case(output_).ends_with(".html"); }

    const OutputKind& kind_of_output() const {
        if (whole_lesson()) return output_kind::html;
        if (request_.format == ExportFormat::svg) return output_kind::svg;
        return request_.format == ExportFormat::gif ? output_kind::gif : output_kind::png;
    }

    std::string file_content(Scene scene) const {
        const Palette& palette = theme_ == "light" ? light_palette() : dark_palette();
        OffscreenRenderer renderer(!gpu_);
        if (whole_lesson()) return lesson_html(renderer, scene, palette, request_);
        if (!page_) {
            PictureMaker maker(std::move(scene), palette);
            return export_bytes(renderer, maker, request_);
        }
        LessonStage stage(scene, static_cast<std::size_t>(*page_ - 1), {}, palette);
        return page_bytes(renderer, stage, stage.opening(), request_);
    }

    void complete_request() {
        Shot& shot = request_.shot;
        if (!whole_lesson()) {
            request_.format = export_format(output_);
        } else if (size_.empty()) {
            request_.size = lesson_html_request().size;
            if (request_.scale == 1) request_.scale = lesson_html_request().scale;
        }
        if (!size_.empty() || (request_.strip && !page_))
            request_.size = parse_picture_size(size_.empty() ? "420x320" : size_);
        else if (request_.strip)
            request_.size = page_strip_cell;
        if (!camera_.empty()) shot.camera = parse_viewpoint(camera_);
        shot.view = static_cast<View>(std::ranges::find(view_names(), view_) - view_names().begin());
        for (const std::string_view name : split_text(overlays_, ','))
            if (!trimmed(name).empty()) shot.overlays.emplace_back(trimmed(name));
        if ((page_ || whole_lesson()) && shot != Shot{})
            throw InputError("a lesson's pages choose their own frame, step, view, camera and overlays");
        if (whole_lesson() && (page_ || request_.strip))
            throw InputError("--page and --strip are for a picture; an .html file holds every page");
        if ((shot.step > 0 || request_.strip) && !shot.frame && !page_)
            throw InputError("--step and --strip need --frame, to say whose steps they are");
        if ((request_.first_frame > 0 || request_.last_frame) &&
            (request_.format != ExportFormat::gif || shot.frame))
            throw InputError("--from and --to are for a .gif of the run, without --frame");
    }

    ExportRequest request_;
    std::string scene_;
    SceneChanges changes_;
    std::string output_;
    std::string view_ = "auto";
    std::string size_;
    std::string camera_;
    std::string overlays_;
    std::string theme_ = "dark";
    std::string language_ = "en";
    std::optional<int> page_;
    bool gpu_ = false;
};

} // namespace

std::unique_ptr<Subcommand> make_render_command() {
    return std::make_unique<RenderCommand>();
}

} // namespace pushback
