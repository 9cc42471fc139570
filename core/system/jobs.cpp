#include "core/system/jobs.hpp"

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

namespace pushback {

namespace {

/// With no threads, how long work runs before its caller has a turn.
constexpr std::chrono::milliseconds turn_length{8};

/// One that is not joinable if the system has none to give.
std::jthread start_thread(const std::function<void()>& work) {
    try {
        return has_threads() ? std::jthread(work) : std::jthread();
    } catch (const std::system_error&) {
        return {};
    }
}

} // namespace

bool has_threads() {
    static const bool allowed = environment_variable("PUSHBACK_THREADS") != "0";
    return allowed;
}

bool JobControl::report(double share) {
    if (share - progress_ >= 0.01) {
        progress_ = share;
        wake_();
    }
    return !cancelled();
}

bool JobControl::cancelled() {
    if (fiber_ && std::chrono::steady_clock::now() >= turn_ends_) fiber_->yield();
    return cancelled_;
}

struct Job::Run {
    JobControl control;
    std::exception_ptr error;
    std::atomic<bool> ended = false;
    std::jthread thread;

    /// True once the work has ended.
    bool take_turn(bool wait) {
        if (control.fiber_ && !ended) {
            using Clock = std::chrono::steady_clock;
            control.turn_ends_ = wait ? Clock::time_point::max() : Clock::now() + turn_length;
            control.fiber_->resume();
            if (!ended) control.wake_();
        }
        const bool over = wait || ended;
        if (over && thread.joinable()) thread.join();
        return over;
    }

    ~Run() {
        control.cancelled_ = true;
        take_turn(true);
    }
};

Job::Job() = default;
Job::~Job() = default;

void Job::stop() {
    run_.reset();
}

void Job::start(Work work, Wake wake) {
    stop();
    auto run = std::make_unique<Run>();
    JobControl& control = run->control;
    control.wake_ = wake ? std::move(wake) : [] {};
    const std::function<void()> body = [&it = *run, task = std::move(work)] {
        try {
            task(it.control);
        } catch (...) {
            it.error = std::current_exception();
        }
        it.ended = true;
        it.control.wake_();
    };
    run->thread = start_thread(body);
    if (!run->thread.joinable()) {
        control.fiber_ = std::make_unique<Fiber>(body);
        control.wake_();
    }
    run_ = std::move(run);
}

double Job::progress() const {
    return run_ ? run_->control.progress_.load() : 0;
}

void Job::cancel() {
    if (run_) run_->control.cancelled_ = true;
}

bool Job::cancelled() const {
    return run_ && run_->control.cancelled_;
}

bool Job::finished(bool wait) {
    if (!run_ || !run_->take_turn(wait)) return false;
    const std::exception_ptr error = run_->error;
    run_.reset();
    if (error) std::rethrow_exception(error);
    return true;
}

std::size_t thread_count(int wanted) {
    if (!has_threads()) return 1;
    return wanted > 0 ? static_cast<std::size_t>(wanted) : std::max(1U, std::thread::hardware_concurrency());
}

void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> errors(threads);
    const auto take_share = [&](std::size_t thread) {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                work(index, thread);
        } catch (...) {
            errors[thread] = std::current_exception();
            next = count;
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t thread = 1; thread < std::min(threads, count); ++thread)
            others.push_back(start_thread([&take_share, thread] { take_share(thread); }));
        take_share(0);
    }
    for (const std::exception_ptr& error : errors)
        if (error) std::rethrow_exception(error);
}

} // namespace pushback
