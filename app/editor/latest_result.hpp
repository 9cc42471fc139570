// Slow work whose input keeps changing, done on another thread.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <thread>

namespace pushback {

/// Keeps the last finished result while the next is worked out. The caller never waits.
template <class Input, class Result>
class LatestResult {
public:
    /// Must not throw. It should return soon after `cancel` is set.
    using Work = Result (*)(const Input& input, const std::atomic<bool>& cancel);

    explicit LatestResult(Work work) : work_(work) {}
    ~LatestResult() {
        cancel_ = true;
        if (thread_.joinable()) thread_.join();
    }

    /// Call it each frame. True once result() belongs to this input. `wake` is called from the other thread.
    bool ask(const Input& input, const std::function<void()>& wake) {
        if (thread_.joinable() && done_) {
            thread_.join();
            if (!cancel_) {
                result_ = std::move(coming_);
                answered_ = asked_;
            }
        }
        if (answered_ == input) return true;
        if (thread_.joinable()) {
            if (asked_ != input) cancel_ = true;
            return false;
        }
        asked_ = input;
        done_ = cancel_ = false;
        thread_ = std::thread([this, wake] {
            coming_ = work_(*asked_, cancel_);
            done_ = true;
            wake();
        });
        return false;
    }

    const std::optional<Result>& result() const { return result_; }

private:
    Work work_;
    std::optional<Input> asked_;
    std::optional<Input> answered_;
    std::optional<Result> coming_;
    std::optional<Result> result_;
    std::atomic<bool> cancel_ = false;
    std::atomic<bool> done_ = false;
    std::thread thread_;
};

} // namespace pushback
