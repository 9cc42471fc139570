#include "app/editor/playback/background_run.hpp"

#include <utility>

namespace pushback {

BackgroundRun::BackgroundRun(RunRecorder recorder) : recorder_(std::move(recorder)) {
    job_.start([this](JobControl& job) { work(job); });
}

BackgroundRun::News BackgroundRun::collect(bool wait) {
    const bool finished = job_.finished(wait) || !job_.busy();
    const std::lock_guard lock(mutex_);
    return {std::exchange(piece_, std::nullopt), finished};
}

void BackgroundRun::work(JobControl& job) {
    constexpr int frames_per_piece = 64;
    const auto goes_on = [&] { return !job.cancelled() && !recorder_.finished(); };
    while (goes_on()) {
        for (int i = 0; i < frames_per_piece && goes_on(); ++i)
            recorder_.step();
        RunRecord piece = recorder_.take();
        const std::lock_guard lock(mutex_);
        if (piece_)
            piece_->append(std::move(piece));
        else
            piece_ = std::move(piece);
    }
}

} // namespace pushback
