// One mover's step in progress, and the stages that it goes through.
#pragma once

#include "core/solver/surroundings.hpp"

namespace pushback {

/// What every stage of a step reads and writes.
struct Move {
    Move(Surroundings& surroundings, const World& world_in, const Body& body_in, MoverState& state_in,
         const MoveRequest& request_in, MoveResult& result_in, Trace* trace_in);

    Surroundings& near;
    const World& world;
    const Body& body;
    const SolverSettings& settings;
    const MoveRequest& request;
    MoverState& state;
    MoveResult& result;
    Trace* trace;

    double skin;         ///< the setting; for `sweep`, never so thin that a contact has no direction
    double min_rise = 0; ///< the least normal.y of ground
    Pass pass = Pass::prepare;
    int iteration = 0;

    bool walkable(const Vec3& normal) const { return normal.y >= min_rise; }
    bool ceiling(const Vec3& normal) const { return normal.y <= -min_rise; }

    void begin_pass(Pass next) {
        pass = settings.split || next == Pass::prepare ? next : Pass::xyz;
        iteration = 0;
    }
    /// Counts an iteration. At the limit it reports that, and returns false.
    bool next_iteration();

    /// Writes down a step that ends where the mover now is. `make` runs only when tracing.
    template <typename Make>
    void record(const Make& make) const {
        if (!trace) return;
        Step& step = trace->steps.emplace_back(make());
        step.pass = pass;
        step.iteration = std::max(iteration, 1);
        step.after = state.position;
    }
    /// A step about a contact, from where the mover now is.
    Step about(StepKind kind, const Part& part, const Contact& contact, double measure = 0,
               double limit = 0) const;

    void stand_on(const Part& part, const Contact& contact, Ground ground = Ground::firm);
    void leave_ground();
    /// Takes the speed into a surface out of the mover's velocity, or bounces it. True if it bounced.
    bool absorb(const Part& part, const Contact& contact);
};

/// Degrees from level.
double slope_degrees(const Vec3& normal);

/// Stage 1. Moving objects carry the mover and, under `sweep`, push or crush it.
void ride(Move& move);
/// Stage 2. Input, jump and gravity change the velocity. Returns the move wanted in this step.
Vec3 steer(Move& move);
/// Stage 3. Makes the move by the mover's method.
void advance(Move& move, const Vec3& wanted);

/// The state of a mover just put down.
void find_first_ground(Move& move);

void move_single_pass(Move& move, const Vec3& wanted);
void move_iterate(Move& move, const Vec3& wanted);
void move_sweep(Move& move, const Vec3& wanted);

} // namespace pushback
