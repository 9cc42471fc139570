#include "app/editor/playback/run_record.hpp"

#include "core/analysis/space/space.hpp"
#include "core/simulation/character/motor.hpp"

#include <algorithm>
#include <iterator>

namespace pushback {
namespace {

constexpr std::size_t most_recorded_events = 100'000;
constexpr int most_checkpoints = 256;
constexpr int least_checkpoint_gap = 64;

std::uint8_t window_marks(const MoverFrame& mover, const Character& character, double rate) {
    const CharacterState& own = mover.character;
    std::uint8_t marks = 0;
    if (!mover.state.grounded() && in_coyote_time(character, own, rate)) marks |= mark::coyote;
    if (!within_window(own.waiting, character.jump_buffer, rate)) return marks;
    if (character.jump_buffer > 0) marks |= mark::buffered;
    if (!within_window(own.waiting + 1, character.jump_buffer, rate)) marks |= mark::lost;
    return marks;
}

MoverSample summary_of(const MoverFrame& mover, const Character& character, double rate) {
    MoverSample sample{static_cast<float>(mover.speed),
                       static_cast<float>(mover.result.depth),
                       mover.result.blocker.collider,
                       static_cast<std::uint16_t>(std::min(mover.result.iterations, 0xFFFF)),
                       window_marks(mover, character, rate),
                       mover.character.held};
    if (mover.state.grounded()) sample.marks |= mark::grounded;
    if (mover.state.ground == Ground::steep) sample.marks |= mark::steep;
    if (sample.blocker != no_collider) sample.marks |= mark::contact;
    if (mover.result.hit_limit || mover.result.wedged || mover.state.crush) sample.marks |= mark::fault;
    return sample;
}

void merge_sample(MoverSample& into, const MoverSample& more) {
    into.speed = std::max(into.speed, more.speed);
    into.depth = std::max(into.depth, more.depth);
    into.iterations = std::max(into.iterations, more.iterations);
    into.marks |= more.marks;
    into.buttons |= more.buttons;
    if (into.blocker == no_collider) into.blocker = more.blocker;
}

template <class T>
void move_to_end(std::vector<T>& list, std::vector<T>& more, bool skip_first = false) {
    list.insert(list.end(), std::make_move_iterator(more.begin() + (skip_first ? 1 : 0)),
                std::make_move_iterator(more.end()));
}

} // namespace

std::size_t RunRecord::sample_at(int frame) const {
    return std::min(static_cast<std::size_t>(std::max(frame, 0) / stride), size() - 1);
}

std::vector<std::size_t> RunRecord::restarts(std::size_t actor) const {
    std::vector<std::size_t> firsts;
    for (const int frame : respawns[actor])
        firsts.push_back(static_cast<std::size_t>((frame + stride - 1) / stride));
    return firsts;
}

void RunRecord::append(RunRecord later) {
    if (later.size() == 0) return;
    if (!failure) failure = std::move(later.failure);
    // A stride that was cut between two pieces is the last sample of one and the first of the other.
    const bool cut = size() > 0 && (last_frame + 1) % stride != 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (cut) merge_sample(samples[i].back(), later.samples[i].front());
        move_to_end(samples[i], later.samples[i], cut);
    }
    for (std::size_t i = 0; i < paths.size(); ++i) {
        move_to_end(paths[i], later.paths[i], cut);
        move_to_end(respawns[i], later.respawns[i]);
    }
    if (cut) track_marks.back() |= later.track_marks.front();
    move_to_end(track_marks, later.track_marks, cut);
    move_to_end(events, later.events);
    move_to_end(checkpoints, later.checkpoints);
    events_dropped += later.events_dropped;
    if (!later.expectations.empty()) expectations = std::move(later.expectations);
    last_frame = later.last_frame;
}

RunRecorder::RunRecorder(Simulation start, int last_frame, std::size_t max_samples)
    : simulation_(std::move(start)), judge_(std::in_place, simulation_.scene()), last_frame_(last_frame),
      checkpoint_gap_(std::max(least_checkpoint_gap, last_frame / most_checkpoints + 1)) {
    const Scene& scene = simulation_.scene();
    const std::size_t actors = std::max<std::size_t>(space_of(scene).actors(scene).size(), 1);
    stride_ = static_cast<int>(static_cast<std::size_t>(last_frame) * actors / max_samples) + 1;
    begin_piece();
    note_frame();
}

RunRecorder::RunRecorder(Simulation from, const RunRecord& record)
    : simulation_(std::move(from)), stride_(record.stride), checkpoint_gap_(4 * least_checkpoint_gap),
      events_kept_(record.events.size()) {
    begin_piece();
}

void RunRecorder::step(FrameTrace* trace) {
    simulation_.step(trace);
    note_frame();
}

RunRecord RunRecorder::take() {
    RunRecord piece = std::move(piece_);
    begin_piece();
    if (judge_ && finished() && simulation_.finished()) judge_->finish();
    if (judge_) piece.expectations = judge_->verdicts();
    return piece;
}

void RunRecorder::begin_piece() {
    piece_ = {};
    piece_.stride = stride_;
    piece_.paths.resize(space_of(simulation_.scene()).actors(simulation_.scene()).size());
    piece_.respawns.resize(piece_.paths.size());
    piece_.samples.resize(simulation_.scene().movers.size());
}

void RunRecorder::note_frame() {
    const Frame& frame = simulation_.frame();
    const bool fresh = frame.number % stride_ == 0 || piece_.size() == 0;
    const Scene& scene = simulation_.scene();
    const Space& space = space_of(scene);
    if (fresh) {
        space.locate(scene, frame, positions_);
        for (std::size_t i = 0; i < piece_.paths.size(); ++i)
            piece_.paths[i].push_back(positions_[i]);
        for (std::vector<MoverSample>& samples : piece_.samples)
            samples.emplace_back();
        piece_.track_marks.push_back(0);
    }
    for (std::size_t i = 0; i < piece_.samples.size(); ++i)
        merge_sample(piece_.samples[i].back(),
                     summary_of(frame.movers[i], scene.movers[i].character, scene.settings.rate));
    piece_.track_marks.back() |= space.track_marks(scene, frame);
    if (!piece_.failure) piece_.failure = frame.failure;
    for (const Event& event : frame.events) {
        if (event.kind == EventKind::trap_stay) continue;
        if (event.kind == EventKind::respawn)
            piece_.respawns[space.find_actor(scene, event.subject).value()].push_back(frame.number);
        if (events_kept_++ < most_recorded_events)
            piece_.events.push_back({frame.number, event});
        else
            ++piece_.events_dropped;
    }
    if (frame.number % checkpoint_gap_ == 0) piece_.checkpoints.push_back(simulation_);
    if (judge_) judge_->observe(simulation_);
    piece_.last_frame = frame.number;
}

} // namespace pushback
