// Keeps adapters running, and finds a place in one for each mover. Any thread may call these.
#pragma once

#include "core/controllers/link/link_history.hpp"

namespace pushback {

/// Stands for one copy of a mover's memory. While it lasts, the adapter's mover that it last stepped is kept
/// for it, so that a search from a copy does not make the run itself replay.
using SeatTicket = std::shared_ptr<const char>;

/// These two throw InputError. This starts the program if it has never answered.
std::shared_ptr<const LinkHello> engine_hello(const EngineCommand& command);
/// Has an engine make `next`, which follows `last`, and completes it.
void step_in_engine(const SeatTicket& ticket, const std::shared_ptr<const LinkStep>& last,
                    const std::shared_ptr<LinkStep>& next, const MoveContext& context);

/// Null if it has not answered yet. It never waits.
std::shared_ptr<const LinkHello> known_engine_hello(const EngineCommand& command);

/// While this is on, a program that has failed fails again at once, so that it cannot stall an editor twice.
void hold_engine_failures(bool hold);
/// Whether such a failure is held.
bool engine_failure_held();
/// Lets programs that have failed be tried again.
void forget_engine_failures();
/// Also ends every process, as soon as it is idle, and forgets what each said of itself.
void stop_engines();
/// Grows with each call of those two, after which a result that was kept may be out of date.
std::uint64_t engine_restarts();

} // namespace pushback
