#include "core/analysis/words/step_words.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

/// Metres. Far below the last digit that is printed.
constexpr double sum_tolerance = 1e-5;

bool sums_agree(const Vec3& a, const Vec3& b) {
    return glm::length(a - b) < sum_tolerance;
}

/// Four decimals, because one frame of gravity is under 3 mm.
std::string sum_text(double value) {
    std::string text = fmt::format("{:.4f}", value);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string sum_text(const Vec3& v) {
    return fmt::format("({}, {}, {})", sum_text(v.x), sum_text(v.y), sum_text(v.z));
}

/// Spheres and capsules are a point or a segment with a radius, so their depth is one subtraction.
void add_depth_sum(std::vector<Phrase>& lines, const Mover& mover, const Step& step) {
    const Shape& shape = mover.shape;
    if (shape.kind == ShapeKind::sphere || shape.kind == ShapeKind::capsule) {
        const double half =
            shape.kind == ShapeKind::capsule ? std::max(0.0, shape.height / 2 - shape.radius) : 0;
        const Vec3 axis = mover.pose().rotation * Vec3(0, half, 0);
        const double distance =
            glm::dot(step.before - step.point, step.normal) - std::abs(glm::dot(axis, step.normal));
        if (std::abs(shape.radius + mover.solver.skin - distance - step.depth) < sum_tolerance) {
            lines.push_back({"depth = radius + skin − distance = {0} + {1} − {2} = {3}",
                             {sum_text(shape.radius), sum_text(mover.solver.skin), sum_text(distance),
                              sum_text(step.depth)}});
            return;
        }
    }
    lines.push_back({"depth = {0}", {sum_text(step.depth)}});
}

void add_push_sum(std::vector<Phrase>& lines, const Step& step) {
    const Vec3 level(step.normal.x, 0, step.normal.z);
    const double level_squared = glm::dot(level, level);
    const std::string depth = sum_text(step.depth);
    const std::string push = sum_text(step.push);
    if (sums_agree(step.push, step.normal * step.depth))
        lines.push_back({"push = normal × depth = {0} × {1} = {2}", {sum_text(step.normal), depth, push}});
    else if (level_squared > 0 && sums_agree(step.push, level * (step.depth / level_squared)))
        lines.push_back({"push = normal.xz × depth / |normal.xz|² = {0} × {1} / {2} = {3}",
                         {sum_text(level), depth, sum_text(level_squared), push}});
    else if (step.normal.y != 0 && sums_agree(step.push, Vec3(0, step.depth / step.normal.y, 0)))
        lines.push_back({"lift = depth / normal.y = {0} / {1} = {2}",
                         {depth, sum_text(step.normal.y), sum_text(step.push.y)}});
    else
        lines.push_back({"normal = {0}, push = {1}", {sum_text(step.normal), push}});
}

/// What becomes of the part of a cast's move that was not made.
void add_slide_sum(std::vector<Phrase>& lines, const Step& step) {
    const Vec3 left = step.wanted * (1 - step.time);
    lines.push_back({"left = wanted × (1 − time) = {0} × {1} = {2}",
                     {sum_text(step.wanted), sum_text(1 - step.time), sum_text(left)}});
    Vec3 normal = step.normal;
    if (step.pass == Pass::xz && std::hypot(normal.x, normal.z) > 0 && step.push.y == 0)
        normal = glm::normalize(Vec3(normal.x, 0, normal.z));
    const double into = -glm::dot(left, normal);
    if (sums_agree(step.push, normal * into)) {
        lines.push_back(
            {"into = −left · normal = −{0} · {1} = {2}", {sum_text(left), sum_text(normal), sum_text(into)}});
        lines.push_back({"push = normal × into = {0} × {1} = {2}",
                         {sum_text(normal), sum_text(into), sum_text(step.push)}});
    } else {
        lines.push_back({"normal = {0}, push = {1}", {sum_text(step.normal), sum_text(step.push)}});
    }
    if (sums_agree(step.remaining, left + step.push))
        lines.push_back({"remaining = left + push = {0} + {1} = {2}",
                         {sum_text(left), sum_text(step.push), sum_text(step.remaining)}});
    else
        lines.push_back({"remaining = {0}", {sum_text(step.remaining)}});
}

void add_position_sum(std::vector<Phrase>& lines, const Step& step) {
    const Vec3 made = step.after - step.before;
    const std::string before = sum_text(step.before);
    const std::string after = sum_text(step.after);
    if (made == Vec3(0))
        lines.push_back({"position stays at {0}", {before}});
    else if (sums_agree(made, step.wanted))
        lines.push_back(
            {"after = before + wanted = {0} + {1} = {2}", {before, sum_text(step.wanted), after}});
    else if (sums_agree(made, step.wanted * step.time))
        lines.push_back({"after = before + wanted × time = {0} + {1} × {2} = {3}",
                         {before, sum_text(step.wanted), sum_text(step.time), after}});
    else if (sums_agree(made, step.push))
        lines.push_back({"after = before + push = {0} + {1} = {2}", {before, sum_text(step.push), after}});
    else
        lines.push_back({"after = before + move = {0} + {1} = {2}", {before, sum_text(made), after}});
}

void add_limit_sum(std::vector<Phrase>& lines, const Step& step, const char* setting) {
    if (!std::isfinite(step.measure)) return;
    const auto [measure, limit] = contrast_text(step.measure, step.limit, 2);
    const bool over = step.measure > step.limit && measure != limit;
    lines.push_back({"{0} {1} {2} = {3}", {measure, over ? ">" : "≤", setting, limit}});
}

void add_slope_sum(std::vector<Phrase>& lines, const Step& step) {
    const double degrees = glm::degrees(std::acos(std::clamp(step.normal.y, -1.0, 1.0)));
    if (std::abs(degrees - step.measure) < 0.005)
        lines.push_back({"slope = acos(normal.y) = acos({0}) = {1}°",
                         {sum_text(step.normal.y), fmt::format("{:.2f}", degrees)}});
    add_limit_sum(lines, step, "max_slope");
}

} // namespace

std::vector<Phrase> step_arithmetic(const Scene& scene, std::size_t mover, const Step& step) {
    std::vector<Phrase> lines;
    switch (step.kind) {
    case StepKind::push:
    case StepKind::recover:
        add_depth_sum(lines, scene.movers.at(mover), step);
        add_push_sum(lines, step);
        break;
    case StepKind::land:
        if (step.measure > 0) add_slope_sum(lines, step);
        [[fallthrough]];
    case StepKind::hit:
    case StepKind::stop:
    case StepKind::corner:
    case StepKind::ceiling:
        add_position_sum(lines, step);
        if (step.wanted != Vec3(0)) add_slide_sum(lines, step);
        return lines;
    case StepKind::slope:
    case StepKind::slope_refused:
    case StepKind::slide_down:
        add_slope_sum(lines, step);
        break;
    case StepKind::step_up:
    case StepKind::step_refused:
    case StepKind::no_headroom:
        add_limit_sum(lines, step, "step_height");
        break;
    case StepKind::snap:
        add_limit_sum(lines, step, "snap");
        break;
    case StepKind::snap_refused:
        if (step.measure > step.limit) add_limit_sum(lines, step, "snap");
        break;
    case StepKind::jump:
        if (scene.settings.gravity > 0)
            lines.push_back({"rise ≈ speed² / (2 × gravity) = {0}² / (2 × {1}) = {2}",
                             {sum_text(step.measure), sum_text(scene.settings.gravity),
                              sum_text(step.measure * step.measure / (2 * scene.settings.gravity))}});
        break;
    case StepKind::bounce:
        lines.push_back(
            {"out = in × bounce = {0} × {1} = {2}",
             {sum_text(step.measure), sum_text(step.limit), sum_text(step.measure * step.limit)}});
        break;
    default:
        break;
    }
    add_position_sum(lines, step);
    return lines;
}

} // namespace pushback
