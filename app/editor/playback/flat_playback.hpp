// What a 2D scene gives the step list, the timeline and live play.
#pragma once

#include "app/editor/playback/play_rows.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// True if the functions below stand in for the movers.
bool plays_flat(const Scene& scene);

int flat_step_count(const Trace2d& trace);
/// One row for each of flat_step_count().
std::vector<StepRow> flat_step_rows(const Scene& scene, const Frame& frame, const Trace2d& trace);

/// At most 32.
std::vector<TrackInfo> flat_tracks(const Scene& scene);
/// Bit n is set if track n has a mark at this frame. Called for each frame, from any thread.
std::uint32_t flat_track_marks(const Scene& scene, const Frame& frame);

/// The ids of what can be driven. `player` below is an index into these.
std::vector<std::string> flat_players(const Scene& scene);
/// Which keys do what, for the banner shown during live play.
Phrase flat_live_help(const Scene& scene);
/// Drops the player's input from `frame` on, as live play takes over.
void flat_take_over(Scene& scene, std::size_t player, int frame);
/// Writes the controller as the player's input for the step from `frame` to the next, unless that is
/// what the input already says. Returns whether the scene changed.
bool flat_record_input(Scene& scene, std::size_t player, int frame, const PadState& pad);

} // namespace pushback
