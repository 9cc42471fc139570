// A controller that is another program, spoken to in the link protocol.
#pragma once

#include "core/controllers/link/engine_programs.hpp"
#include "core/text/json_writer.hpp"
#include "pushback/controller.hpp"

namespace pushback {

/// A copy of its memory is a checkpoint.
class LinkedController : public Controller {
public:
    using Controller::Controller;

    /// The program that moves a mover with these settings. Throws InputError if there is none.
    virtual EngineCommand command(const SolverSettings& settings) const = 0;
    /// Writes the members of `engine`, in `start` and `set`.
    virtual void write_engine_settings(JsonWriter& /*json*/, const SolverSettings& /*settings*/) const {}

    void start(const MoveContext& context) const override;
    void ride(const MoveContext& context) const override;
    void move(const MoveContext& context, const Vec3& wanted) const override;
};

/// Whether an engine would have to make too many steps again for each try of a search from this memory.
bool too_slow_to_replay(const ControllerMemory& memory);

/// Throws InputError if the body's engine would have to replay for each of the thousands of copies that
/// `tool` goes on from.
void require_stateless_engine(const Body& body, std::string_view tool);

} // namespace pushback
