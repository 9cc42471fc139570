#include "app/editor/playback/playback.hpp"

#include "app/editor/playback/background_run.hpp"
#include "core/analysis/space/space.hpp"
#include "core/simulation/restart.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pushback {
namespace {

class TimeSlice {
public:
    explicit TimeSlice(std::chrono::microseconds length) : end_(std::chrono::steady_clock::now() + length) {}
    bool over() const { return std::chrono::steady_clock::now() >= end_; }

private:
    std::chrono::steady_clock::time_point end_;
};

} // namespace

Playback::Playback(const PlaybackLimits& limits) : limits_(limits) {
    set_scene(std::make_shared<const Scene>());
}

Playback::~Playback() = default;

void Playback::set_scene(std::shared_ptr<const Scene> scene, const std::vector<std::size_t>* moved) {
    if (scene == scene_) return;
    // The listed actor is followed by its id, since an edit may reorder the list.
    const Space& space = space_of(*scene);
    if (scene_)
        if (const auto ids = space_of(*scene_).actors(*scene_); actor_ < ids.size())
            actor_ = space.find_actor(*scene, ids[actor_]).value_or(actor_);
    if (actor_ >= space.actors(*scene).size()) actor_ = 0;
    // A 2D scene counts in frames, whatever its rate.
    if (scene_ && space.traits().solid) keep_time(scene_->settings.rate, scene->settings.rate);
    scene_ = std::move(scene);
    run_again(moved);
}

void Playback::keep_time(double old_rate, double rate) {
    if (std::round(time_ * old_rate) != frame_) time_ = frame_ / old_rate;
    frame_ = static_cast<int>(std::min(std::round(time_ * rate), 2e9));
}

void Playback::rerun() {
    run_again(nullptr);
}

void Playback::run_again(const std::vector<std::size_t>* moved) {
    background_.reset();
    live_recorder_.reset();
    cancelled_ = false;
    frame_ = std::min(frame_, last_frame());
    Simulation start = record_.checkpoints.empty() ? Simulation(scene_, Looks::in_range)
                       : moved != nullptr ? Restart::after_moving(scene_, record_.checkpoints.front(), *moved)
                                          : Simulation(scene_, record_.checkpoints.front());
    show(start);
    RunRecorder recorder(std::move(start), live_ ? frame_ : last_frame(), limits_.max_samples);
    const TimeSlice slice(limits_.slice);
    while (!recorder.finished() && !slice.over())
        recorder.step();
    record_ = recorder.take();
    ++record_revision_;
    if (!recorder.finished()) background_ = std::make_unique<BackgroundRun>(std::move(recorder));
    settle();
}

void Playback::take_in(RunRecord piece) {
    record_.append(std::move(piece));
    ++record_revision_;
    ++revision_;
}

void Playback::show(Simulation simulation) {
    shown_ = std::move(simulation);
    trace_ = {};
    trace_.movers.resize(scene_->movers.size());
    traced_ = shown_->frame().number == 0;
}

const Simulation& Playback::checkpoint_for(int frame) const {
    const auto after = std::ranges::partition_point(
        record_.checkpoints, [&](const Simulation& kept) { return kept.frame().number <= frame; });
    return *(after - 1);
}

Simulation Playback::simulation_at(int frame) const {
    Simulation simulation = checkpoint_for(frame);
    // A checkpoint made during live play knows nothing of the input recorded since.
    if (live_) simulation.continue_with(scene_);
    simulation.run_to(frame);
    return simulation;
}

/// Brings the shown simulation to the wanted frame, by way of the nearest checkpoint before it.
void Playback::settle() {
    ++revision_;
    const int target = std::min(frame_, record_.last_frame);
    const int shown = shown_->frame().number;
    if (shown != target || !traced_) {
        // The last step is always made afresh, so that it is traced.
        const Simulation& checkpoint = checkpoint_for(std::max(target - 1, 0));
        if (shown >= target || checkpoint.frame().number > shown) show(checkpoint);
        const TimeSlice slice(limits_.slice);
        // One gap between a short run's checkpoints is never split, however busy the machine is.
        for (int made = 0; shown_->frame().number < target && (made < 64 || !slice.over()); ++made) {
            trace_ = {};
            traced_ = shown_->frame().number + 1 == target;
            shown_->step(traced_ ? &trace_ : nullptr);
        }
        trace_.movers.resize(scene_->movers.size());
    }
    step_ = shown_->frame().number == frame_ ? std::min(wanted_step_, step_count() - 1) : -1;
}

void Playback::collect(bool wait) {
    if (!background_) return;
    BackgroundRun::News news = background_->collect(wait);
    if (news.piece) take_in(std::move(*news.piece));
    if (news.finished) background_.reset();
}

void Playback::update(double seconds) {
    const bool was_busy = busy();
    collect(false);
    if (was_busy) settle();
    if (!playing_ || shown_->frame().number < frame_) return;
    // A stall of the window is not made up for with a leap.
    frames_owed_ += std::min(seconds, 0.25) * scene_->settings.rate * speed_;
    const int whole = static_cast<int>(std::min(frames_owed_, 1e6));
    frames_owed_ -= std::floor(frames_owed_);
    if (whole == 0) return;
    const bool at_end = frame_ >= last_frame();
    seek(at_end && looping_ ? 0 : frame_ + whole);
    if (frame_ >= last_frame() && !looping_) pause();
}

int Playback::last_frame() const {
    return cancelled_ ? record_.last_frame : scene_->settings.frames;
}

int Playback::step_count() const {
    return space_of(*scene_).step_count(trace_, actor_);
}

void Playback::set_actor(std::size_t actor) {
    if (actor == actor_ || actor >= space_of(*scene_).actors(*scene_).size()) return;
    actor_ = actor;
    step_ = wanted_step_ = -1;
    ++revision_;
}

void Playback::seek(int frame, int step) {
    end_live();
    frame_ = std::clamp(frame, 0, last_frame());
    wanted_step_ = std::max(step, -1);
    settle();
}

void Playback::step_frames(int count) {
    pause();
    seek(frame_ + count);
}

void Playback::step_solver(int direction) {
    pause();
    constexpr int last_step = std::numeric_limits<int>::max();
    if (direction > 0) {
        if (step_ + 1 < step_count())
            seek(frame_, step_ + 1);
        else if (frame_ < last_frame())
            seek(frame_ + 1, 0);
    } else if (step_ > 0) {
        seek(frame_, step_ - 1);
    } else if (step_ < 0 && step_count() > 0) {
        seek(frame_, last_step);
    } else {
        seek(frame_ - 1, last_step);
    }
}

void Playback::play() {
    seek(frame_ >= last_frame() ? 0 : frame_);
    playing_ = true;
    frames_owed_ = 0;
}

void Playback::pause() {
    end_live();
    playing_ = false;
    ++revision_;
}

bool Playback::busy() const {
    return background_ || shown_->frame().number != frame_;
}

double Playback::progress() const {
    const int total = live_ ? frame_ : scene_->settings.frames;
    return total > 0 ? std::min(1.0, static_cast<double>(record_.last_frame) / total) : 1;
}

void Playback::cancel() {
    if (!background_ || live_) return;
    background_.reset();
    cancelled_ = true;
    frame_ = std::min(frame_, record_.last_frame);
    settle();
}

void Playback::finish() {
    collect(true);
    settle();
    while (busy())
        update(0);
}

void Playback::begin_live() {
    if (live_) return;
    playing_ = false;
    live_ = true;
    wanted_step_ = -1;
    rerun();
}

void Playback::step_live(std::shared_ptr<const Scene> scene) {
    if (!live_ || busy()) return;
    if (!live_recorder_) live_recorder_.emplace(*shown_, record_);
    if (scene != scene_) live_recorder_->simulation().continue_with(scene);
    scene_ = std::move(scene);
    trace_ = {};
    live_recorder_->step(&trace_);
    trace_.movers.resize(scene_->movers.size());
    shown_ = live_recorder_->simulation();
    frame_ = shown_->frame().number;
    take_in(live_recorder_->take());
}

void Playback::end_live() {
    if (!live_) return;
    live_ = false;
    rerun();
}

} // namespace pushback
