// An audit or a sweep that runs on another thread, with progress and cancel.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>

namespace pushback {

template <class Result>
class SearchJob {
public:
    /// Takes the share that is done, and returns false once the job is cancelled.
    using Report = std::function<bool(double)>;

    ~SearchJob() { cancel(); } // and the future then waits for the thread

    bool busy() const { return outcome_.valid(); }
    double progress() const { return progress_; }
    void cancel() { cancelled_ = true; }

    /// Not while busy. `wake` is called from the other thread.
    void start(std::function<Result(const Report&)> work, std::function<void()> wake) {
        progress_ = 0;
        cancelled_ = false;
        std::packaged_task<Result()> task([this, job = std::move(work), wake] {
            return job([&](double share) {
                if (share - progress_ >= 0.01) {
                    progress_ = share;
                    wake();
                }
                return !cancelled_;
            });
        });
        outcome_ = task.get_future();
        thread_ = std::async(std::launch::async, [run = std::move(task), done = std::move(wake)]() mutable {
            run();
            done();
        });
    }

    /// The result, once. It throws what the work threw.
    std::optional<Result> take() {
        if (!busy() || outcome_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return std::nullopt;
        thread_.get();
        return outcome_.get();
    }

private:
    std::atomic<double> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<Result> outcome_;
    std::future<void> thread_;
};

} // namespace pushback
