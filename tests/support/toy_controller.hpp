// A controller written against the public interface alone, as a user would write one.
#pragma once

#include "pushback/controller.hpp"

#include <algorithm>

namespace pushback::test {

/// Goes across and then down, each as far as the first thing in the way, and never slides or climbs. It
/// tires: after `stamina` steps it stops walking, which it can know only from its memory.
class ToyController final : public Controller {
public:
    explicit ToyController(int stamina = 1'000'000, bool copyable = true)
        : Controller({"toy", {"skin", "max_slope"}, Detection::other, copyable}), stamina_(stamina) {}

    void start(const MoveContext& context) const override {
        Controller::start(context);
        // Copies of a pointer share one count, as copies of a handle would share one process.
        context.memory = info().copyable ? ControllerMemory(0) : ControllerMemory(std::make_shared<int>(0));
    }

    void move(const MoveContext& context, const Vec3& wanted) const override {
        int& steps = info().copyable ? std::any_cast<int&>(context.memory)
                                     : *std::any_cast<std::shared_ptr<int>&>(context.memory);
        context.state.ground = Ground::air;
        if (steps++ < stamina_) go(context, Pass::xz, {wanted.x, 0, wanted.z});
        go(context, Pass::y, {0, wanted.y, 0});
    }

private:
    static void go(const MoveContext& context, Pass pass, const Vec3& by) {
        if (by == Vec3(0)) return;
        const Body& body = context.body;
        MoverState& state = context.state;
        const double length = glm::length(by);
        const double reach = length + body.settings.skin;
        const auto hit = context.world.cast_shape(body.shape, {state.position, body.rotation},
                                                  by * (reach / length), body.filter);
        Step step{.pass = pass, .time = 1, .wanted = by, .before = state.position};
        if (hit) {
            step.time = std::max(0.0, hit->time * reach - body.settings.skin) / length;
            step.part = {hit->collider, hit->contact.triangle};
            step.point = hit->contact.point;
            step.normal = hit->contact.normal;
            step.push = -by * (1 - step.time);
            step.kind = walkable(body.settings, step.normal) ? StepKind::land : StepKind::hit;
        }
        state.position += by * step.time;
        if (hit && pass == Pass::y) state.velocity.y = 0;
        if (step.kind == StepKind::hit) context.result.blocker = step.part;
        if (step.kind == StepKind::land) {
            state.ground = Ground::firm;
            state.support = step.part;
            state.ground_point = step.point;
            state.footing = step.point.y;
        }
        context.record(step);
    }

    int stamina_;
};

} // namespace pushback::test
