// The one way that work leaves the caller's thread. With no threads, a job takes turns with its caller.
#pragma once

#include "core/system/system.hpp"

#include <atomic>
#include <chrono>
#include <memory>

namespace pushback {

/// What a job's work is told, and tells. Work that calls neither function can be neither cancelled nor, with
/// no threads, interrupted.
class JobControl {
public:
    /// `share` is what is done, from 0 to 1. False once the job is cancelled.
    bool report(double share);
    bool cancelled();

private:
    friend class Job;

    std::atomic<double> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::function<void()> wake_;
    std::unique_ptr<Fiber> fiber_;
    std::chrono::steady_clock::time_point turn_ends_;
};

/// One piece of work at a time, while the caller goes on.
class Job {
public:
    using Work = std::function<void(JobControl&)>;
    /// Asks the owner to call finished() soon. Any thread may call it.
    using Wake = std::function<void()>;

    Job();
    ~Job();
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// Cancels, waits, and drops the outcome. So do start() and the destructor.
    void stop();
    void start(Work work, Wake wake = {});
    /// From start() until finished() has said so.
    bool busy() const { return run_ != nullptr; }
    double progress() const;
    void cancel();
    bool cancelled() const;

    /// True once, when the work has ended; it then throws what the work threw. With no threads, this gives
    /// the work its turn.
    bool finished(bool wait = false);

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

/// A job whose work returns something.
template <class Result>
class JobFor : private Job {
public:
    using Job::busy, Job::cancel, Job::cancelled, Job::progress;

    void start(std::function<Result(JobControl&)> work, Wake wake = {}) {
        result_ = std::make_shared<std::optional<Result>>();
        Job::start(
            [result = result_, make = std::move(work)](JobControl& control) { *result = make(control); },
            std::move(wake));
    }

    /// The result, once.
    std::optional<Result> take(bool wait = false) {
        return finished(wait) ? std::move(*result_) : std::nullopt;
    }

private:
    std::shared_ptr<std::optional<Result>> result_;
};

/// For an input that keeps changing. It keeps the last finished result while the next is worked out.
template <class Input, class Result>
class LatestResult {
public:
    using Work = Result (*)(const Input&, JobControl&);

    explicit LatestResult(Work work) : work_(work) {}

    /// Call it each frame; it never waits. True once result() belongs to this input.
    bool ask(const Input& input, const Job::Wake& wake) {
        const bool wanted = !job_.cancelled();
        if (std::optional<Result> done = job_.take(); done && wanted) {
            result_ = std::move(done);
            answered_ = asked_;
        }
        if (job_.busy() && asked_ != input) job_.cancel();
        if (answered_ == input) return true;
        if (!job_.busy()) {
            asked_ = input;
            job_.start([work = work_, input](JobControl& control) { return work(input, control); }, wake);
        }
        return false;
    }

    const std::optional<Result>& result() const { return result_; }

private:
    Work work_;
    std::optional<Input> asked_;
    std::optional<Input> answered_;
    std::optional<Result> result_;
    JobFor<Result> job_;
};

/// `wanted`, or one for each core if it is 0. With no threads it is 1.
std::size_t thread_count(int wanted);

/// Calls work(index, thread) for every index below `count`. The caller is thread 0, and does the share of any
/// thread that cannot be started. An exception ends the work early, and is thrown again here.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t, std::size_t)>& work);

} // namespace pushback
