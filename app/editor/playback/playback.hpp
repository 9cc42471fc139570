// The run of the open scene, and the frame and solver step that are being looked at.
#pragma once

#include "app/editor/playback/run_record.hpp"

#include <chrono>

namespace pushback {

class BackgroundRun;

struct PlaybackLimits {
    /// How long one call may simulate. The rest of a run goes to a job.
    std::chrono::microseconds slice{12000};
    /// Frames times movers that are kept; longer runs keep every nth frame.
    std::size_t max_samples = 1'000'000;
};

class Playback {
public:
    /// Starts with an empty scene, so that there is always a simulation to ask.
    explicit Playback(const PlaybackLimits& limits = {});
    ~Playback();

    /// Runs the scene again and stays at the same moment. The same pointer as before costs nothing.
    /// `moved` is given if it differs from the last only as Restart::after_moving() allows.
    void set_scene(std::shared_ptr<const Scene> scene, const std::vector<std::size_t>* moved = nullptr);
    const Scene& scene() const { return *scene_; }
    const std::shared_ptr<const Scene>& shared_scene() const { return scene_; }

    /// Call once per drawn frame: plays on by `seconds`, and takes in what the job has done.
    void update(double seconds);
    /// False when nothing will change by itself, so that the window may sleep.
    bool active() const { return playing_ || live() || busy(); }
    /// Grows whenever anything here changes.
    std::uint64_t revision() const { return revision_; }
    /// Grows whenever record() changes.
    std::uint64_t record_revision() const { return record_revision_; }

    /// At frame(), or while busy() at the nearest frame before it that has been reached.
    const Simulation& simulation() const { return *shown_; }
    /// The step into the simulation's frame; at frame 0, no steps. It has an entry for each mover.
    const FrameTrace& trace() const { return trace_; }
    const RunRecord& record() const { return record_; }
    /// Made from the nearest checkpoint. The frame must have been recorded.
    Simulation simulation_at(int frame) const;
    /// The last that is not after the frame.
    const Simulation& checkpoint_for(int frame) const;

    int frame() const { return frame_; }
    int last_frame() const;
    /// An index into the actor's steps; -1 for the frame as a whole.
    int step() const { return step_; }
    int step_count() const;
    /// Whose steps are listed: in 3D, an index into the movers. It is 0 when there is none.
    std::size_t actor() const { return actor_; }
    void set_actor(std::size_t actor);

    /// Both are clamped. It does not pause.
    void seek(int frame, int step = -1);
    /// Pauses and moves by whole frames.
    void step_frames(int count);
    /// Pauses and goes to the next (1) or previous (-1) solver step, on into the neighbouring frame.
    void step_solver(int direction);

    bool playing() const { return playing_; }
    /// From the start, if it is at the end.
    void play();
    void pause();
    void toggle_play() { playing_ ? pause() : play(); }
    double speed() const { return speed_; }
    void set_speed(double speed) { speed_ = speed; }
    bool looping() const { return looping_; }
    void set_looping(bool looping) { looping_ = looping; }

    /// The run, or the way to frame(), is still being worked out.
    bool busy() const;
    /// The share of the run that has been simulated, 0 to 1.
    double progress() const;
    /// Stops a long run where it is, until the next edit or rerun().
    void cancel();
    bool cancelled() const { return cancelled_; }
    void rerun();
    /// Blocks until it is not busy. For tests and exports.
    void finish();

    /// Live play: the record ends at the frame shown, and grows with each step_live().
    bool live() const { return live_; }
    void begin_live();
    /// Advances one frame, in a scene that differs only in later input or in its length. Not while busy().
    void step_live(std::shared_ptr<const Scene> scene);
    void end_live();

private:
    void run_again(const std::vector<std::size_t>* moved);
    void keep_time(double old_rate, double rate);
    void take_in(RunRecord piece);
    void collect(bool wait);

    void settle();
    void show(Simulation simulation);

    PlaybackLimits limits_;
    std::shared_ptr<const Scene> scene_;
    RunRecord record_;
    std::unique_ptr<BackgroundRun> background_;
    std::optional<RunRecorder> live_recorder_;
    std::optional<Simulation> shown_;
    FrameTrace trace_;
    bool traced_ = false; ///< trace_ is that of the step into shown_
    int frame_ = 0;
    double time_ = 0; ///< seconds that frame_ was last rounded from, so that a dragged rate does not drift
    int step_ = -1;
    int wanted_step_ = -1; ///< kept through edits that shorten the list for a moment
    std::size_t actor_ = 0;
    bool playing_ = false;
    bool looping_ = false;
    bool live_ = false;
    bool cancelled_ = false;
    double speed_ = 1;
    double frames_owed_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t record_revision_ = 0;
};

} // namespace pushback
