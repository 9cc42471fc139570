#include "core/analysis/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace pushback {

std::size_t thread_count(int wanted) {
    return wanted > 0 ? static_cast<std::size_t>(wanted) : std::max(1U, std::thread::hardware_concurrency());
}

void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t, std::size_t)>& job) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> errors(threads);
    const auto work = [&](std::size_t thread) {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                job(index, thread);
        } catch (...) {
            errors[thread] = std::current_exception();
            next = count;
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t thread = 1; thread < std::min(threads, count); ++thread)
            others.emplace_back(work, thread);
        work(0);
    }
    for (const std::exception_ptr& error : errors)
        if (error) std::rethrow_exception(error);
}

} // namespace pushback
