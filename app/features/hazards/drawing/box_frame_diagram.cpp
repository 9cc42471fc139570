#include "app/features/hazards/drawing/hazard_drawings.hpp"
#include "app/text/language.hpp"
#include "core/analysis/words/step_words.hpp"

#include <algorithm>

namespace pushback {
namespace {

void draw_box_axes(const Pose& frame, const Vec3& half, Diagram& diagram) {
    const std::array colors{diagram.palette.purple, diagram.palette.y, diagram.palette.blue};
    const std::array names{"x'", "y'", "z'"};
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 tip(0);
        tip[axis] = half[axis] + 0.4;
        diagram.arrow(frame.position, frame.to_world(tip), {colors[axis], 1.5});
        diagram.label(frame.to_world(tip), names[axis], colors[axis], 1);
    }
}

} // namespace

void draw_box_frame(const Collider& box, const Shape& shape, const Pose& pose, Diagram& diagram) {
    const Palette& palette = diagram.palette;
    const Vec3 half = box.shape.size / 2.0;
    const Pose local{box.pose.to_local(pose.position), glm::conjugate(box.pose.rotation) * pose.rotation};
    const Aabb local_extent = merged({-half, half}, bounds(shape, local));
    const Aabb real_extent = merged(bounds(box.shape, box.pose), bounds(shape, pose));

    // The copy stands clear of the real pair, along X.
    constexpr double gap = 1.5;
    const Vec3 origin(real_extent.max.x + gap - local_extent.min.x, box.pose.position.y, box.pose.position.z);
    const Aabb both = merged(real_extent, {origin + local_extent.min, origin + local_extent.max});
    diagram.cover(both);
    for (std::optional<Aabb>* framed : {&diagram.action, &diagram.detail})
        if (*framed) *framed = merged(**framed, both);
    diagram.ghosts.push_back({box.shape, {origin}, {palette.outline, 1.5}, palette.solid.faded(0.3F)});
    diagram.ghosts.push_back({shape,
                              {origin + local.position, local.rotation},
                              {palette.mover, 1.5},
                              palette.outline.faded(0.15F)});
    draw_box_axes(box.pose, half, diagram);
    draw_box_axes({origin}, half, diagram);

    const Contact contact = separation(shape, local, box.shape, {});
    const Color color = contact.distance < 0 ? palette.fault : palette.yellow;
    diagram.line(origin + contact.point, origin + contact.point + contact.normal * contact.distance,
                 {color, 2.5});
    diagram.point(origin + contact.point, color);
    diagram.point(origin + local.position, palette.text, Mark::ring);
    diagram.label(origin + local.position, tr(Phrase{"centre {0}", {vector_text(local.position)}}),
                  palette.text, 3);
    diagram.label(origin + contact.point, tr(Phrase{"nearest {0}", {vector_text(contact.point)}}), color, 3);
    diagram.label(origin + Vec3(0, half.y, local.position.z > 0 ? -half.z : half.z),
                  tr(Phrase{"In its own frame the box is an AABB\nhalf size {0}", {vector_text(half)}}),
                  palette.text, 4);
}

} // namespace pushback
