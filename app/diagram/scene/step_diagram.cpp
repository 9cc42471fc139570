#include "app/diagram/scene/step_diagram.hpp"

#include "app/text/language.hpp"
#include "core/analysis/words/step_words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace pushback {
namespace {

constexpr double least_drawn_move = 1e-7; ///< metres
constexpr std::size_t most_faded_steps = 24;

std::optional<std::vector<Vec3>> mesh_triangle(const World& world, const Part& part) {
    if (part.triangle < 0 || part.collider >= world.size()) return std::nullopt;
    const Collider& collider = world.collider(part.collider);
    const auto index = static_cast<std::size_t>(part.triangle);
    if (!collider.shape.mesh || index >= collider.shape.mesh->triangles.size()) return std::nullopt;
    std::vector<Vec3> corners;
    for (const std::uint32_t vertex : collider.shape.mesh->triangles[index])
        corners.push_back(collider.pose.to_world(collider.shape.mesh->vertices[vertex]));
    return corners;
}

/// A cast's push-back starts where the move would have ended; an overlap's starts at the mover.
Vec3 push_start(const Step& step) {
    return step.before + step.wanted;
}

/// It has no push-back to draw.
bool only_moves(const Step& step) {
    return is_free_move(step) || step.kind == StepKind::apply;
}

bool is_trouble(const Step& step) {
    return is_fault(step.kind) || is_refusal(step.kind);
}

class StepPainter {
public:
    StepPainter(const DiagramInput& input, Diagram& diagram)
        : input_(input), diagram_(diagram), palette_(diagram.palette), steps_(shown_steps(input)),
          body_(input.simulation.body(input.mover)) {}

    void paint_frame() {
        const Vec3 start = steps_.front().before;
        const Vec3 end = shown_position(input_, input_.mover);
        add_ghost(start, {palette_.wanted.faded(0.8F), 1.25, 4});
        // Each collider is named once in a pass, by its largest push-back.
        std::map<std::pair<Pass, Part>, const Step*> largest;
        for (const Step& step : trace().kept_steps()) {
            const Step*& held = largest[{step.pass, step.part}];
            if (held == nullptr || glm::length(step.push) > glm::length(held->push)) held = &step;
        }
        std::optional<Pass> pass;
        for (const Step& step : trace().kept_steps()) {
            const bool named = largest[{step.pass, step.part}] == &step || is_trouble(step);
            if (std::exchange(pass, step.pass) != step.pass)
                add_move(step.before, step.before + step.wanted, wanted_stroke(), {}).head = Head::open;
            if (only_moves(step)) continue;
            add_push(step, named ? 1 : 0.5F, named, 8);
            // The ground is met at every frame, and lighting it up would drown the rest.
            if (named) add_contact(step, step.kind == StepKind::land ? 0 : 0.5F, false);
        }
        add_move(start, end, {palette_.result, 2.5}, length_words("moved {0} m", end - start)).priority = 6;
        diagram_.magnify_about = end;
        choose_heading();
    }

    void paint_step(std::size_t index) {
        const Step& step = steps_[index];
        for (std::size_t i = index - std::min(index, most_faded_steps); i < index; ++i)
            if (step.abandoned || !steps_[i].abandoned) add_faded(steps_[i], step);
        // At a plain wall the probes found nothing to climb, and would only hide the push-back.
        for (const Trial& trial : trace().trials_of(index))
            if (is_step_probe(trial) && step.kind != StepKind::hit) add_trial(trial);
        const bool tried = glm::length(step.wanted) > least_drawn_move;
        const Vec3 aim = step.before + step.wanted;
        add_ghost(step.before, {palette_.wanted, 1.25, 4});
        if (tried && !is_free_move(step)) {
            add_ghost(aim, {step_color(step, palette_).faded(0.8F), 1.25, 2});
            add_move(step.before, aim, wanted_stroke(), length_words("wanted {0} m", step.wanted)).head =
                Head::open;
        }
        if (only_moves(step)) {
            add_move(step.before, step.after, {step_color(step, palette_), 3}, words_for(step)).priority = 10;
        } else {
            // Where the push-back is the whole of the move, a second arrow would only cover it.
            if (glm::distance(step.before + step.push, step.after) > least_drawn_move)
                add_move(step.before, step.after, {palette_.result, 2.5},
                         length_words("moved {0} m", step.after - step.before))
                    .lesser = true;
            Arrow& rest = add_move(step.after, step.after + (tried ? step.remaining : Vec3(0)),
                                   {palette_.result, 1.5, 4}, length_words("{0} m to go", step.remaining));
            rest.head = Head::open;
            rest.lesser = true;
            add_push(step, 1, true, 10);
        }
        add_contact(step, 1, true);
        diagram_.magnify_about = step.after;
        choose_heading();
    }

private:
    const Trace& trace() const { return input_.trace->movers[input_.mover]; }

    /// A dotted copy of the mover where a probe took it.
    void add_trial(const Trial& trial) {
        const Vec3 end = trial.from + trial.move * trial.time;
        const Stroke stroke{palette_.purple.faded(0.7F), 1, 2};
        diagram_.line(trial.from, end, stroke);
        diagram_.ghosts.push_back({body_.shape, {end, body_.rotation}, stroke});
        if (std::exchange(probe_named_, true)) return;
        diagram_.label(end + Vec3(0, bounds(body_.shape, {Vec3(0), body_.rotation}).max.y, 0),
                       tr("step probe"), palette_.purple, 2);
    }

    static std::string length_words(const char* pattern, const Vec3& move) {
        return tr(Phrase{pattern, {metres_text(glm::length(move))}});
    }
    std::string words_for(const Step& step) const {
        return fmt::format("{}  {}", pass_label(step.pass), tr(step_label(input_.scene(), step)));
    }
    Stroke wanted_stroke() const { return {palette_.wanted, 1.75, 5}; }

    void add_ghost(const Vec3& position, const Stroke& stroke) {
        const Pose pose{position, body_.rotation};
        if (glm::distance(position, shown_position(input_, input_.mover)) > least_drawn_move)
            diagram_.ghosts.push_back({body_.shape, pose, stroke});
        diagram_.detail = merged(*diagram_.detail, bounds(body_.shape, pose));
    }

    /// A move too short to mean anything is not added.
    Arrow& add_move(const Vec3& from, const Vec3& to, const Stroke& stroke, std::string label) {
        if (glm::distance(from, to) <= least_drawn_move) return unused_;
        Arrow& arrow = diagram_.arrow(from, to, stroke, std::move(label));
        arrow.magnified = true;
        return arrow;
    }

    void add_push(const Step& step, float strength, bool named, int priority) {
        const Color color = step_color(step, palette_).faded(strength);
        const bool pushes = glm::length(step.push) > least_drawn_move;
        if (is_trouble(step)) priority += 2;
        add_move(push_start(step), push_start(step) + step.push, {color, named ? 3 : 1.75},
                 named ? words_for(step) : "")
            .priority = priority;
        if (!named || pushes) return;
        const Vec3 at = step.part.collider == no_collider || step.normal == Vec3(0) ? step.after : step.point;
        diagram_.label(at, words_for(step), color, priority);
        if (is_fault(step.kind)) diagram_.point(step.after, color, Mark::cross, 12);
    }

    void add_faded(const Step& step, const Step& current) {
        const float strength = step.pass == current.pass ? 0.45F : 0.3F;
        if (only_moves(step))
            add_move(step.before, step.after, {step_color(step, palette_).faded(strength), 1.75}, {});
        else
            add_push(step, strength, false, 0);
        if (step.part.collider != no_collider && step.normal != Vec3(0))
            diagram_.point(step.point, step_color(step, palette_).faded(strength), mark_of(step), 6);
    }

    /// The passes differ in shape as well as in colour.
    static Mark mark_of(const Step& step) {
        if (is_trouble(step)) return Mark::cross;
        return step.pass == Pass::y ? Mark::diamond : Mark::dot;
    }

    void add_contact(const Step& step, float strength, bool with_normal) {
        const Color color = step_color(step, palette_);
        light_up(step.part, color, strength);
        light_up(step.other, color, strength);
        light_up(step.crown, color, strength);
        if (step.part.collider == no_collider || step.normal == Vec3(0)) return;
        diagram_.point(step.point, color, mark_of(step), 9);
        if (!with_normal) return;
        diagram_.arrows.push_back({.from = step.point,
                                   .to = step.point + step.normal,
                                   .stroke = {palette_.text, 1.25},
                                   .label = tr("normal"),
                                   .head = Head::open,
                                   .pixels = 30,
                                   .priority = 1,
                                   .lesser = true});
        diagram_.detail = merged(*diagram_.detail, {step.point, step.point});
    }

    void light_up(const Part& part, const Color& color, float strength) {
        if (part.collider == no_collider || strength <= 0) return;
        if (auto corners = mesh_triangle(input_.simulation.world(), part)) {
            diagram_.polygons.push_back({std::move(*corners), color.faded(0.22F * strength), {color, 1.75}});
            return;
        }
        const std::size_t index = is_mover(part.collider)
                                      ? input_.scene().objects.size() + (part.collider & ~mover_bit)
                                      : part.collider;
        if (index >= diagram_.solids.size()) return;
        Solid& solid = diagram_.solids[index];
        // A collider that is not drawn must still be seen when it acts.
        const float alpha = std::max(solid.color.a, 0.3F);
        if (solid.outline != color) solid.color = mix(solid.color, color, 0.3F * strength);
        solid.color.a = alpha;
        if (solid.outline != palette_.selection) solid.outline = color;
    }

    /// Side-on to the longest level move that the frame tried.
    void choose_heading() {
        double longest = least_drawn_move;
        for (const Step& step : trace().kept_steps()) {
            if (std::hypot(step.wanted.x, step.wanted.z) <= longest) continue;
            longest = std::hypot(step.wanted.x, step.wanted.z);
            diagram_.heading = step.wanted;
        }
    }

    const DiagramInput& input_;
    Diagram& diagram_;
    const Palette& palette_;
    std::span<const Step> steps_;
    const Body& body_;
    Arrow unused_;
    bool probe_named_ = false;
};

/// From 0; nothing when the whole frame is shown.
std::optional<std::size_t> chosen_step(const DiagramInput& input) {
    if (input.step < 1 || static_cast<std::size_t>(input.step) > shown_steps(input).size())
        return std::nullopt;
    return static_cast<std::size_t>(input.step - 1);
}

/// A script's marks as far as the step shown, and its last few prints.
void add_script_notes(const DiagramInput& input, Diagram& diagram) {
    constexpr std::size_t most_prints = 4;
    if (input.trace == nullptr || input.mover >= input.trace->movers.size()) return;
    const std::optional<std::size_t> index = chosen_step(input);
    const Color color = diagram.palette.purple;
    std::vector<std::string> prints;
    for (const ScriptNote& note : input.trace->movers[input.mover].notes) {
        if (index && note.step > *index + 1) break;
        const std::string text = printable(note.text);
        if (!note.point) {
            prints.push_back(text);
            continue;
        }
        diagram.point(*note.point, color, Mark::ring, 10);
        if (note.arrow != Vec3(0)) diagram.arrow(*note.point, *note.point + note.arrow, {color, 2});
        if (!text.empty()) diagram.label(*note.point, text, color, 7);
    }
    for (std::size_t i = prints.size() - std::min(prints.size(), most_prints); i < prints.size(); ++i)
        diagram.note(prints[i], color).main_only = true;
}

} // namespace

std::span<const Step> shown_steps(const DiagramInput& input) {
    if (input.trace == nullptr ||
        input.mover >= std::min(input.trace->movers.size(), input.scene().movers.size()))
        return {};
    return input.trace->movers[input.mover].steps;
}

Vec3 shown_position(const DiagramInput& input, std::size_t mover) {
    const std::optional<std::size_t> index = chosen_step(input);
    if (mover != input.mover || !index) return input.frame().movers[mover].state.position;
    const Step& step = shown_steps(input)[*index];
    return input.progress >= 1 ? step.after : step.before + (step.after - step.before) * input.progress;
}

Color step_color(const Step& step, const Palette& palette) {
    return is_fault(step.kind) ? palette.fault : palette.of(step.pass);
}

void add_step_diagram(const DiagramInput& input, Diagram& diagram) {
    const std::span<const Step> steps = shown_steps(input);
    const std::optional<std::size_t> index = chosen_step(input);
    if (index && input.overlays.on("caption")) {
        const Step& step = steps[*index];
        diagram.notes.push_back(
            {fmt::format("{}: {}", tr(step_title(step)), tr(step_sentence(input.scene(), step))),
             step_color(step, diagram.palette), Corner::top_left, 14, true});
    }
    if (!input.overlays.on("steps")) return;
    add_script_notes(input, diagram);
    if (steps.empty()) return;
    StepPainter painter(input, diagram);
    if (index)
        painter.paint_step(*index);
    else
        painter.paint_frame();
}

} // namespace pushback
