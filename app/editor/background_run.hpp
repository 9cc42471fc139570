// Finishes a long run on another thread.
#pragma once

#include "app/editor/run_record.hpp"

#include <atomic>
#include <mutex>
#include <thread>

namespace pushback {

class BackgroundRun {
public:
    explicit BackgroundRun(RunRecorder recorder);
    /// Cancels, which takes one frame of simulation at most.
    ~BackgroundRun();

    struct News {
        std::optional<RunRecord> piece;
        bool finished = false;
    };
    /// What was recorded since the last call.
    News collect();
    void wait();

private:
    void work(RunRecorder& recorder);

    std::mutex mutex_;
    News news_;
    std::atomic<bool> stop_ = false;
    std::thread thread_;
};

} // namespace pushback
