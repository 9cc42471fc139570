#include "core/analysis/words/step_words.hpp"

#include "core/geometry/maths/maths.hpp"
#include "core/scene/parts/mesh_parts.hpp"

#include <fmt/format.h>

#include <cmath>

namespace pushback {
namespace {

/// A round foot takes several frames over one edge, and only the first has any height to climb.
bool rolls_on(const Step& step) {
    return step.measure < 1e-3;
}

/// Never "-0.000".
std::string fixed_text(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
    return text;
}

/// A small view drops a label that is too long for it.
std::string brief_part_name(const Scene& scene, const Part& part) {
    std::string name = mesh_part_name(scene, part);
    if (name.empty()) return part_name(scene, part);
    std::size_t end = 14; // bytes
    if (name.size() <= end + 2) return name;
    while ((name[end] & 0xC0) == 0x80 && end > 0)
        --end;
    return name.substr(0, end) + "\u2026";
}

Phrase push_sentence(const std::string& name, const Step& step) {
    const std::vector<std::string> values{name, metres_text(glm::length(step.push))};
    if (step.pass == Pass::y && step.push.y > 0) return {"{0} lifts {1} m", values};
    if (step.pass == Pass::y && step.push.y < 0) return {"{0} pushes down {1} m", values};
    return {"{0} pushes {1} m", values};
}

Phrase move_sentence(const Step& step) {
    const Vec3 made = step.after - step.before;
    const std::vector<std::string> values{metres_text(glm::length(made))};
    if (made == Vec3(0)) return {"stays still", {}};
    if (step.pass == Pass::y)
        return made.y < 0 ? Phrase{"falls {0} m", values} : Phrase{"rises {0} m", values};
    return {"moves {0} m", values};
}

Phrase wedged_sentence(const std::string& name, const std::string& other) {
    if (name.empty()) return {"wedged: the push-backs cancel", {}};
    if (other.empty()) return {"wedged against {0}", {name}};
    return {"wedged between {0} and {1}", {name, other}};
}

/// The kinds that weigh a measure against a setting.
Phrase decision_sentence(const std::string& name, const Step& step) {
    const std::vector<std::string> length = length_values(name, step);
    const std::vector<std::string> angle = angle_values(name, step);
    switch (step.kind) {
    case StepKind::slope:
        if (step.other != Part{}) return {"follows a crease beside {0}: {1}° is within max_slope {2}", angle};
        return {"follows {0}: {1}° is within max_slope {2}", angle};
    case StepKind::slope_refused:
        return {"slope refused: {1}° is over max_slope {2} ({0})", angle};
    case StepKind::step_up:
        if (rolls_on(step)) return {"goes on over the edge of {0}", {length[0]}};
        return {"steps up {0}: {1} m is within step_height {2}", length};
    case StepKind::step_refused:
        return {"step refused: {1} m is over step_height {2} ({0})", length};
    case StepKind::no_headroom:
        return {"step refused: no headroom above the {1} m step ({0})", length};
    case StepKind::land: {
        const std::vector<std::string> values{name, metres_text(glm::length(step.push)), angle[1]};
        return step.measure < 0.05 ? Phrase{"{0} holds it up by {1} m", values}
                                   : Phrase{"{0} holds it up by {1} m, on a slope of {2}°", values};
    }
    case StepKind::stand_refused:
        return {"stays crouched: {0} leaves {1} m of the {2} m that it must rise", length};
    case StepKind::contact:
        return {"touches {0}, which faces {1}° from up", angle};
    case StepKind::nudge:
        return {"is nudged {1} m past {0}, within corner_forgiveness {2}", length};
    case StepKind::slide_down:
        if (step.measure <= step.limit) return {"slides off an edge of {0}", angle};
        return {"slides down {0}: {1}° is over max_slope {2}", angle};
    case StepKind::snap:
        return {"snaps {1} m down to {0}, within snap {2}", {name, metres_text(step.measure), length[2]}};
    case StepKind::snap_refused:
        if (!std::isfinite(step.measure) || step.measure <= step.limit)
            return {"snap refused: nothing to stand on within snap {2}", length};
        return {"snap refused: the drop of {1} m is over snap {2}", length};
    default:
        return {};
    }
}

} // namespace

const char* machine_name(StepKind kind) {
    constexpr std::array names{
        "move",          "push",    "apply",         "hit",          "stop",   "corner",    "slope",
        "slope_refused", "step_up", "step_refused",  "no_headroom",  "land",   "snap",      "snap_refused",
        "slide_down",    "ceiling", "jump",          "jump_refused", "bounce", "recover",   "carry",
        "shoved",        "crush",   "wedged",        "reaction",     "limit",  "take_back", "jump_cut",
        "crouch",        "stand",   "stand_refused", "nudge",        "contact"};
    return names.at(static_cast<std::size_t>(kind));
}

const char* machine_name(Pass pass) {
    return std::array{"prepare", "xz", "y", "xyz"}.at(static_cast<std::size_t>(pass));
}

const char* machine_name(Ground ground) {
    return std::array{"air", "firm", "step", "steep", "wedged"}.at(static_cast<std::size_t>(ground));
}

const char* pass_label(Pass pass) {
    return std::array{"Pre", "XZ", "Y", "3D"}.at(static_cast<std::size_t>(pass));
}

std::string step_heading(const Step& step) {
    const std::string heading = step.iteration <= 0
                                    ? pass_label(step.pass)
                                    : fmt::format("{} {}", pass_label(step.pass), step.iteration);
    return step.abandoned ? "(" + heading + ")" : heading;
}

Phrase step_title(const Step& step) {
    if (step.iteration <= 0) return {"{0}", {step_heading(step)}};
    const std::vector<std::string> values{pass_label(step.pass), std::to_string(step.iteration)};
    return step.abandoned ? Phrase{"({0}, round {1})", values} : Phrase{"{0}, round {1}", values};
}

std::string surface_name(const Scene& scene, const Part& part) {
    const std::string named = mesh_part_name(scene, part);
    return collider_name(scene, part.collider) + (named.empty() ? "" : "/" + named);
}

std::string part_name(const Scene& scene, const Part& part) {
    std::string name = surface_name(scene, part);
    if (name.empty() || part.triangle < 0) return name;
    // The name of a mesh's only part does not say where.
    const bool placed =
        !mesh_part_name(scene, part).empty() && scene.objects[part.collider].shape.mesh->parts.size() > 1;
    return placed ? name : fmt::format("{}#{}", name, part.triangle);
}

std::string two_decimals(double number) {
    return fmt::format("{:.2f}", number);
}

std::string metres_text(double metres) {
    int decimals = 3;
    const double size = std::abs(metres);
    for (double visible = 0.000995; size >= 5e-7 && size < visible && decimals < 6; visible /= 10)
        ++decimals;
    return fixed_text(metres, decimals);
}

std::string vector_text(const Vec3& vector) {
    return fmt::format("({}, {}, {})", fixed_text(vector.x, 3), fixed_text(vector.y, 3),
                       fixed_text(vector.z, 3));
}

std::pair<std::string, std::string> contrast_text(double measure, double limit, int decimals) {
    for (int more = decimals; more <= 6; ++more) {
        // A limit is a setting that someone typed, so it is not shown rounded if that can be helped.
        const double scaled = limit * maths::pow(10.0, more);
        const bool limit_whole = std::abs(scaled - std::round(scaled)) < 1e-6 || more >= decimals + 2;
        if (limit_whole && fixed_text(measure, more) != fixed_text(limit, more))
            return {fixed_text(measure, more), fixed_text(limit, more)};
    }
    return {fixed_text(measure, decimals), fixed_text(limit, decimals)};
}

std::vector<std::string> length_values(const std::string& name, const Step& step) {
    const auto [measure, limit] = contrast_text(step.measure, step.limit, 2);
    return {name, measure, limit};
}

std::vector<std::string> angle_values(const std::string& name, const Step& step) {
    const auto [measure, limit] = contrast_text(step.measure, step.limit, 1);
    return {name, measure, limit};
}

bool is_free_move(const Step& step) {
    return step.kind == StepKind::move;
}

bool is_refusal(StepKind kind) {
    return kind == StepKind::slope_refused || kind == StepKind::step_refused ||
           kind == StepKind::no_headroom || kind == StepKind::snap_refused ||
           kind == StepKind::jump_refused || kind == StepKind::stand_refused;
}

bool is_fault(StepKind kind) {
    return kind == StepKind::crush || kind == StepKind::wedged || kind == StepKind::limit;
}

Phrase step_label(const Scene& scene, const Step& step) {
    const std::string name = brief_part_name(scene, step.part);
    const std::string pushed = metres_text(glm::length(step.push));
    const std::string moved = metres_text(glm::length(step.after - step.before));
    const auto [metres, metres_limit] = contrast_text(step.measure, step.limit, 2);
    const auto [degrees, degrees_limit] = contrast_text(step.measure, step.limit, 1);
    switch (step.kind) {
    case StepKind::move:
        return {"move {0} m", {moved}};
    case StepKind::push:
    case StepKind::hit:
    case StepKind::stop:
    case StepKind::corner:
    case StepKind::ceiling:
    case StepKind::land:
    case StepKind::recover:
    case StepKind::carry:
    case StepKind::shoved:
        return {"{0} {1} m", {name, pushed}};
    case StepKind::apply:
        return step.pass == Pass::y ? Phrase{"largest {0} m", {moved}} : Phrase{"combined {0} m", {moved}};
    case StepKind::slope:
        return {"slope {0}°", {degrees}};
    case StepKind::slope_refused:
    case StepKind::slide_down:
        if (step.measure <= step.limit) return {"over the edge"};
        return {"slope {0}° > {1}°", {degrees, degrees_limit}};
    case StepKind::step_up:
        return rolls_on(step) ? Phrase{"over the edge"} : Phrase{"step {0} m", {metres}};
    case StepKind::step_refused:
        return {"step {0} > {1} m", {metres, metres_limit}};
    case StepKind::no_headroom:
        return {"no headroom", {}};
    case StepKind::snap:
        return {"snap {0} m", {metres_text(step.measure)}};
    case StepKind::snap_refused:
        return {"no snap", {}};
    case StepKind::jump:
        return {"jump {0} m/s", {fixed_text(step.measure, 1)}};
    case StepKind::jump_refused:
        return {"no jump", {}};
    case StepKind::bounce:
        return {"bounce", {}};
    case StepKind::crush:
        return {"crush", {}};
    case StepKind::wedged:
        return {"wedged", {}};
    case StepKind::reaction:
        return {"reaction {0} m", {moved}};
    case StepKind::limit:
        return {"iteration limit", {}};
    case StepKind::take_back:
        return {"taken back", {}};
    case StepKind::jump_cut:
        return {"jump cut", {}};
    case StepKind::crouch:
        return {"crouches", {}};
    case StepKind::stand:
        return {"stands up", {}};
    case StepKind::stand_refused:
        return {"no room to stand", {}};
    case StepKind::nudge:
        return {"nudge {0} m", {moved}};
    case StepKind::contact:
        return {"contact"};
    }
    return {};
}

Phrase step_sentence(const Scene& scene, const Step& step) {
    const std::string name = part_name(scene, step.part);
    const std::string other = part_name(scene, step.other);
    const std::string pushed = metres_text(glm::length(step.push));
    const std::string moved = metres_text(glm::length(step.after - step.before));
    const std::string speed = fixed_text(step.measure, 2);
    switch (step.kind) {
    case StepKind::move:
        return move_sentence(step);
    case StepKind::push:
        return push_sentence(name, step);
    case StepKind::apply:
        return step.pass == Pass::y ? Phrase{"the largest push-back is applied: {0} m", {moved}}
                                    : Phrase{"the push-backs are combined and applied: {0} m", {moved}};
    case StepKind::hit:
        return {"meets {0} after {1} m; it pushes back {2} m", {name, moved, pushed}};
    case StepKind::stop:
        return {"stops at {0}, which takes away {1} m", {name, pushed}};
    case StepKind::corner:
        return other.empty() ? Phrase{"cornered at {0}: no way on", {name}}
                             : Phrase{"cornered by {0} and {1}: no way on", {name, other}};
    case StepKind::ceiling:
        return {"{0} ends the rise after {1} m", {name, moved}};
    case StepKind::jump:
        return {"jumps at {0} m/s", {speed}};
    case StepKind::jump_refused:
        return {"jump refused: not on the ground", {}};
    case StepKind::bounce:
        return {"bounces off {0}: {1} m/s in, {2} m/s out",
                {name, speed, fixed_text(step.measure * step.limit, 2)}};
    case StepKind::recover:
        return {"began inside {0}, and is moved {1} m out", {name, moved}};
    case StepKind::carry:
        return name.empty() ? Phrase{"keeps pace with what it left: {0} m", {moved}}
                            : Phrase{"{0} carries it {1} m", {name, moved}};
    case StepKind::shoved:
        return name.empty() ? Phrase{"other movers shove it {0} m", {pushed}}
                            : Phrase{"{0} shoves it {1} m", {name, pushed}};
    case StepKind::crush:
        return {"crushed between {0} and {1}", {name, other}};
    case StepKind::wedged:
        return wedged_sentence(name, other);
    case StepKind::reaction:
        return other.empty() ? Phrase{"{0} keeps it off: the reaction is {1} m", {name, moved}}
                             : Phrase{"{0} and {1} keep it off: the reaction is {2} m", {name, other, moved}};
    case StepKind::limit:
        return {"out of iterations: max_iterations is {0}", {fixed_text(step.limit, 0)}};
    case StepKind::take_back:
        return {"takes back the steps in brackets: it cannot stay where that {0} m move led",
                {metres_text(step.measure)}};
    case StepKind::jump_cut:
        return {"jump is let go: {0} m/s upwards becomes {1}",
                {speed, fixed_text(step.measure * step.limit, 2)}};
    case StepKind::crouch:
        return {"crouches to {0} m", {fixed_text(step.measure, 2)}};
    case StepKind::stand:
        return {"stands up to {0} m", {fixed_text(step.measure, 2)}};
    default:
        return decision_sentence(name, step);
    }
}

Phrase ground_words(Ground ground) {
    switch (ground) {
    case Ground::air:
        return {"in the air", {}};
    case Ground::firm:
        return {"on firm ground", {}};
    case Ground::step:
        return {"on a step", {}};
    case Ground::steep:
        return {"sliding down", {}};
    case Ground::wedged:
        return {"wedged", {}};
    }
    return {};
}

} // namespace pushback
