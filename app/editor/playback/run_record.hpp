// What is kept of a whole run: paths, a summary of each frame, events and checkpoints.
#pragma once

#include "core/analysis/expect/expectations.hpp"
#include "pushback/simulation.hpp"

namespace pushback {

/// Bits of MoverSample::marks.
namespace mark {
inline constexpr std::uint8_t grounded = 1;
inline constexpr std::uint8_t contact = 2; ///< blocked or pushed by something other than ground
inline constexpr std::uint8_t fault = 4;   ///< crushed, wedged or out of iterations
inline constexpr std::uint8_t steep = 8;
inline constexpr std::uint8_t coyote = 16;   ///< it has left the ground, and a press would still jump
inline constexpr std::uint8_t buffered = 32; ///< the step into this frame left a press waiting for the ground
inline constexpr std::uint8_t lost = 64;     ///< that press has now waited too long
} // namespace mark

/// One mover over one stride of frames: the largest of each number, and every mark met.
struct MoverSample {
    float speed = 0; ///< m/s, horizontal
    float depth = 0; ///< metres
    ColliderId blocker = no_collider;
    std::uint16_t iterations = 0;
    std::uint8_t marks = 0;
    Buttons buttons = 0; ///< held in the step into the frame
};

struct TimedEvent {
    int frame = 0;
    Event event;
};

/// Sample n begins at frame n * stride. The stride is 1 unless a run is too long to keep whole.
struct RunRecord {
    int stride = 1;
    int last_frame = -1;                           ///< the last that has been simulated
    std::vector<std::vector<Vec3>> paths;          ///< per actor, one position a sample
    std::vector<std::vector<MoverSample>> samples; ///< per mover
    std::vector<std::vector<int>> respawns;        ///< per actor, the frames at which it is back at its start
    std::vector<std::uint32_t> track_marks;        ///< per sample; bit n is on for the space's track n
    std::vector<TimedEvent> events;                ///< without trap_stay, which enter and leave imply
    std::size_t events_dropped = 0;
    std::vector<Verdict> expectations;   ///< in the scene's order
    std::vector<Simulation> checkpoints; ///< in frame order, from frame 0
    std::optional<ControllerFailure> failure;

    std::size_t size() const { return track_marks.size(); }
    /// The sample that covers a frame, or the last one. There must be one.
    std::size_t sample_at(int frame) const;
    /// The samples of an actor's path that follow a respawn, and so are not joined to the one before.
    std::vector<std::size_t> restarts(std::size_t actor) const;
    /// Adds the frames that follow.
    void append(RunRecord later);
};

/// Runs a simulation on, and hands over its record in pieces.
class RunRecorder {
public:
    /// Records from frame 0 to `last_frame`, and judges the expectations.
    RunRecorder(Simulation start, int last_frame, std::size_t max_samples);
    /// Records what follows a frame that `record` already ends with. Nothing is judged.
    RunRecorder(Simulation from, const RunRecord& record);

    Simulation& simulation() { return simulation_; }
    bool finished() const { return simulation_.frame().number >= last_frame_; }
    void step(FrameTrace* trace = nullptr);
    /// What was recorded since the last call.
    RunRecord take();

private:
    void note_frame();
    void begin_piece();

    Simulation simulation_;
    std::optional<Judge> judge_;
    RunRecord piece_;
    std::vector<Vec3> positions_; ///< working memory
    int last_frame_ = 0;
    int stride_ = 1;
    int checkpoint_gap_ = 1;
    std::size_t events_kept_ = 0;
};

} // namespace pushback
