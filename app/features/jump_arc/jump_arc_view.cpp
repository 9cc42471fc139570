#include "app/features/jump_arc/jump_arc_view.hpp"

#include "app/editor/tools/picking.hpp"

#include <algorithm>

namespace pushback {

std::optional<Edge> pick_edge(const Editor& editor, const Pointer& pointer) {
    constexpr double slack = 10; // pixels
    const Simulation& simulation = editor.playback.simulation();
    if (editor.playback.actor() >= simulation.frame().movers.size()) return std::nullopt;
    const Filter& filter = simulation.body(editor.playback.actor()).filter;
    std::optional<Edge> best;
    double least = HUGE_VAL;
    for (const Vec2& offset : {Vec2(0), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
        Pointer beside = pointer;
        beside.pixel += offset * slack;
        const std::optional<Vec3> top = pick_top(editor, beside);
        const std::optional<Edge> edge = top ? nearest_edge(simulation.world(), filter, *top) : std::nullopt;
        const std::optional<Vec2> pixel = edge ? pointer.camera.project(edge->point) : std::nullopt;
        if (!pixel || glm::distance(*pixel, pointer.pixel) >= least) continue;
        best = edge;
        // Another must be clearly nearer, or the point would only slide along the same edge.
        least = glm::distance(*pixel, pointer.pixel) - 2 * slack;
    }
    return best;
}

void JumpArcView::choose(Editor& editor, const Edge& edge) {
    clear();
    const Collider& collider = editor.playback.simulation().world().collider(edge.collider);
    const Aabb box = bounds(collider.shape, {});
    const Vec3 local = collider.pose.to_local(edge.point);
    anchor_ = {collider_name(editor.playback.scene(), edge.collider),
               (local - box.min) / glm::max(box.max - box.min, 1e-9),
               glm::conjugate(collider.pose.rotation) * edge.out, editor.document.generation()};
    editor.redraw();
}

void JumpArcView::clear() {
    anchor_.reset();
    measured_.reset();
    job_.cancel();
}

void JumpArcView::update(Editor& editor, bool wait) {
    // A measure that is under way is let finish, or a long drag would never show one.
    const bool wanted = !job_.cancelled();
    if (std::optional<Measured> done = job_.take(wait); done && wanted) {
        measured_ = std::move(done);
        editor.redraw();
    }
    if (!anchor_ || job_.busy()) return;
    const std::shared_ptr<const Scene>& scene = editor.playback.shared_scene();
    const std::size_t mover = editor.playback.actor();
    if (measured_ && measured_->scene == scene && measured_->mover == mover) return;
    const auto object = std::ranges::find(scene->objects, anchor_->object, &Object::id);
    if (object == scene->objects.end() || mover >= scene->movers.size() ||
        anchor_->generation != editor.document.generation()) {
        editor.redraw();
        return clear();
    }
    const Simulation& start = editor.playback.record().checkpoints.front();
    const auto work = [scene, mover, world = start.world(), body = start.body(mover), anchor = *anchor_,
                       id = static_cast<ColliderId>(object - scene->objects.begin())](JobControl& job) {
        const Object& platform = scene->objects[id];
        const Aabb box = bounds(platform.shape, {});
        const Vec3 out = platform.pose().rotation * anchor.out;
        const Edge edge{platform.pose().to_world(glm::mix(box.min, box.max, anchor.share)),
                        std::abs(out.y) < 0.99 ? glm::normalize(Vec3(out.x, 0, out.z)) : Edge().out, id};
        const Jumper jumper{body, scene->movers[mover].character, scene->settings, scene->pits};
        return Measured{scene, mover, measure_jumps(world, jumper, edge, &job)};
    };
    job_.start(work, editor.wake);
    if (wait) update(editor, wait);
}

} // namespace pushback
