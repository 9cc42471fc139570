#include "app/editor/background_run.hpp"

#include <utility>

namespace pushback {

BackgroundRun::BackgroundRun(RunRecorder recorder)
    : thread_([this, owned = std::move(recorder)]() mutable { work(owned); }) {}

BackgroundRun::~BackgroundRun() {
    stop_ = true;
    wait();
}

void BackgroundRun::wait() {
    if (thread_.joinable()) thread_.join();
}

BackgroundRun::News BackgroundRun::collect() {
    const std::lock_guard lock(mutex_);
    return {std::exchange(news_.piece, std::nullopt), news_.finished};
}

void BackgroundRun::work(RunRecorder& recorder) {
    constexpr int frames_per_piece = 64;
    while (!stop_ && !recorder.finished()) {
        for (int i = 0; i < frames_per_piece && !stop_ && !recorder.finished(); ++i)
            recorder.step();
        RunRecord piece = recorder.take();
        const std::lock_guard lock(mutex_);
        if (news_.piece)
            news_.piece->append(std::move(piece));
        else
            news_.piece = std::move(piece);
    }
    const std::lock_guard lock(mutex_);
    news_.finished = true;
}

} // namespace pushback
