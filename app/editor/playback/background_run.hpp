// Finishes a long run as a job.
#pragma once

#include "app/editor/playback/run_record.hpp"
#include "core/system/jobs.hpp"

#include <mutex>

namespace pushback {

class BackgroundRun {
public:
    explicit BackgroundRun(RunRecorder recorder);

    struct News {
        std::optional<RunRecord> piece;
        bool finished = false;
    };

    /// What was recorded since the last call. With `wait`, that is all the rest.
    News collect(bool wait = false);

private:
    void work(JobControl& job);

    RunRecorder recorder_;
    std::mutex mutex_;
    std::optional<RunRecord> piece_;
    Job job_; ///< last, so that it is stopped first. That takes one frame of simulation at most
};

} // namespace pushback
