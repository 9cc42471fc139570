#include "app/snapshot/paths_picture.hpp"

#include "core/analysis/space/space.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace pushback {
namespace {

constexpr Vec2 paths_pane_size{520, 380};

/// The frames of the close view.
struct Parting {
    int first = 0;
    int last = 0; ///< where the gap is measured
    Vec3 gap{0};
};

/// A gap can open too slowly to see, so this goes on for a few frames while it grows.
Parting parting_frames(const PathDifference& paths) {
    constexpr int most_frames = 8;
    const auto gap = [&](int frame) { return paths.actual[frame] - paths.expected[frame]; };
    int last = paths.frame;
    while (last + 1 < std::ssize(paths.actual) && last < paths.frame + most_frames &&
           glm::length(gap(last + 1)) > 1.1 * glm::length(gap(last)))
        ++last;
    return {std::max(paths.frame - 2, 0), last, gap(last)};
}

Aabb paths_bounds(const PathDifference& paths, int first, int last) {
    Aabb box{paths.actual[first], paths.actual[first]};
    for (int frame = first; frame <= last; ++frame)
        for (const Vec3& point : {paths.expected[frame], paths.actual[frame]})
            box = merged(box, {point, point});
    return box;
}

Camera parting_camera(const PathDifference& paths, const Parting& parting, bool two_d) {
    const Vec3 gap = glm::abs(parting.gap);
    const Aabb box = paths_bounds(paths, parting.first, parting.last);
    const Vec3 size = box.max - box.min;
    const View solid_view = gap.y > std::max(gap.x, gap.z) ? View::side : View::top;
    Camera camera = make_camera(two_d ? View::two_d : solid_view, paths_pane_size);
    if (camera.view == View::side && size.z > size.x) camera.yaw = -90;
    camera.frame({box.min - glm::length(gap), box.max + glm::length(gap)}, 1.6);
    // However small the gap is beside a frame's move, it takes some pixels.
    if (const double widest = 25 * glm::length(gap); camera.span > widest) {
        camera.span = widest;
        camera.target = paths.actual[parting.last] - parting.gap / 2.0;
    }
    return camera;
}

} // namespace

Picture paths_picture(PictureMaker& maker, const PathDifference& recorded) {
    const Scene& scene = maker.scene();
    const Space& space = space_of(scene);
    const std::size_t actor = space.find_actor(scene, recorded.actor).value();
    const Parting parting = parting_frames(recorded);
    DiagramInput input = maker.input({.frame = parting.last,
                                      .mover = space.traits().solid ? recorded.actor : "",
                                      .overlays = {"no-caption", "no-path"}});
    input.trace = nullptr;
    input.paths.clear();
    Diagram whole = build_diagram(input);
    whole.notes.clear();

    // A record has a sprite's corner, and its path runs through its middle.
    std::vector<Vec3> places;
    space.locate(scene, input.frame(), places);
    PathDifference paths = recorded;
    for (std::vector<Vec3>* path : {&paths.expected, &paths.actual})
        for (Vec3& point : *path)
            point += places[actor] - recorded.actual[parting.last];

    const Color was = whole.palette.yellow;
    const Color now = whole.palette.result;
    const int end = static_cast<int>(paths.actual.size()) - 1;
    whole.lines.push_back({paths.actual, {now, 3}});
    whole.lines.push_back({paths.expected, {was, 1.75, 6}});
    const ActorOutline outline = space.outline(scene, actor, paths.expected[parting.last]);
    whole.ghosts.push_back({outline.shape, outline.pose, {was, 1.25, 6}});
    const Aabb reach = paths_bounds(paths, 0, end);
    whole.cover(reach);
    whole.action = merged(whole.action.value_or(reach), reach);

    Diagram close = whole;
    // This near, the mover would fill the view.
    if (!close.two_d) {
        Solid& mover = close.solids[scene.objects.size() + actor];
        close.ghosts.push_back({mover.shape, mover.pose, {now, 1.5}});
        mover.color.a = 0;
    }
    for (int frame = parting.first; frame <= std::min(parting.last + 8, end); ++frame) {
        close.point(paths.actual[frame], now, Mark::dot, 6);
        close.point(paths.expected[frame], was, Mark::ring, 10);
    }
    close.dimension(paths.expected[parting.last], paths.actual[parting.last], whole.palette.fault,
                    fmt::format("{} at frame {}", space.length_text(glm::length(parting.gap)), parting.last));
    const Camera close_camera = parting_camera(paths, parting, whole.two_d);
    close.note(whole.two_d                      ? "Where they part"
               : close_camera.view == View::top ? "Where they part, from above"
                                                : "Where they part, from the side",
               whole.palette.text);

    whole.point(paths.actual[paths.frame], whole.palette.fault, Mark::ring, 16);
    whole.label(paths.actual[paths.frame], fmt::format("{} parts at frame {}", paths.actor, paths.frame),
                whole.palette.fault, 9);
    whole.note("Expected: dashed", was);
    whole.note("Actual: solid", now);

    Picture picture = compose_picture({}, std::move(whole), paths_pane_size);
    picture.panes.push_back({std::move(close), close_camera, {paths_pane_size.x + 2, 0}});
    picture.size.x = 2 * paths_pane_size.x + 2;
    return picture;
}

} // namespace pushback
