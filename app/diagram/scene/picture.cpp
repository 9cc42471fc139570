#include "app/diagram/scene/picture.hpp"

#include "app/diagram/scene/step_diagram.hpp"
#include "app/text/language.hpp"
#include "core/analysis/space/space.hpp"
#include "core/simulation/failure.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr double pane_gap = 2;
/// Paths past this many points in all are not kept, so that a long run of a crowd fits in memory.
constexpr std::size_t most_path_points = 4000000;

Color pane_backdrop(const Palette& palette) {
    return mix(palette.background, palette.grid, 0.25F);
}

} // namespace

const std::vector<std::string>& view_names() {
    static const std::vector<std::string> names{"auto", "perspective", "top", "side", "2d", "all"};
    return names;
}

glm::ivec2 strip_grid(int count) {
    const int rows = std::min((count + 3) / 4, static_cast<int>(std::ceil(std::sqrt(count))));
    return {(count + rows - 1) / rows, rows};
}

std::string diagram_words(const Diagram& diagram) {
    constexpr std::size_t enough = 600; // bytes
    std::string words;
    const auto add = [&](const std::string& text) {
        if (!text.empty() && words.size() < enough) words.append(words.empty() ? "" : "; ").append(text);
    };
    for (const Note& note : diagram.notes)
        add(note.text);
    for (const Arrow& arrow : diagram.arrows)
        add(arrow.label);
    for (const Label& label : diagram.labels)
        add(label.text);
    std::ranges::replace(words, '\n', ' ');
    return words;
}

Camera shot_camera(const Shot& shot, const Diagram& diagram, const Vec2& size) {
    Camera camera = make_camera(diagram.two_d ? View::two_d : shot.view, size);
    if (shot.camera)
        static_cast<Viewpoint&>(camera) = *shot.camera;
    else if (shot.frame && (shot.step > 0 || camera.orthographic()))
        frame_step(camera, diagram);
    else
        frame_run(camera, diagram);
    return camera;
}

Picture compose_picture(const Shot& shot, Diagram diagram, const Vec2& size) {
    Picture picture{size, pane_backdrop(diagram.palette), {}};
    const bool three = shot.view == View::all && !diagram.two_d;
    const Vec2 main_size(three ? std::round(size.x * 0.6) : size.x, size.y);
    picture.panes.push_back({{}, shot_camera(shot, diagram, main_size)});
    const double split = std::round(size.y / 2);
    for (const View view : {View::top, View::side}) {
        if (!three) break;
        const bool top = view == View::top;
        const Vec2 corner(main_size.x + pane_gap, top ? 0 : split + pane_gap / 2);
        const Vec2 far(size.x, top ? split - pane_gap / 2 : size.y);
        const Shot small{.frame = shot.frame, .step = shot.step, .view = view};
        Pane pane{diagram, shot_camera(small, diagram, far - corner), corner, false};
        pane.diagram.notes.insert(pane.diagram.notes.begin(), {top ? tr("Top: XZ pass") : tr("Side: Y pass"),
                                                               top ? diagram.palette.xz : diagram.palette.y});
        picture.panes.push_back(std::move(pane));
    }
    picture.panes[0].diagram = std::move(diagram);
    return picture;
}

PictureMaker::PictureMaker(Scene scene, const Palette& palette)
    : PictureMaker(std::make_shared<const Scene>(std::move(scene)), palette) {}

PictureMaker::PictureMaker(std::shared_ptr<const Scene> shared_scene, const Palette& palette)
    : palette_(palette), start_(std::move(shared_scene)), end_(start_), now_(start_) {
    const auto points = static_cast<std::size_t>(scene().settings.frames) + 1;
    paths_.resize(std::min(scene().movers.size(), std::max<std::size_t>(1, most_path_points / points)));
    restarts_.resize(paths_.size());
    while (true) {
        throw_if_failed(end_.frame());
        for (const Event& event : end_.frame().events) {
            if (event.kind != EventKind::respawn) continue;
            const std::size_t mover = space_3d().find_actor(scene(), event.subject).value();
            if (mover < paths_.size()) restarts_[mover].push_back(paths_[mover].size());
        }
        for (std::size_t i = 0; i < paths_.size(); ++i)
            paths_[i].push_back(end_.frame().movers[i].state.position);
        if (end_.finished()) break;
        end_.step();
    }
}

void PictureMaker::go_to(int frame) {
    if (frame < 0 || frame > scene().settings.frames)
        throw InputError(
            fmt::format("there is no frame {}: the run has frames 0 to {}", frame, scene().settings.frames));
    if (frame == now_.frame().number) return;
    if (frame < now_.frame().number) now_ = start_;
    trace_ = {};
    if (frame == 0) return;
    now_.run_to(frame - 1);
    now_.step(&trace_);
}

std::size_t PictureMaker::mover_of(const Shot& shot) const {
    if (shot.mover.empty()) return 0;
    std::vector<std::string> ids;
    for (const Mover& mover : scene().movers) {
        if (mover.id == shot.mover) return ids.size();
        ids.push_back(mover.id);
    }
    throw InputError("there is no mover " + in_quotes(shot.mover) + "." + did_you_mean(shot.mover, ids));
}

int PictureMaker::step_count(const Shot& shot) {
    if (!shot.frame) return 0;
    go_to(*shot.frame);
    return space_of(scene()).step_count(trace_, mover_of(shot));
}

DiagramInput PictureMaker::input(const Shot& shot) {
    check_overlays(shot.overlays);
    const bool solid = space_of(scene()).traits().solid;
    if (shot.view != View::automatic && shot.view != View::all && (shot.view == View::two_d) == solid)
        throw InputError(solid ? "only a 2D scene has the view \"2d\"; use perspective, top, side or all"
                               : "a 2D scene has only the view \"2d\"");
    if (shot.step > 0 && !shot.frame) throw InputError("a step needs a frame to belong to");
    if (const int count = step_count(shot); shot.step > count)
        throw InputError(count == 0
                             ? fmt::format("there is no step {}: frame {} has none", shot.step, *shot.frame)
                             : fmt::format("there is no step {}: frame {} has steps 1 to {}", shot.step,
                                           *shot.frame, count));
    DiagramInput input{.simulation = shot.frame ? now_ : end_,
                       .trace = shot.frame.value_or(0) > 0 ? &trace_ : nullptr,
                       .mover = mover_of(shot),
                       .step = shot.step,
                       .overlays = {shot.overlays},
                       .magnify = shot.magnify,
                       .palette = palette_};
    for (std::size_t i = 0; i < paths_.size(); ++i)
        input.paths.push_back({.points = paths_[i], .mover = i, .restarts = restarts_[i]});
    return input;
}

Picture PictureMaker::picture(const Shot& shot, const Vec2& size, double progress) {
    DiagramInput moment = input(shot);
    moment.progress = progress;
    return compose_picture(shot, build_diagram(moment), size);
}

Camera PictureMaker::steady_camera(const Shot& shot, const Vec2& size) {
    Shot each = shot;
    each.step = 0;
    Diagram whole = build_diagram(input(each));
    for (each.step = 1; whole.detail && each.step <= step_count(shot); ++each.step)
        whole.detail = merged(*whole.detail, build_diagram(input(each)).detail.value_or(*whole.detail));
    each.step = step_count(shot);
    return shot_camera(each, whole, size);
}

Picture PictureMaker::strip(const Shot& shot, const Vec2& pane_size) {
    if (!shot.frame) throw InputError("a strip needs a frame, whose steps it shows");
    const int count = step_count(shot);
    if (count == 0) throw InputError(fmt::format("frame {} has no steps to make a strip of", *shot.frame));
    const int columns = strip_grid(count).x;
    Picture picture{(pane_size + pane_gap) * Vec2(strip_grid(count)) - pane_gap, pane_backdrop(palette_), {}};
    std::array<std::optional<Camera>, 6> cameras;
    for (int i = 0; i < count; ++i) {
        Shot each = shot;
        each.step = i + 1;
        const DiagramInput moment = input(each);
        if (space_of(scene()).traits().solid && (shot.view == View::automatic || shot.view == View::all))
            each.view = shown_steps(moment)[i].pass == Pass::y ? View::side : View::top;
        std::optional<Camera>& camera = cameras.at(static_cast<std::size_t>(each.view));
        if (!camera) camera = steady_camera(each, pane_size);
        const int row = i / columns;
        picture.panes.push_back(
            {build_diagram(moment), *camera, (pane_size + pane_gap) * Vec2(i % columns, row)});
    }
    return picture;
}

} // namespace pushback
